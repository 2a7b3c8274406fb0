package access

import (
	"slices"
	"sync"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/text"
)

// List is one of a rule's lists.
type List struct {
	Names []string
	// More means that it may have names which cannot be seen.
	More bool
}

func (l List) isOpen() bool { return l.More || slices.Contains(l.Names, "*") }

// Rule is an RBAC rule, which has verbs, or an admission rule, which has versions.
type Rule struct {
	Groups, Resources, Versions, Verbs List
	// HasURLs means that the rule is, or may be, about paths that are no resources.
	HasURLs bool
}

// Field says which of a rule's lists is meant.
type Field int

// The lists.
const (
	Groups Field = iota
	Resources
	Versions
	Verbs
)

// Miss is a name in a rule that matches nothing.
type Miss struct {
	Field    Field
	Position int
	// Fault says what is wrong, and Advice what to write.
	Fault, Advice string
	// Cures may take the name's place. IsSlip means that the name is only a misspelling of them.
	Cures  []string
	IsSlip bool
}

func (m *Miss) asSlipOf(cures ...string) {
	m.Cures = cures
	m.Advice = suggestion(cures)
	m.IsSlip = true
}

// Judge judges rules against one release.
type Judge struct {
	ix      *index.Index
	release index.Release
	groups  map[string][]Resource
	// builtIn lists the release's groups, and known all that a mistaken one may be meant as.
	builtIn func() []string
	known   func() []knownGroup
}

// NewJudge makes a judge, which is not safe for concurrent use.
func NewJudge(ix *index.Index, release index.Release) *Judge {
	return &Judge{
		ix: ix, release: release, groups: map[string][]Resource{},
		builtIn: sync.OnceValue(func() []string { return BuiltInGroups(ix, release) }),
		known:   sync.OnceValue(func() []knownGroup { return knownGroups(ix) }),
	}
}

func (j *Judge) inGroup(group string) []Resource {
	if _, known := j.groups[group]; !known {
		j.groups[group] = InGroup(j.ix, group)
	}
	return j.groups[group]
}

func (j *Judge) find(group, name string) (Resource, bool) {
	resources := j.inGroup(group)
	if i := slices.IndexFunc(resources, func(r Resource) bool { return r.Name == name }); i >= 0 {
		return resources[i], true
	}
	return Resource{}, false
}

// Misses lists what matches nothing in a rule. Siblings are all the rules of its object, itself included.
func (j *Judge) Misses(rule Rule, siblings []Rule) []Miss {
	misses, groups := j.groupMisses(rule)
	isCheckable := !rule.Groups.isOpen() && !rule.namesAudiences()
	if len(misses) == 0 && isCheckable && j.areCovered(groups) {
		misses = j.resourceMisses(rule, groups, siblings)
	}
	if len(misses) == 0 {
		misses = j.versionMisses(rule, siblings)
	}
	return append(misses, j.verbMisses(rule)...)
}

// areCovered reports whether the index has the resources of every group.
func (j *Judge) areCovered(groups []string) bool {
	isUnknown := func(group string) bool {
		return j.inGroup(group) == nil || j.ix.Pending() && !j.ix.IsBuiltInGroup(group)
	}
	return len(groups) > 0 && !slices.ContainsFunc(groups, isUnknown)
}

// areBuiltIn reports whether a rule's groups can hold nothing that the index lacks.
func (j *Judge) areBuiltIn(groups List) bool {
	isCustom := func(group string) bool { return !j.ix.IsBuiltInGroup(group) }
	areAllNamed := !groups.isOpen() && len(groups.Names) > 0
	return areAllNamed && !slices.ContainsFunc(groups.Names, isCustom) && j.release <= index.Newest
}

func groupName(group string) string {
	if group == "" {
		return "the core group"
	}
	return "the group " + text.Shorten(group)
}

func suggestion(cures []string) string {
	quoted := make([]string, len(cures))
	for i, cure := range cures {
		quoted[i] = text.Quote(cure)
	}
	return "write " + text.Either(quoted)
}

func isSlip(written, name string) bool {
	return spelling.IsOneEditAway(written, name, spelling.Near) || spelling.IsSwap(written, name)
}
