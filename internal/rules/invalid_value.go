package rules

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/naming"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/validation"
)

var invalidValue = &Rule{
	Name: "invalid-value", Severity: Error,
	Summary: "The cluster refuses a value: its type, or an enum, a quantity, a name, a format or a bound.",
	Details: "Only values that are known are judged: an Output or a call may hold anything, and a null is always accepted. " +
		"A wrong type is left to `tsc` in TypeScript's typed classes, and to Python in keyword arguments.\n\n" +
		"A custom kind's bounds, patterns and formats count too. From the catalogue they give warnings or hints.\n\n" +
		"It is a warning where the cluster may take the value: a near miss of an enum that is open, " +
		"a node port outside the usual range, a name that Pulumi makes from the resource's own where no stack has `pulumi:autonaming`, and a template that the target " +
		"stores without looking into it.",
	Wrong: `new k8s.core.v1.PersistentVolumeClaim("data", { spec: { accessModes, resources: { requests: { storage: "10GB" } } } });`,
	Right: `new k8s.core.v1.PersistentVolumeClaim("data", { spec: { accessModes, resources: { requests: { storage: "10Gi" } } } });`,
	check: func(p *pass) {
		p.reportProblems(validation.Invalid)
		p.reportAutomaticNames()
		for _, part := range p.checked {
			value := part.Value
			written := typeOf(value)
			switch {
			case part.Parent == nil || written == index.Any || part.Schema.Type == index.Any:
			case accepts(part.Schema.Type, written):
				if !part.InStatus() {
					p.checkContent(part, value)
				}
			case p.ChecksType(part) && !isFraction(part.Schema.Type, written):
			case part.Kind.Assurance() > index.NearMisses && !isTemplate(part) && !text.HasPlaceholder(value.Written()) && (part.Kind.BuiltIn() || !part.InStatus()):
				p.reportType(part, value, written)
			}
		}
	},
}

func (p *pass) reportAutomaticNames() {
	isAutomatic := func(problem validation.Problem) bool { return problem.Sort == validation.Automatic }
	if slices.ContainsFunc(p.validated.Problems, isAutomatic) && (p.ConfiguresAutonaming == nil || !p.ConfiguresAutonaming()) {
		p.reportProblems(validation.Automatic)
	}
}

// typeOf is the type of a value, or Any.
func typeOf(value eval.View) index.Type {
	if written := value.Literal(); written.Has(syntax.Incomplete) && !written.Has(syntax.Embedded) {
		return index.Any
	}
	switch value.Kind() {
	case eval.Text:
		return index.String
	case eval.Bool:
		return index.Boolean
	case eval.List:
		return index.Array
	case eval.Object:
		return index.Object
	case eval.Number:
		if number, err := strconv.ParseFloat(value.Written(), 64); err == nil && number != math.Trunc(number) {
			return index.Number
		}
		return index.Integer
	}
	return index.Any
}

// isFraction tells the one wrong type that is the same to a compiler.
func isFraction(wanted, written index.Type) bool {
	return wanted == index.Integer && written == index.Number
}

func accepts(wanted, written index.Type) bool {
	switch wanted {
	case index.Number:
		return written == index.Integer || written == index.Number
	case index.IntOrString:
		return written == index.Integer || written == index.String
	case index.Quantity:
		return written == index.Integer || written == index.Number || written == index.String
	}
	return wanted == written
}

func withArticle(name string) string {
	if strings.ContainsAny(name[:1], "aeiou") {
		return "an " + name
	}
	return "a " + name
}

var plainInteger = regexp.MustCompile(`^-?(0|[1-9]\d{0,14})$`)

func (p *pass) reportType(part *resource.Part, value eval.View, written index.Type) {
	at := partPlace(part, value.At())
	if part.NeedsEvidence() {
		p.withhold(at)
		return
	}
	wanted := part.Schema.Type
	consequence, passes := verdictOf(part.Kind), part.Schema.Formatted && written == index.Array
	if passes {
		consequence = ""
	}
	finding := p.report(at, passes || !part.Kind.Certain(), "%s takes %s, not %s%s",
		part.Label(), withArticle(part.Schema.TypeName()), withArticle((&index.Schema{Type: written}).TypeName()), consequence)
	if cure := retyped(value, wanted); cure != nil {
		finding.offer("Write it as "+withArticle(string(wanted)), unsafe, func() []text.Edit { return p.Editor.Replace(value.At(), cure) })
	}
}

