package access

import (
	"fmt"
	"maps"
	"slices"
	"strings"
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

// audienceVerb lets a kubelet ask for a token. The resources of its rule are the token's audiences, which may be any text.
const audienceVerb = "request-serviceaccounts-token-audience"

func (r Rule) namesAudiences() bool { return slices.Contains(r.Verbs.Names, audienceVerb) }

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

// Judge judges rules against one release.
type Judge struct {
	ix      *index.Index
	release index.Release
	groups  map[string][]Resource
	// builtIn lists the release's groups, and known all that a mistaken one may be meant as.
	builtIn func() []string
	known   func() []knownGroup
}

type knownGroup struct {
	name string
	// isOfOperator is false for one that only a collection of schemas has.
	isOfOperator bool
}

// NewJudge makes a judge, which is not safe for concurrent use.
func NewJudge(ix *index.Index, release index.Release) *Judge {
	return &Judge{
		ix: ix, release: release, groups: map[string][]Resource{},
		builtIn: sync.OnceValue(func() []string { return BuiltInGroups(ix, release) }),
		known:   sync.OnceValue(func() []knownGroup { return knownGroups(ix) }),
	}
}

func knownGroups(ix *index.Index) []knownGroup {
	isOfOperator := map[string]bool{}
	for group := range virtual {
		isOfOperator[group] = false
	}
	for _, kind := range ix.All() {
		isDescribed := !kind.BuiltIn() && (kind.Origin != index.FromCatalog || kind.Source != "")
		isOfOperator[kind.Group()] = isOfOperator[kind.Group()] || isDescribed
	}
	var groups []knownGroup
	for _, name := range slices.Sorted(maps.Keys(isOfOperator)) {
		groups = append(groups, knownGroup{name, isOfOperator[name]})
	}
	return groups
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
		misses = j.versionMisses(rule)
	}
	return append(misses, j.verbMisses(rule)...)
}

func (j *Judge) areCovered(groups []string) bool {
	isUnknown := func(group string) bool {
		return j.inGroup(group) == nil || j.ix.Pending() && !j.ix.IsBuiltInGroup(group)
	}
	return len(groups) > 0 && !slices.ContainsFunc(groups, isUnknown)
}

// areBuiltIn reports whether a rule's groups can hold nothing that the index lacks.
func (j *Judge) areBuiltIn(groups List) bool {
	isCustom := func(group string) bool { return !j.ix.IsBuiltInGroup(group) }
	return !groups.isOpen() && len(groups.Names) > 0 && !slices.ContainsFunc(groups.Names, isCustom) && j.release <= index.Newest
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

func (j *Judge) versionMisses(rule Rule) []Miss {
	if rule.Versions.isOpen() || len(rule.Versions.Names) == 0 || !j.areBuiltIn(rule.Groups) {
		return nil
	}
	var served []string
	for _, group := range rule.Groups.Names {
		for _, resource := range j.inGroup(group) {
			isNamed := func(name string) bool {
				return strings.HasPrefix(name+"/", resource.Name+"/") || strings.HasPrefix(name, "*")
			}
			if !rule.Resources.More && !slices.ContainsFunc(rule.Resources.Names, isNamed) {
				continue
			}
			if resource.Versions == nil {
				served = append(served, "v1")
			}
			for _, kind := range resource.Versions {
				if kind.StatusAt(j.release) != index.Removed {
					served = append(served, kind.Version())
				}
			}
		}
	}
	if served == nil || slices.ContainsFunc(rule.Versions.Names, func(version string) bool { return slices.Contains(served, version) }) {
		return nil
	}
	slices.Sort(served)
	served = slices.Compact(served)
	fault := fmt.Sprintf("Kubernetes %s serves none of the rule's resources as %s", j.release, text.Quote(rule.Versions.Names[0]))
	return []Miss{{Field: Versions, Fault: fault, Advice: suggestion(served), Cures: served[:1]}}
}

// verbMisses leaves a verb of an operator's own alone, unless it is a slip.
func (j *Judge) verbMisses(rule Rule) []Miss {
	known := slices.Concat(verbsFor(rule), []string{"*", "proxy", "redirect"})
	var misses []Miss
	for i, verb := range rule.Verbs.Names {
		if slices.Contains(known, verb) || strings.ContainsAny(verb, ":-") {
			continue
		}
		near := slices.DeleteFunc(slices.Clone(known), func(name string) bool { return !isSlip(verb, name) })
		miss := Miss{Field: Verbs, Position: i, Fault: text.Quote(verb) + " is no verb", Advice: "use " + text.Either(RequestVerbs)}
		if len(near) > 0 {
			miss.Advice, miss.Cures, miss.IsSlip = suggestion(near), near, true
		}
		if miss.IsSlip || j.areBuiltIn(rule.Groups) {
			misses = append(misses, miss)
		}
	}
	return misses
}

func verbsFor(rule Rule) []string {
	if rule.HasURLs {
		return slices.Concat(RequestVerbs, SpecialVerbs, []string{"post", "put", "head", "options"})
	}
	return slices.Concat(RequestVerbs, SpecialVerbs)
}

func isSlip(written, name string) bool {
	distance, near := spelling.Distance(written, name, spelling.Near)
	return near && distance <= 1 || spelling.IsSwap(written, name)
}
