package access

import (
	"fmt"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/text"
)

// This file judges the resources that a rule names, once its groups are known to exist.

func (j *Judge) resourceMisses(rule Rule, groups []string, siblings []Rule) []Miss {
	var misses []Miss
	homes := map[string]int{}
	for i, written := range rule.Resources.Names {
		if miss, home := j.judgeResource(written, groups, siblings); miss != nil {
			miss.Field, miss.Position = Resources, i
			misses = append(misses, *miss)
			if home != nil {
				homes[home.Group]++
			}
		}
	}
	// If all of them live in one other group, it is the group that is wrong.
	for home, count := range homes {
		if count == len(rule.Resources.Names) && !rule.Resources.More && len(rule.Groups.Names) == 1 {
			cures := []string{home}
			return []Miss{{Field: Groups, Fault: misses[0].Fault, Advice: suggestion(cures) + " as the group", Cures: cures}}
		}
	}
	return misses
}

// judgeResource also gives the resource of that name in another group, if that is what is wrong.
func (j *Judge) judgeResource(written string, groups []string, siblings []Rule) (*Miss, *Resource) {
	name, sub, hasSub := strings.Cut(written, "/")
	if name == "*" || name == "" {
		return nil, nil
	}
	var all, live, removed []Resource
	for _, group := range groups {
		all = append(all, j.inGroup(group)...)
		resource, found := j.find(group, name)
		if !found {
			continue
		}
		if resource.removedIn(j.release) != 0 {
			removed = append(removed, resource)
		} else {
			live = append(live, resource)
		}
	}
	switch {
	case live != nil && hasSub:
		return judgeSubresource(live, sub), nil
	case live != nil:
		return nil, nil
	case removed != nil:
		return j.judgeRemoved(removed[0], siblings)
	}
	return j.judgeUnknown(written, groups, all)
}

func judgeSubresource(resources []Resource, sub string) *Miss {
	var known []string
	isSure := true
	for _, resource := range resources {
		known = append(known, resource.Subresources()...)
		isSure = isSure && resource.isBuiltIn() && resource.Versions != nil
	}
	if sub == "*" || slices.Contains(known, sub) {
		return nil
	}
	name := resources[0].Name
	miss := &Miss{Fault: fmt.Sprintf("%s has no subresource %s", name, text.Quote(sub)), Advice: "use " + text.Either(known)}
	if slices.Equal(known, []string{"finalizers"}) {
		miss.Advice = "name " + name + " alone"
	}
	for _, near := range known {
		if isSlip(sub, near) || strings.ReplaceAll(sub, "-", "") == near {
			miss.asSlipOf(name + "/" + near)
		}
	}
	// Generators write a rule on the status of every kind, whether it has one or not. Proxies ask about metrics.
	isCustomary := sub == "status" || sub == "metrics"
	if !miss.IsSlip && (!isSure || isCustomary) {
		return nil
	}
	return miss
}

// homeOf finds the built-in group that serves a name, the core group first.
func (j *Judge) homeOf(name string) *Resource {
	for _, group := range j.builtIn() {
		if resource, found := j.find(group, name); found && resource.Versions != nil && resource.ServedAt(j.release) {
			return &resource
		}
	}
	return nil
}

// judgeRemoved lets an old group pass where another rule has the new one.
func (j *Judge) judgeRemoved(old Resource, siblings []Rule) (*Miss, *Resource) {
	fault := fmt.Sprintf("%s left %s in Kubernetes %s", old.Name, groupName(old.Group), old.removedIn(j.release))
	home := j.homeOf(old.Name)
	if home == nil {
		return &Miss{Fault: fault, Advice: "remove it"}, nil
	}
	hasNew := func(rule Rule) bool {
		hasGroup := rule.Groups.isOpen() || slices.Contains(rule.Groups.Names, home.Group)
		return hasGroup && (rule.Resources.isOpen() || slices.ContainsFunc(rule.Resources.Names, old.isNamedBy))
	}
	if slices.ContainsFunc(siblings, hasNew) {
		return nil, nil
	}
	return &Miss{Fault: fault, Advice: "name " + groupName(home.Group)}, home
}

func (j *Judge) judgeUnknown(written string, groups []string, all []Resource) (*Miss, *Resource) {
	name, _, _ := strings.Cut(written, "/")
	where := groupName(groups[0])
	if len(groups) > 1 {
		where = "the rule's groups"
	}
	miss := &Miss{Fault: fmt.Sprintf("%s is no resource of %s", text.Quote(name), where)}
	for _, resource := range all {
		if resource.removedIn(j.release) == 0 && isMeantAs(name, resource) {
			miss.asSlipOf(resource.Name + written[len(name):])
			return miss, nil
		}
	}
	if !j.areBuiltIn(List{Names: groups}) {
		return nil, nil
	}
	if home := j.homeOf(name); home != nil {
		miss.Advice = "it is in " + groupName(home.Group)
		return miss, home
	}
	miss.Advice = "name the group that has it, or remove it"
	for _, resource := range all {
		if resource.removedIn(j.release) == 0 && isKubectlName(name, resource) {
			miss.asSlipOf(resource.Name + written[len(name):])
		}
	}
	return miss, nil
}

// isKubectlName tells the names that only kubectl takes, as svc and deployments.apps are.
func isKubectlName(written string, resource Resource) bool {
	isShort := resource.Versions != nil && hasShortName(resource.Versions[0], written)
	return isShort || written == resource.Name+"."+resource.Group
}

// isMeantAs reports whether a name is a resource's kind, or a slip. Where the plural is only a guess, so may another be.
func isMeantAs(written string, resource Resource) bool {
	if resource.Versions == nil {
		return isSlip(written, resource.Name)
	}
	kind := resource.Versions[0]
	lower, singular := strings.ToLower(written), strings.ToLower(kind.Kind)
	isOfCollection := kind.Origin == index.FromCatalog && kind.Source == ""
	switch {
	case kind.BuiltIn() || kind.Plural != "":
		return lower == singular || lower == singular+"s" || isSlip(written, resource.Name)
	case lower == resource.Name:
		return true
	case isOfCollection || endsInAny(singular, "s", "data"): // the plural may well be the kind itself
		return false
	}
	return lower == singular || isTypoInStem(lower, resource.Name, singular)
}

// isTypoInStem looks for one wrong letter in a long name. At its start that may make another word, and at its end another plural.
func isTypoInStem(written, plural, singular string) bool {
	const shortest, start = 9, 3
	distance, near := spelling.Distance(written, plural, spelling.Careful)
	if !near || distance != 1 || len(written) < shortest {
		return false
	}
	stem := singular[:len(singular)-1]
	return written[:start] == plural[:start] && !strings.HasPrefix(written, stem)
}
