package resource

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
)

type finder struct {
	*Program
	// claimed holds the objects, calls and strings that a site has taken, so that they do not also stand free.
	claimed map[*syntax.Node]bool
	// walked holds each visit, with the resource in whose body it was made.
	walked map[walkKey]*Resource
	// body is the one that is being walked.
	body *walkedBody
	// embedded holds the strings that have been read as YAML.
	embedded map[*syntax.Node]bool
}

// Find lists a file's sites: first those that reach the SDK, then what is left standing free.
func Find(ix *index.Index, runs *Runs) *Program { return FindAgain(ix, runs, nil) }

// FindAgain is Find without the parts of the bodies that were settled, and are still the same.
func FindAgain(ix *index.Index, runs *Runs, settled Settled) *Program {
	p := &Program{File: runs.Own.root, Generated: runs.Own.root.Generated, Index: ix, runs: runs, recordings: append([]*Recording{runs.Own}, runs.Importers...)}
	p.Editor, p.Mentions = edit.New(p.File.File, p.File.Language.Spelling, p.isImported), sync.OnceValue(p.findMentions)
	f := &finder{Program: p, claimed: make(map[*syntax.Node]bool, len(runs.Own.sends)), walked: map[walkKey]*Resource{}, embedded: map[*syntax.Node]bool{}}
	p.settler, f.body = newSettler(settled), &walkedBody{}
	p.AllParts = sync.OnceValue(func() []*Part {
		if len(settled) == 0 {
			return p.Parts
		}
		return Find(ix, runs).Parts
	})
	p.Made, p.operatorSends = sync.OnceValue(p.findMade), sync.OnceValue(p.findOperatorSends)
	if p.File.Grammar.IsData() {
		f.file(f.loadsOfFile(runs))
		return p
	}
	mayBeGarbled := slices.ContainsFunc(p.recordings, func(r *Recording) bool { return r.HasPremature })
	for _, s := range f.sendsOfFile() {
		if f.sent(s); mayBeGarbled {
			f.garbled(s)
		}
	}
	for _, recording := range p.recordings {
		f.transformationSteps(recording)
		for _, site := range lookupsIn(recording) {
			f.add(site)
		}
	}
	for _, token := range tokensIn(p.File.File) {
		f.add(token)
	}
	f.definitions()
	f.standingFree(runs.Own.literals)
	f.markBranches()
	return p
}

func (f *finder) add(site Site) { f.Sites = append(f.Sites, site) }

func (f *finder) claim(fields eval.Fields) {
	f.claimNode(fields.Object)
	for _, source := range fields.Sources {
		f.claimNode(source)
	}
}

func (f *finder) claimNode(node *syntax.Node) {
	if f.claimed[node] = true; f.body.root != nil {
		f.body.claims = append(f.body.claims, node)
	}
}

// way is a chain of calls, as its outermost call and the way from there on.
type way struct {
	call  *syntax.Node
	inner *way
}

// sendsOfFile lists the sends in which the file has a part. A file that imports it sees more of how its code is called,
// so where one comes the same way, the file's own run is left out.
func (f *finder) sendsOfFile() []*send {
	ways, owners, passed := map[way]*way{}, map[*way]*Recording{}, map[*way]bool{}
	wayOf := func(s *send, visit func(*way)) (whole *way) {
		for at := (&eval.Stack{Call: s.node, Caller: s.stack}); at != nil; at = at.Caller {
			next := way{at.Call, whole}
			if ways[next] == nil {
				ways[next] = &next
			}
			whole = ways[next]
			visit(whole)
		}
		return whole
	}
	var theirs, own []*send
	for _, recording := range f.recordings[1:] {
		for _, s := range recording.sends {
			if !f.hasPartIn(s) {
				continue
			}
			whole := wayOf(s, func(w *way) { passed[w] = true })
			if owners[whole] = cmp.Or(owners[whole], recording); owners[whole] == recording {
				theirs = append(theirs, s)
			}
		}
	}
	for _, s := range f.recordings[0].sends {
		if f.hasPartIn(s) && (theirs == nil || !passed[wayOf(s, func(*way) {})]) {
			own = append(own, s)
		}
	}
	return append(theirs, own...)
}

func (f *finder) hasPartIn(s *send) bool {
	path := f.File.Path
	isHere := func(_ string, at *syntax.Node) bool { return at != nil && at.Statement.Path == path }
	for at := (&eval.Stack{Call: s.node, Caller: s.stack}); at != nil; at = at.Caller {
		if isHere("", at.Call) {
			return true
		}
	}
	return isHere("", s.callee) || isHere("", s.name.Premature()) || s.mayHold(isHere)
}

func (f *finder) sent(s *send) {
	if s.named != nil {
		f.pointers(s)
	}
	if s.token != "" {
		f.generated(s)
		return
	}
	named, ok := choose(f.Index, s.classes)
	named.Node = s.callee
	class, isClass := f.Index.Class(named.Module, named.Name)
	switch {
	case !ok:
	case isClass && s.callee != nil:
		f.typed(s, &Class{Class: class, Callee: s.callee, Mention: named})
	case named.isCustom():
		f.custom(s, strings.HasSuffix(named.Name, "Patch"))
	case named.Name == "ConfigGroup":
		f.group(s, Group{Aliased: named.Module == "yaml"})
	}
}

// addResources adds a copy of a resource for each pair of names that its body may have.
func (f *finder) addResources(like *Resource, apiVersions, kinds []Slot) []*Resource {
	var added []*Resource
	combine(apiVersions, kinds, func(apiVersion, kind Slot) {
		r := *like
		r.APIVersion, r.Kind = apiVersion, kind
		r.APIVersion, r.Kind = r.asSent(apiVersion, "apiVersion"), r.asSent(kind, "kind")
		if !r.presence.Exists() && len(r.Body.All) > 0 {
			r.presence = r.Body.All[0].Value
		} else if !r.presence.Exists() && r.send != nil {
			r.presence = r.send.keywords
		}
		added = append(added, &r)
		f.add(&r)
	})
	return added
}

// asSent is a name as far as it is known to reach the cluster.
func (r *Resource) asSent(slot Slot, key string) Slot {
	if r.Loose {
		return slot.unlessPattern()
	}
	if r.Call().Holds(slot.Node) {
		slot.Away = false
	}
	if r.Transformed() && !MadeBy[*Class](r) {
		slot.Unsure, slot.Known = true, slot.Known && !r.Replaces(key)
	}
	return slot
}
