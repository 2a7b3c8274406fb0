package resource

import (
	"maps"
	"slices"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
)

// membersRead is what a run reads of the values that are not known, which a fix must leave in place.
type membersRead struct {
	keys, belowSpec map[string]bool
	// versions holds the constructors whose apiVersion or URN is read.
	versions map[*syntax.Node]bool
	// wholes holds, by constructor, the keys of its spec whose values are taken as they are, and the spec itself if that is.
	wholes map[*syntax.Node][]string
}

// showVersion lists, folded, the members of a resource that give its apiVersion away.
var showVersion = []string{"apiversion", "urn", "getinputs"}

func noteMembers(members []*eval.Symbol) membersRead {
	read := membersRead{keys: map[string]bool{}, belowSpec: map[string]bool{}, versions: map[*syntax.Node]bool{}, wholes: map[*syntax.Node][]string{}}
	for _, member := range members {
		read.keys[member.Key] = true
		if isBelowSpec(member) {
			read.belowSpec[member.Key] = true
		}
		if result, isMade := member.Owner.Label.(*made); isMade && slices.Contains(showVersion, spelling.Fold(member.Key)) {
			read.versions[result.call] = true
		}
		if member.Key == "spec" || isBelowSpec(member) {
			read.noteIfWhole(member)
		}
	}
	return read
}

func (read membersRead) noteIfWhole(member *eval.Symbol) {
	root, path := member.Root()
	result, isMade := root.Label.(*made)
	if further, areAll := member.Touched(); !isMade || further != nil && areAll {
		return
	}
	names := slices.DeleteFunc(path, isPosition)
	read.wholes[result.call] = append(read.wholes[result.call], names[len(names)-1])
}

func isBelowSpec(member *eval.Symbol) bool {
	for owner := member.Owner; owner != nil; owner = owner.Owner {
		if owner.Key == "spec" {
			return true
		}
	}
	return false
}

// ReadFields lists the keys that any code reads below the spec of something that is not known, such as a resource.
func (p *Program) ReadFields() (keys []string) {
	for _, recording := range p.recordings {
		keys = slices.AppendSeq(keys, maps.Keys(recording.read.belowSpec))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// ReadsKey reports whether any code reads a key of something that is not known, as a transformation does of its object.
func (p *Program) ReadsKey(key string) bool {
	return slices.ContainsFunc(p.recordings, func(r *Recording) bool { return r.read.keys[key] })
}

// ReadsVersionOf reports whether any code reads the apiVersion or the URN of what a resource's constructor gives.
func (p *Program) ReadsVersionOf(r *Resource) bool {
	if r == nil || r.send == nil {
		return false
	}
	return slices.ContainsFunc(p.recordings, func(recording *Recording) bool { return recording.read.versions[r.send.node] })
}

// ReadsWholeOf lists the keys in a resource's spec whose values some code takes from its constructor's result as they are.
func (p *Program) ReadsWholeOf(r *Resource) (keys []string) {
	if r == nil || r.send == nil {
		return nil
	}
	for _, recording := range p.recordings {
		keys = append(keys, recording.read.wholes[r.send.node]...)
	}
	return keys
}
