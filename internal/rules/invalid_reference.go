package rules

import (
	"cmp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/naming"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/text"
)

var invalidReference = &Rule{
	Name: "invalid-reference", Severity: Error,
	Summary: "That kind or group cannot stand in this reference.",
	Details: "A cluster refuses a wrong `roleRef` or subject. It accepts a scale target that cannot be scaled, and drops a wrong " +
		"`dataSource` without a word, so that the volume starts empty. A group never holds a version. " +
		"In the references of custom resources, a near miss of a known name is a warning.",
	Wrong: `new k8s.rbac.v1.ClusterRoleBinding("view", { roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "Role", name: "view" } });`,
	Right: `new k8s.rbac.v1.ClusterRoleBinding("view", { roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "ClusterRole", name: "view" } });`,
	check: func(p *pass) {
		for site := range resource.Of[*resource.Reference](p.Program) {
			if len(site.Kind.Text)+len(site.Group.Text) <= maxNameLength {
				referenceCheck{p, site, site.Spec}.run()
			}
		}
	},
}

type referenceCheck struct {
	*pass
	site *resource.Reference
	*index.Reference
}

func (c referenceCheck) run() {
	switch site := c.site; {
	case c.Closed:
		c.checkClosedSet()
	case c.Purpose == index.PodFields:
		c.require(site.APIVersion, "apiVersion", "v1")
	case site.APIVersion.Node != nil:
		c.checkFitness()
	case c.Purpose == index.DataSource:
		c.checkDataSource()
	default:
		c.checkGroupAndKind()
	}
}

func (c referenceCheck) checkGroupAndKind() {
	if !c.reportVersionInGroup() {
		c.reportNearMiss()
	}
}

// reportAt reports a value, unless it may change on its way and is no name of Kubernetes' nor near one that fits.
func (c referenceCheck) reportAt(slot resource.Slot, doubtful bool, format string, args ...any) *Finding {
	if slot.Unsure && !c.isEvident(slot.Text) {
		c.withhold(slotPlace(c.site, slot))
		return nil
	}
	return c.reportUpTo(slotPlace(c.site, slot), c.ceiling(doubtful), format, args...)
}

func (c referenceCheck) isEvident(written string) bool {
	group, version := index.SplitAPIVersion(written)
	if index.IsVersion(version) || len(c.Index.Named(written)) > 0 || len(c.Index.Group(written)) > 0 || group == "core" {
		return true
	}
	isNearUsual := func(usual index.GroupKind) bool {
		return isNear(written, usual.Kind) || spelling.NearGroup(written, usual.Group, true) || strings.HasPrefix(usual.Group, written+".")
	}
	if slices.ContainsFunc(c.Usual, isNearUsual) {
		return true
	}
	return naming.Nearest(written, c.Index.All(), spelling.Careful) != nil || naming.NearGroups(written, c.Index.Named(c.site.Kind.Text)) != nil
}

func (c referenceCheck) consequence() string {
	switch {
	case c.Refused:
		return "so the cluster will refuse it"
	case c.Purpose == index.Template:
		return "though the cluster ignores it"
	case c.Purpose == index.DataSource && !c.Custom:
		return "so the cluster drops it and the volume starts empty"
	}
	return "so it points at nothing"
}

// assess says what comes of giving a slot another value, which is sure or a guess.
func (c referenceCheck) assess(slot resource.Slot, sure bool) func() risk {
	switch {
	case !c.Refused:
		return c.changing(c.site.Part, keyOf(slot))
	case slices.ContainsFunc(c.Usual, func(usual index.GroupKind) bool { return usual.Group == "rbac.authorization.k8s.io" }):
		return warning("the binding then grants its role")
	}
	return c.correcting(c.site.Part.Resource, slot.Value, sure)
}

func keyOf(slot resource.Slot) string {
	if slot.Entry == nil {
		return ""
	}
	return slot.Entry.Text
}

// require reports a value that is neither empty nor the only one allowed.
func (c referenceCheck) require(slot resource.Slot, what, value string) {
	if slot.Known && slot.Text != "" && slot.Text != value {
		finding := c.reportAt(slot, c.Purpose == index.Template, "%q cannot be the %s in %s, %s; use %q",
			text.Shorten(slot.Text), what, c.Name, c.consequence(), value)
		c.offerValue(finding, slot, value, c.assess(slot, true))
	}
}