// retyped is a literal written as another type, or nil. A constant's other users may need it as it is.
func retyped(value eval.View, wanted index.Type) edit.Expr {
	literal, written := value.At(), value.Written()
	isNumeric := wanted == index.Integer || wanted == index.Number
	switch {
	case literal != value.Literal():
	case literal.Is(syntax.String) && isNumeric && plainInteger.MatchString(written):
		return edit.Code(written)
	case literal.Is(syntax.String) && wanted == index.Boolean && slices.Contains([]string{"true", "false"}, strings.ToLower(written)):
		return strings.EqualFold(written, "true")
	case wanted != index.String || literal.Has(syntax.Embedded):
	case literal.Is(syntax.Bool), literal.Is(syntax.Number) && plainInteger.MatchString(written):
		return edit.Str(written)
	}
	return nil
}

func (p *pass) checkContent(part *resource.Part, value eval.View) {
	schema, written := part.Schema, value.Written()
	if _, isText := value.Text(); !isText && !plainInteger.MatchString(written) || text.HasPlaceholder(value.Written()) {
		return
	}
	// An empty string stands for a field that is absent, except in a list or as a quantity.
	if written == "" && (!part.Kind.BuiltIn() || part.IsBlank() || !part.IsElement && schema.Type != index.Quantity) {
		return
	}
	sure := part.Kind.Certain() && !isTemplate(part)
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

func (p *pass) reportQuantity(part *resource.Part, written string) {
	at := partPlace(part, part.Value.At())
	if isNearMiss := written != "" && '0' <= written[0] && written[0] <= '9'; part.NeedsEvidence() && !isNearMiss {
		p.withhold(at)
		return
	}
	finding := p.report(at, false, "%q is not a quantity, so the cluster will refuse it; write it like 500m, 2 or 128Mi", text.Shorten(written))
	p.offerAll(finding, part, validation.QuantityCures(part.Key, written), part.Kind.BuiltIn())
}

func (p *pass) reportEnum(part *resource.Part, written string, sure bool) {
	allowed, slot := part.Schema.Enum, resource.SlotOf(part.Value, part.Entry)
	var finding *Finding
	near := spelling.Closest(text.Shorten(written), allowed, spelling.Careful)
	at := partPlace(part, part.Value.At())
	if part.NeedsEvidence() && near == nil {
		p.withhold(at)
		return
	}
	if sure {
		shown := written
		if part.Schema.Type == index.String {
			shown = text.Quote(written)
		}
		near = orElse(spelling.Closest(text.Shorten(written), allowed, spelling.Loose), holding(written, allowed))
		outcome, isStored := p.refusal(part)
		sure = !isStored
		finding = p.report(at, isStored, "%s cannot be %s, so %s; use %s", part.Label(), shown, outcome, text.Either(orElse(near, allowed)))
	} else if near != nil {
		finding = p.report(at, true, "%q is no known value of %s%s%s", written, part.Label(),
			naming.AccordingTo(part.Kind), didYouMean(near))
	}
	for _, value := range near {
		_, exact := spelling.Distance(written, value, spelling.Near)
		assess := p.changing(part.Parent, part.Key)
		if sure {
			assess = p.correcting(part.Resource, part.Value, exact && len(near) == 1 && part.Kind.BuiltIn())
		}
		if part.Schema.Type == index.String {
			p.offerValue(finding, slot, value, assess)
		}
	}
}

// reportListedEnum reports a value that an enum in the catalogue lacks.
func (p *pass) reportListedEnum(part *resource.Part, written string) {
	ceiling, at := p.ceilingOf(part), partPlace(part, part.Value.At())
	if part.NeedsEvidence() || part.Schema.Open || isTemplate(part) {
		ceiling = Off
	}
	near := nearNames(written, part.Schema.Enum, ceiling)
	if ceiling == Off && near == nil {
		p.withhold(at)
		return
	}
	home := p.otherVersion(part, func(schema *index.Schema) bool { return slices.Contains(schema.Enum, written) })
	if near != nil || home != "" {
		ceiling = max(ceiling, Warning)
	}
	if near == nil && ceiling > Hint {
		near = orElse(holding(written, part.Schema.Enum), spelling.Closest(text.Shorten(written), part.Schema.Enum, spelling.Loose))
	}
	advice := "use " + text.Either(orElse(near, part.Schema.Enum))
	if home != "" {
		advice = "that belongs to " + home + ", so " + advice
	}
	finding := p.reportUpTo(at, ceiling, "%s cannot be %s%s; %s", part.Label(), text.Quote(written), verdictOf(part.Kind), advice)
	for _, value := range near {
		if part.Schema.Type == index.String {
			p.offerValue(finding, resource.SlotOf(part.Value, part.Entry), value, p.changing(part.Parent, part.Key))
		}
	}
}

// holding finds the one value that a written one is a part of, as Prefix is of PathPrefix.
func holding(written string, values []string) []string {
	const shortest = 4
	found := slices.DeleteFunc(slices.Clone(values), func(value string) bool { return !strings.Contains(spelling.Fold(value), spelling.Fold(written)) })
	if len(found) != 1 || len(written) < shortest {
		return nil
	}
	return found
}
