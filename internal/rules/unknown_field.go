package rules

import (
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/naming"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

var unknownField = &Rule{
	Name: "unknown-field", Severity: Error,
	Summary: "The kind's schema has no such field, and no compiler says so.",
	Details: "In a built-in kind the provider drops the field without a word, and `pulumi up` succeeds. In a custom kind the " +
		"preview fails. Python sends a CustomResource's `spec` and the manifests in `objs` as written, so `dns_names` is not `dnsNames` there. " +
		"For a kind from the catalogue it is a warning if the operator's release is known, if it is a near miss, or if the field belongs " +
		"elsewhere in the kind or to another version of it. Otherwise it is a hint. " +
		"Where a custom kind takes any key, a slip of a known one is a warning, as is one in the containers or the volumes of a pod template there. " +
		"A near miss of a kustomization's own keys is an error, and so is one that stands a level too high or too low.\n\n" +
		"In a typed class this covers JavaScript, Python dicts, and objects that reach a TypeScript call through a variable. " +
		"If the program reads such an object itself, or hands it over as another type too, only a near miss is reported.",
	Wrong: `new k8s.yaml.v2.ConfigGroup("app", { objs: [{ apiVersion: "v1", kind: "Service", spec: { ports, selecter: { app: "web" } } }] });`,
	Right: `new k8s.yaml.v2.ConfigGroup("app", { objs: [{ apiVersion: "v1", kind: "Service", spec: { ports, selector: { app: "web" } } }] });`,
	check: func(p *pass) {
		for _, part := range p.checked {
			if part.Schema.Type == index.Object {
				p.checkKeys(part)
			}
		}
		p.reportStrayKeys()
		p.reportExtraChartValues()
		p.checkPassedOnKeys(isForOperator)
	},
}

func (p *pass) checkKeys(part *resource.Part) {
	for _, field := range part.Fields.All {
		isKnown := part.Schema.Fields[part.FieldName(field.Key)] != nil
		switch {
		case isKnown || !p.File.Holds(field.KeyNode):
		case part.Schema.Open || part.IsMap():
			p.checkFreeKey(part, field)
		case isDropped(part, field):
		case p.ChecksKey(part, field.KeyNode):
			p.noted[part.Resource] = true // that may hang on an import
		default:
			p.reportField(part, field)
		}
	}
}

// resourceNames are the keys that mean something in a map of limits or requests.
var resourceNames = []string{"cpu", "memory", "storage", "ephemeral-storage", "gpu", "tpu"}

// checkFreeKey looks for a slip in a part of a custom kind that takes any key, and whose operator reads only some.
func (p *pass) checkFreeKey(part *resource.Part, field eval.Field) {
	if part.Kind.BuiltIn() || part.Schema.Name != "" || part.Parent == nil || part.InStatus() {
		return
	}
	known := part.Schema.FieldNames()
	if part.Key == "limits" || part.Key == "requests" {
		known = append(known, resourceNames...)
	}
	near := withoutSiblings(part, field, spelling.Slips(field.Key, known))
	near = near[:min(len(near), 1)]
	isPlural := len(near) == 1 && strings.TrimSuffix(field.Key, "s") == strings.TrimSuffix(near[0], "s")
	if len(near) != 1 || isPlural || slices.Contains(known, field.Key) || isDropped(part, field) {
		return
	}
	finding := p.reportDoubtful(partPlace(part, field.KeyNode), "%s takes any key, but %q is no known one, so it may do nothing%s",
		part.Label(), text.Shorten(field.Key), didYouMean(near))
	p.offerNames(finding, part, field, near)
}

// setApart matches a key that is written so as to be no field.
var setApart = regexp.MustCompile(`^(x-|[._])`)

// isDropped reports whether an entry does not reach the schema: it has no value, a transformation removes it, it is there
// only for another kind or to hold an anchor, or it is a directive of a strategic merge patch.
func isDropped(part *resource.Part, field eval.Field) bool {
	hasValue := false
	for arm := range field.Value.Arms() {
		hasValue = hasValue || arm.Kind() != eval.Null && part.Sends(arm)
	}
	holdsAnchor := setApart.MatchString(field.Key) && field.Entry.Contains(func(node *syntax.Node) bool { return node.Has(syntax.Shared) })
	namesNoField := field.Key == "" || field.Key[0] == '$'
	return !hasValue || holdsAnchor || namesNoField || part.IsReplaced(field.Key)
}

// mayServeOthers reports whether an entry that a typed class drops may be there for some other use of its object.
func (p *pass) mayServeOthers(part *resource.Part, field eval.Field) bool {
	if part.Untyped {
		return false
	}
	isArgument := part.Parent == nil && !part.Resource.Call().Holds(field.KeyNode)
	isMergedIn := !part.Fields.Object.Holds(field.KeyNode) && field.Value.Passed()
	if isArgument || isMergedIn || part.Value.Used() {
		return true
	}
	return slices.ContainsFunc(p.AllParts(), func(other *resource.Part) bool { return other.KeyNode == field.KeyNode })
}

// withoutSiblings drops the names that a part has already. Beside the field that it resembles, an unknown one is more likely a newer sibling.
// That does not hold for one that only spells the name otherwise, and whose writer cannot see the other, as a helper's caller cannot.
// Nor do two siblings differ by swapped letters.
func withoutSiblings(part *resource.Part, field eval.Field, names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool {
		isRespelt := spelling.Fold(name) == spelling.Fold(field.Key)
		isSibling := standsBeside(part, field, name) || part.HasField(name) && !isRespelt
		return isSibling && !spelling.IsSwap(field.Key, name)
	})
}

