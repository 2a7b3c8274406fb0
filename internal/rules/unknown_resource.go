package rules

import (
	"slices"

	"pulumi-k8s-ls/internal/access"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/validation"
)

var unknownResource = &Rule{
	Name: "unknown-resource", Severity: Warning,
	Summary: "An RBAC or admission rule names a group, resource, version or verb that matches nothing.",
	Details: "The cluster stores such a rule, and it has no effect. A rule that names an old and a new group together is fine, " +
		"and so is an object that has a rule for each. Nothing is said about a group that the index does not cover, and of an " +
		"operator's group only a singular or a slip is reported. The fix is unsafe, since it grants or intercepts something.",
	Wrong: `new k8s.rbac.v1.Role("reader", { rules: [{ apiGroups: [""], resources: ["configmap"], verbs: ["get"] }] });`,
	Right: `new k8s.rbac.v1.Role("reader", { rules: [{ apiGroups: [""], resources: ["configmaps"], verbs: ["get"] }] });`,
	check: func(p *pass) {
		judge, siblings := access.NewJudge(p.Index, p.Target.Release), map[*resource.Part][]access.Rule{}
		meant, matching := meanings{}, map[nameInList]bool{}
		var missed []missedName
		for _, use := range p.validated.Uses {
			if use.Role != validation.AccessRule && use.Role != validation.AdmissionRule {
				continue
			}
			p.noted[use.Part.Resource] = true // the verdict hangs on every layer of the index
			list := use.Part.Parent
			if _, known := siblings[list]; !known {
				siblings[list] = rulesIn(list)
			}
			rule, parts := readRule(use.Part)
			misses := judge.Misses(rule, siblings[list])
			if !use.Part.Resource.IsLost() {
				meant.add(parts, misses)
			}
			for _, miss := range misses {
				missed = append(missed, missedName{miss, parts[miss.Field][miss.Position], use})
			}
			for _, name := range withoutMissed(parts, misses) {
				matching[nameInList{name.Value.At(), list}] = true
			}
		}
		for _, one := range missed {
			// Under a wrong group, some resource is left without a rule.
			if one.Field == access.Groups || !matching[nameInList{one.name.Value.At(), one.rule.Part.Parent}] {
				p.reportMiss(one.name, one.Miss, one.rule.Role, meant)
			}
		}
	},
}

// nameInList is the place of a name in a list of rules, several of which may share it. One that needs it is enough.
type nameInList struct {
	place *syntax.Node
	list  *resource.Part
}

type missedName struct {
	access.Miss
	name *resource.Part
	rule validation.Use
}

func withoutMissed(parts map[access.Field][]*resource.Part, misses []access.Miss) (names []*resource.Part) {
	for field, list := range parts {
		for position, name := range list {
			if !slices.ContainsFunc(misses, func(miss access.Miss) bool { return miss.Field == field && miss.Position == position }) {
				names = append(names, name)
			}
		}
	}
	return names
}

// meanings has, for each place of a name, what would suit each of the rules that have it.
type meanings map[*syntax.Node][][]string

func (m meanings) add(parts map[access.Field][]*resource.Part, misses []access.Miss) {
	cures := map[*resource.Part][]string{}
	for _, miss := range misses {
		cures[parts[miss.Field][miss.Position]] = miss.Cures
	}
	for _, list := range parts {
		for _, part := range list {
			m[part.Value.At()] = append(m[part.Value.At()], cures[part])
		}
	}
}

func (m meanings) suitsAll(place *syntax.Node, cure string) bool {
	return !slices.ContainsFunc(m[place], func(cures []string) bool { return !slices.Contains(cures, cure) })
}

// readRule also gives the part that each name is written as.
func readRule(object *resource.Part) (access.Rule, map[access.Field][]*resource.Part) {
	parts := map[access.Field][]*resource.Part{}
	read := func(field access.Field, key string) access.List {
		items, all := validation.Strings(object, key)
		list := access.List{More: !all}
		for _, item := range items {
			list.Names = append(list.Names, item.Value.Written())
		}
		parts[field] = items
		return list
	}
	urls, allURLs := validation.Strings(object, "nonResourceURLs")
	rule := access.Rule{
		Groups: read(access.Groups, "apiGroups"), Resources: read(access.Resources, "resources"),
		Versions: read(access.Versions, "apiVersions"), Verbs: read(access.Verbs, "verbs"), HasURLs: urls != nil || !allURLs,
	}
	return rule, parts
}

// rulesIn has one rule that may be any, if a list is not seen whole.
func rulesIn(list *resource.Part) []access.Rule {
	anything := access.Rule{Groups: access.List{More: true}, Resources: access.List{More: true}}
	if list == nil {
		return []access.Rule{anything}
	}
	var rules []access.Rule
	items := list.Inner()
	for i := range items {
		rule, _ := readRule(&items[i])
		rules = append(rules, rule)
	}
	if _, whole := list.Value.Items(); !whole {
		rules = append(rules, anything)
	}
	return rules
}

func (p *pass) reportMiss(part *resource.Part, miss access.Miss, role validation.Role, meant meanings) {
	at := partPlace(part, part.Value.At())
	if part.NeedsEvidence() && !miss.IsSlip || part.IsReplaced() {
		p.withhold(at)
		return
	}
	outcome, effect := "grants nothing", "grants a permission"
	if role == validation.AdmissionRule {
		outcome, effect = "matches nothing", "intercepts more requests"
	}
	finding := p.report(at, "%s, so it %s; %s", miss.Fault, outcome, miss.Advice)
	for _, cure := range miss.Cures {
		finding.plan(func() []Fix {
			if !meant.suitsAll(at.node, cure) {
				return nil
			}
			return []Fix{p.valueFix(finding, part.Slot(), cure, warning(effect))}
		})
	}
}