func (c referenceCheck) checkClosedSet() {
	site := c.site
	var names, groups []string
	for _, allowed := range c.Usual {
		names = append(names, allowed.Kind)
		groups = append(groups, allowed.Group)
	}
	meant := spelling.Closest(site.Kind.Text, names, spelling.Near)
	if site.Kind.Known && site.Kind.Text != "" && !slices.Contains(names, site.Kind.Text) {
		finding := c.reportAt(site.Kind, c.Purpose == index.Template, "%q cannot be the kind in %s, %s; use %s",
			site.Kind.Text, c.Name, c.consequence(), text.Either(orElse(meant, names)))
		for _, name := range orElse(meant, names) {
			c.offerValue(finding, site.Kind, name, c.assess(site.Kind, len(meant) == 1))
		}
	}
	if c.HasAPIVersion {
		c.require(site.APIVersion, "apiVersion", "v1")
	}
	switch groups = slices.Compact(groups); {
	case len(groups) == 1:
		c.require(site.Group, "apiGroup", groups[0])
	case len(meant) == 1 && !site.Kind.Conditional:
		c.require(site.Group, "apiGroup of a "+meant[0], c.Usual[slices.Index(names, meant[0])].Group)
	case site.Group.Known && !slices.Contains(groups, site.Group.Text):
		c.reportAt(site.Group, false, "%q cannot be the apiGroup in %s, %s; use %q or %q", site.Group.Text, c.Name,
			c.consequence(), groups[0], groups[1])
	}
}

// checkFitness looks at a kind that exists, but may not serve the reference's purpose.
func (c referenceCheck) checkFitness() {
	pair, known := c.site.Pair()
	kind := c.Index.Lookup(pair)
	switch {
	case !known || kind == nil:
	case c.Purpose == index.Owner && pair == index.Pair{APIVersion: "v1", Kind: "Event"}:
		c.reportAt(c.site.Kind, false, "an Event cannot own anything, so the cluster will refuse it")
	case c.Purpose == index.ScaleTarget && surelyCannotScale(kind):
		c.reportAt(c.site.Kind, false,
			"%s has no scale subresource, so the autoscaler will never act; use Deployment, StatefulSet or another kind that scales", pair.Kind)
	}
}

func surelyCannotScale(kind *index.Kind) bool {
	isKnownWhole := kind.Origin == index.FromProvider || kind.Origin == index.FromProject && kind.Certain()
	return isKnownWhole && !kind.Scalable
}

// reportVersionInGroup reports an apiVersion that is written where a group belongs.
func (c referenceCheck) reportVersionInGroup() bool {
	slot := c.site.Group
	group, version := index.SplitAPIVersion(slot.Text)
	if !slot.Known || !index.IsVersion(version) {
		return false
	}
	if group == "core" {
		group = ""
	}
	isOperatorsOwn := c.Custom && c.Usual == nil
	if isOperatorsOwn && slot.Text == version {
		return true // Envoy Gateway, for one, takes v1 for the core group
	}
	finding := c.reportAt(slot, isOperatorsOwn, "%s has a version in it, %s; use %q", c.GroupKey, c.consequence(), group)
	c.offerValue(finding, slot, group, c.assess(slot, true))
	return true
}

// group is the group that the reference names or defaults to, if that is known.
func (c referenceCheck) group() (string, bool) {
	if slot := c.site.Group; slot.Node != nil && slot.Value.Kind() != eval.Null {
		return slot.Text, slot.Known
	}
	part := c.site.Part
	mayGetOne := part.Fields.MayHaveMore() || part.Resource != nil && part.Resource.Patch
	return c.DefaultGroup, c.HasDefault && !c.site.Group.Conditional && !mayGetOne
}

// reportNearMiss looks for a slip in a kind or a group that nothing restricts.
func (c referenceCheck) reportNearMiss() {
	slot := c.site.Kind
	if !slot.Known || slot.Text == "" || c.Index.Pending() || slices.Contains(c.Kinds, slot.Text) {
		return
	}
	group, known := c.group()
	candidates := c.Index.Group(group)
	switch {
	case !known && c.site.Group.Node != nil:
		return
	case !known:
		candidates = nil
		for _, usual := range c.Usual {
			candidates = append(candidates, c.Index.Versions(usual.Group, usual.Kind)...)
		}
	case len(candidates) == 0 && group != "core":
		c.reportNearGroup(group)
		return
	}
	near := naming.Nearest(slot.Text, candidates, spelling.Careful)
	if near == nil || near[0].Kind == slot.Text {
		return
	}
	if isAnotherKind := len(c.Index.Named(slot.Text)) > 0; isAnotherKind && !strings.EqualFold(near[0].Kind, slot.Text) {
		return
	}
	doubtful := c.Custom || !near[0].Certain() || !known
	finding := c.reportAt(slot, doubtful, "%q in %s is no known kind of %s; did you mean %s?",
		slot.Text, c.Name, cmp.Or(near[0].Group(), "the core group"), near[0].Kind)
	c.offerValue(finding, slot, near[0].Kind, c.assess(slot, false))
}

func (c referenceCheck) reportNearGroup(written string) {
	if near := naming.NearGroups(written, c.Index.Named(c.site.Kind.Text)); near != nil && c.site.Group.Node != nil {
		finding := c.reportAt(c.site.Group, true, "%q in %s is no known group%s", written, c.Name, didYouMean(near))
		c.offerValue(finding, c.site.Group, near[0], c.assess(c.site.Group, false))
	}
}
