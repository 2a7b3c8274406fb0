package assist

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/access"
)

// subject is what is to be explained. Its apiVersion may be empty.
type subject struct {
	apiVersion, kind string
	// group narrows the kinds of that name, if hasGroup.
	group    string
	hasGroup bool
	field    []string
}

// readSubject takes a kind as a program spells it, or else as kubectl does.
func (a Assistant) readSubject(apiVersion, written string) subject {
	if apiVersion != "" {
		return a.resourceSubject(apiVersion, strings.Split(written, "."))
	}
	if module, name, isToken := index.SplitToken(written); isToken {
		name, rest, _ := strings.Cut(name, ".")
		if found, ok := a.classSubject(module, name, strings.FieldsFunc(rest, isDot)); ok {
			return found
		}
		return subject{apiVersion: module, kind: name, field: strings.FieldsFunc(rest, isDot)}
	}
	if cut := strings.LastIndex(written, "/"); cut > 0 && !index.IsVersion(written[cut+1:]) { // as a lookup spells it
		return a.resourceSubject(written[:cut], strings.Split(written[cut+1:], "."))
	}
	path := strings.Split(written, ".")
	if at := slices.IndexFunc(path, index.IsVersion); at > 0 && at+1 < len(path) { // as the SDK's path to a class
		if found, ok := a.classSubject(path[at-1]+"/"+path[at], path[at+1], path[at+2:]); ok {
			return found
		}
	}
	return a.resourceSubject("", path)
}

func isDot(r rune) bool { return r == '.' }

func (a Assistant) classSubject(module, name string, field []string) (subject, bool) {
	class, ok := a.Index.Class(module, strings.TrimSuffix(name, "Args"))
	if !ok {
		return subject{}, false
	}
	return subject{apiVersion: class.Kind.APIVersion, kind: class.Kind.Kind, field: field}, true
}

// resourceSubject reads NAME[.VERSION][.GROUP][.field...].
func (a Assistant) resourceSubject(apiVersion string, path []string) subject {
	rest := path[1:]
	found := subject{apiVersion: apiVersion, kind: path[0], field: rest}
	kinds := a.Index.Named(path[0])
	if kinds == nil {
		kinds = access.Called(a.Index, path[0])
	}
	if ofVersion := slices.IndexFunc(kinds, func(k *index.Kind) bool { return k.APIVersion == apiVersion }); ofVersion >= 0 {
		kinds = kinds[ofVersion : ofVersion+1]
	}
	if len(kinds) == 0 {
		return found
	}
	found.kind = a.likeliest(kinds)[0].Kind
	version := ""
	if len(rest) > 0 && index.IsVersion(rest[0]) {
		version, rest = rest[0], rest[1:]
	}
	shortest := 1
	if version != "" {
		shortest = 0 // only a version can show that the core group is meant
	}
	for length := len(rest); length >= shortest; length-- {
		group := strings.Join(rest[:length], ".")
		if i := slices.IndexFunc(kinds, func(k *index.Kind) bool { return k.Group() == group }); i >= 0 {
			found.kind = kinds[i].Kind
			found.group, found.hasGroup = group, true
			found.field = rest[length:]
			if version != "" {
				found.apiVersion = index.JoinAPIVersion(group, version)
			}
			break
		}
	}
	return found
}

// likeliest puts a built-in kind first even when it is gone, and the project's own before the catalogue's.
func (a Assistant) likeliest(kinds []*index.Kind) []*index.Kind {
	ranked := index.Ranked(kinds, a.Target.Release)
	rank := func(k *index.Kind) int { return lastIf(!k.BuiltIn()) + lastIf(k.Origin == index.FromCatalog) }
	slices.SortStableFunc(ranked, func(x, y *index.Kind) int { return rank(x) - rank(y) })
	return ranked
}

// GroupsOf lists the API groups that a subject of Explain may be in.
func (a Assistant) GroupsOf(apiVersion, written string) (groups []string) {
	for _, kind := range a.Index.Named(a.readSubject(apiVersion, written).kind) {
		groups = append(groups, kind.Group())
	}
	return groups
}
