package rules

import (
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/validation"
)

var invalidValue = &Rule{
	Name: "invalid-value", Severity: Error,
	Summary: "The cluster refuses a value: its type, or an enum, a quantity, a name, a format or a bound.",
	Details: "Only what is known of a value is judged, such as the unit after a number: an Output or a call may hold anything, and a null is always accepted. " +
		"A wrong type is left to `tsc` in TypeScript's typed classes, and to Python in keyword arguments.\n\n" +
		"A custom kind's bounds, patterns and formats count too. From the catalogue they give warnings or hints. " +
		"Helm's rule is applied to the name of a Helm release, which is the resource's own unless the call gives one. " +
		"A chart's address is reported where Helm cannot use it, as with `oci://` for a repository, and so is a file's path where a call takes its text or an asset.\n\n" +
		"It is a warning where the cluster may take the value: a near miss of an enum that is open, " +
		"a node port outside the usual range, `512m` of memory or `500M` of CPU, what no container can start with " +
		"(an image that does not parse, a whole command line as one item, a misspelt capability, a limit of `512` bytes), " +
		"an annotation that ingress-nginx or AWS's controller cannot read, a chart's value of a type that its templates cannot use, " +
		"a chart's namespace, a slip in a value that charts or operators pass on, such as `image.pullPolicy`, " +
		"a `pulumi.com/` annotation that the provider cannot read, what an operator is known to ask beyond its CRD (a duration such as `90d`, a schedule, a MetalLB pool, the quotes in a Traefik rule), " +
		"a value from a stack's name or settings, " +
		"a name that Pulumi makes from the resource's own where no stack has `pulumi:autonaming`, and a template that the target " +
		"stores without looking into it.",
	Wrong: `new k8s.core.v1.PersistentVolumeClaim("data", { spec: { accessModes, resources: { requests: { storage: "10GB" } } } });`,
	Right: `new k8s.core.v1.PersistentVolumeClaim("data", { spec: { accessModes, resources: { requests: { storage: "10Gi" } } } });`,
	check: func(p *pass) {
		p.reportProblems(validation.Invalid)
		p.reportAutomaticNames()
		for _, part := range p.checked {
			p.checkValue(part)
			p.checkStackValues(part)
		}
		p.checkMetadataOfOtherKinds()
		p.reportRefusedChartValues()
		p.checkChartTypes()
		p.checkHelmCalls()
		p.reportStrayPaths()
		p.checkPassedOnValues()
		p.reportMistypedSetups()
		p.reportSetupNamespace()
	},
}

func (p *pass) checkValue(part *resource.Part) {
	written, wanted := typeOf(part.Value), part.Schema.Type
	if wanted == index.String && part.IsOldBoolean() && isTakenInQuotes(part) {
		written = index.Boolean
	}
	if ofSetting := part.SettingType(); ofSetting != index.Any && !accepts(wanted, ofSetting) {
		written = ofSetting
	}
	if part.IsMadeText() {
		return
	}
	if part.Parent == nil || written == index.Any || wanted == index.Any || part.Schema.Typeless {
		return
	}
	if accepts(wanted, written) {
		if !part.InStatus() {
			p.checkContent(part)
		}
		return
	}
	isLeftToLanguage := p.ChecksType(part) && !isFraction(wanted, written)
	mayBeFilledIn := isTemplate(part) || text.HasPlaceholder(part.Value.Written())
	mayBeDropped := !part.Kind.BuiltIn() && part.InStatus()
	isDefined := part.Kind.Assurance() > index.NearMisses || part.InSentMetadata()
	if isDefined && !isLeftToLanguage && !mayBeFilledIn && !mayBeDropped {
		p.reportType(part, written)
	}
}

// checkMetadataOfOtherKinds covers the kinds that no schema applies to.
func (p *pass) checkMetadataOfOtherKinds() {
	for _, part := range p.Parts {
		if !part.SchemaApplies && part.InSentMetadata() && p.isServed(part.Kind) && !part.IsReplaced() {
			p.checkValue(part)
		}
	}
}

func isTakenInQuotes(word *resource.Part) bool {
	return word.Schema.Enum == nil || slices.Contains(word.Schema.Enum, word.Value.Literal().Text)
}

func (p *pass) reportAutomaticNames() {
	isAutomatic := func(problem validation.Problem) bool { return problem.Sort == validation.Automatic }
	if slices.ContainsFunc(p.validated.Problems, isAutomatic) && !p.namesObjectsOtherwise() {
		p.reportProblems(validation.Automatic)
	}
}

func (p *pass) namesObjectsOtherwise() bool {
	return p.ConfiguresAutonaming != nil && p.ConfiguresAutonaming()
}

// standsForNone reports whether an empty string is taken for a field that is absent. In a list, as a quantity or under a CRD it is not.
func standsForNone(part *resource.Part) bool {
	if part.IsBlank() {
		return true
	}
	if !part.Kind.BuiltIn() {
		return !part.Kind.Certain()
	}
	return !part.IsElement && part.Schema.Type != index.Quantity
}

func (p *pass) checkContent(part *resource.Part) {
	schema, written := part.Schema, part.Value.Written()
	sure := part.Kind.Certain() && !isTemplate(part)
	if schema.Type == index.Quantity && sure {
		p.checkPartOfQuantity(part)
	}
	_, isText := part.Value.Text()
	isKnown := isText || plainInteger.MatchString(written)
	if !isKnown || text.HasPlaceholder(written) {
		return
	}
	if written == "" && standsForNone(part) {
		return
	}
	if schema.Type == index.Quantity && sure && !validation.IsQuantity(written) {
		p.reportQuantity(part, written)
	}
	switch {
	case len(schema.Enum) == 0 || slices.Contains(schema.Enum, written) || slices.Contains(schema.FormerEnum, written):
	case part.Kind.Origin == index.FromCatalog && schema.Name == "":
		p.reportListedEnum(part, written)
	default:
		isValidated := p.validated.Leniency(part) != validation.Ignored
		p.reportEnum(part, written, sure && isValidated && !schema.Open && p.knowsAll(part.Kind))
	}
}