// standsBeside reports whether a part has a field of some name in the same literal as another.
func standsBeside(part *resource.Part, field eval.Field, name string) bool {
	return slices.ContainsFunc(part.Fields.All, func(other eval.Field) bool {
		isApart := other.Entry.Is(syntax.Entry) && field.Entry.Is(syntax.Entry) && other.Entry.Parent != field.Entry.Parent
		return part.FieldName(other.Key) == name && !isApart
	})
}

func (p *pass) reportField(part *resource.Part, field eval.Field) {
	ceiling, at := p.ceilingOf(part), partPlace(part, field.KeyNode)
	near := withoutSiblings(part, field, nearNames(field.Key, p.fieldsAtTarget(part.Schema), ceiling))
	isEvident := func(name string) bool {
		return isNear(field.Key, name) || !part.Kind.BuiltIn() && spelling.IsSlip(field.Key, name)
	}
	near = slices.DeleteFunc(near, func(name string) bool { return !isEvident(name) && isMisshapenFor(part, field, name) })
	if part.NeedsEvidence() || field.Unsure || field.Value.Unsure() || p.mayServeOthers(part, field) {
		if near = slices.DeleteFunc(near, func(name string) bool { return !isEvident(name) }); len(near) == 0 {
			ceiling = Off
		}
	}
	if ceiling == Off && len(near) == 0 {
		p.withhold(at)
		return
	}
	advice := didYouMean(near)
	// A field of this very name elsewhere outweighs a near miss, but not one that a single keystroke explains.
	isSlipOf := func(name string) bool {
		return spelling.SameLetters(field.Key, name) || spelling.IsSlip(field.Key, name)
	}
	if place := p.placeOfField(part, field.Key); place != "" && !slices.ContainsFunc(near, isSlipOf) {
		advice, near = "; "+place, nil
	}
	if advice != "" {
		ceiling = max(ceiling, Warning)
	}
	finding := p.reportUpTo(at, ceiling, "%s has no field %q%s%s", part.Label(), text.Shorten(field.Key), p.fateOfField(part), advice)
	p.offerNames(finding, part, field, near)
}

func (p *pass) fieldsAtTarget(schema *index.Schema) []string {
	return slices.DeleteFunc(schema.FieldNames(), func(name string) bool { return !index.LifeOf(schema.Name, name).Covers(p.Target.Release) })
}

func (p *pass) offerNames(finding *Finding, part *resource.Part, field eval.Field, names []string) {
	for _, name := range names {
		if !isMisshapenFor(part, field, name) {
			p.offerRename(finding, part, field.KeyNode, field.Entry, name)
		}
	}
}

// isMisshapenFor reports whether a field's value does not suit another field of its part.
func isMisshapenFor(part *resource.Part, field eval.Field, name string) bool {
	return field.Value.AnyArm(func(arm eval.View) bool { return hasOtherShape(arm, part.Schema.Fields[name]) })
}

// hasOtherShape reports whether a value is a scalar, a list or an object, and a field takes another of those.
func hasOtherShape(value eval.View, schema *index.Schema) bool {
	written := typeOf(value)
	if schema == nil || schema.Type == index.Any || written == index.Any || written == schema.Type {
		return false
	}
	return isCollection(written) || isCollection(schema.Type)
}

// optionNames are the usual ones of Pulumi's resource options.
var optionNames = []string{"provider", "parent", "dependsOn", "ignoreChanges", "protect", "deleteBeforeReplace", "replaceOnChanges", "customTimeouts", "retainOnDelete"}

// placeOfField says where a field that a part lacks is to be found. It is empty if that is nowhere.
func (p *pass) placeOfField(part *resource.Part, key string) string {
	if releases := otherReleases(part, key); releases != "" {
		return releases
	}
	if home := homeOf(part, key); home != "" {
		return "it belongs in " + home
	}
	isArgument := part.Parent == nil && part.Resource != nil && part.Resource.Name().Exists()
	if isArgument && slices.Contains(optionNames, key) {
		return "it belongs in the resource's options, which are the next argument"
	}
	if version := p.otherVersion(part, func(schema *index.Schema) bool { return schema.Fields[key] != nil }); version != "" {
		return "it belongs to " + version + movedTo(part, key, version)
	}
	return ""
}

func (p *pass) fateOfField(part *resource.Part) string {
	switch {
	case part.Kind.BuiltIn() && p.knowsAll(part.Kind):
		return ", so the provider drops it without a word"
	case part.Kind.BuiltIn():
		return ""
	case part.Schema.Name != "" && p.ceilingOf(part) == Error: // the metadata is built in whatever the kind
		return ", so the cluster will refuse it"
	case part.Kind.Assurance() >= index.OneRelease:
		return naming.AccordingTo(part.Kind) + ", so the cluster will refuse it"
	}
	return naming.AccordingTo(part.Kind)
}
