package rules

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	quantity "k8s.io/apimachinery/pkg/api/resource"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/naming"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

var invalidValue = &Rule{
	Name: "invalid-value", Severity: Error,
	Summary: "A value has the wrong type, or is none of those allowed, in a body that no type checker sees.",
	Details: "Only values that are written out are judged: an Output or a call may hold anything, and a null is always accepted. " +
		"Where the cluster accepts other values too, or the kind is from the catalogue, only a near miss is reported, as a warning.",
	Wrong: `new k8s.yaml.v2.ConfigGroup("app", { objs: [{ apiVersion: "v1", kind: "Service", spec: { type: "Loadbalancer" } }] });`,
	Right: `new k8s.yaml.v2.ConfigGroup("app", { objs: [{ apiVersion: "v1", kind: "Service", spec: { type: "LoadBalancer" } }] });`,
	check: func(p *pass) {
		for part := range p.checkedParts() {
			value := part.Value
			written := typeOf(value)
			switch {
			case part.Parent == nil || written == index.Any || part.Schema.Type == index.Any:
			case accepts(part.Schema.Type, written):
				if !inStatus(part) {
					p.checkContent(part, value)
				}
			case part.Kind.Certain() && !isTemplate(part) && !mayBeReplaced(value) && (part.Kind.BuiltIn() || !inStatus(part)):
				p.reportType(part, value, written)
			}
		}
	},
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

// mayBeReplaced reports whether a string has a placeholder that some template engine fills in.
func mayBeReplaced(value eval.View) bool {
	return strings.Contains(value.Written(), "${") || strings.Contains(value.Written(), "{{")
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
	if part.Unsure {
		p.withhold(at)
		return
	}
	wanted := part.Schema.Type
	consequence, passes := ", so the cluster will refuse it", part.Schema.Formatted && written == index.Array
	if passes {
		consequence = ""
	}
	finding := p.report(at, passes, "%s takes %s, not %s%s",
		label(part), withArticle(part.Schema.TypeName()), withArticle((&index.Schema{Type: written}).TypeName()), consequence)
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
	if written == "" || mayBeReplaced(value) || value.Kind() != eval.Text && !plainInteger.MatchString(written) {
		return
	}
	sure := part.Kind.Certain() && !isTemplate(part)
	if schema.Type == index.Quantity && sure && !isQuantity(written) {
		p.reportQuantity(part, written)
	}
	if len(schema.Enum) > 0 && !slices.Contains(schema.Enum, written) {
		p.reportEnum(part, written, sure && !schema.Open && p.knowsAll(part.Kind))
	}
}

func (p *pass) reportQuantity(part *resource.Part, written string) {
	at := partPlace(part, part.Value.At())
	if isNearMiss := '0' <= written[0] && written[0] <= '9'; part.Unsure && !isNearMiss {
		p.withhold(at)
		return
	}
	p.report(at, false, "%q is not a quantity, so the cluster will refuse it; write it like 500m, 2 or 128Mi", shorten(written))
}

func isQuantity(written string) bool {
	// The parser takes very long over a huge exponent, so that is left to the cluster.
	if _, exponent, _ := strings.Cut(strings.ToLower(written), "e"); len(exponent) > 4 || len(written) > 100 {
		return true
	}
	_, err := quantity.ParseQuantity(strings.TrimSpace(written))
	return err == nil
}

func (p *pass) reportEnum(part *resource.Part, written string, sure bool) {
	allowed, slot := part.Schema.Enum, resource.SlotOf(part.Value, part.Entry)
	var finding *Finding
	near := spelling.Closest(shorten(written), allowed, spelling.Careful)
	at := partPlace(part, part.Value.At())
	if part.Unsure && near == nil {
		p.withhold(at)
		return
	}
	if sure {
		shown := written
		if part.Schema.Type == index.String {
			shown = strconv.Quote(shorten(written))
		}
		near = spelling.Closest(shorten(written), allowed, spelling.Loose)
		finding = p.report(at, false, "%s cannot be %s, so the cluster will refuse it; use %s",
			label(part), shown, either(orElse(near, allowed)))
	} else if near != nil {
		finding = p.report(at, true, "%q is no known value of %s%s%s", written, label(part),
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
