package rules

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/naming"
	"pulumi-k8s-ls/internal/sites"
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
			value := syntax.Resolve(part.Node)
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

// typeOf is the type of a value that is written out, or Any.
func typeOf(value *syntax.Node) index.Type {
	switch {
	case value.Has(syntax.Incomplete) && !value.Has(syntax.Embedded):
	case value.Kind == syntax.String, value.Kind == syntax.Join && value.Inner.Len() > 0:
		return index.String
	case value.Kind == syntax.Bool:
		return index.Boolean
	case value.Kind == syntax.List, value.Kind == syntax.Each:
		return index.Array
	case value.Kind == syntax.Object && !value.Has(syntax.Merged):
		return index.Object
	case value.Kind == syntax.Number:
		if number, err := strconv.ParseFloat(value.Text, 64); err == nil && number != math.Trunc(number) {
			return index.Number
		}
		return index.Integer
	}
	return index.Any
}

// mayBeReplaced reports whether a string has a placeholder that some template engine fills in.
func mayBeReplaced(value *syntax.Node) bool {
	return value.Is(syntax.String) && (strings.Contains(value.Text, "${") || strings.Contains(value.Text, "{{"))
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

func (p *pass) reportType(part *sites.Part, value *syntax.Node, written index.Type) {
	wanted := part.Schema.Type
	consequence, passes := ", so the cluster will refuse it", part.Schema.Formatted && written == index.Array
	if passes {
		consequence = ""
	}
	finding := p.report(p.firstLine(part.Node), passes, "%s takes %s, not %s%s",
		label(part), withArticle(part.Schema.TypeName()), withArticle((&index.Schema{Type: written}).TypeName()), consequence)
	var cure syntax.Expr
	switch {
	case value != part.Node:
		return // a constant's other users may need it as it is
	case value.Is(syntax.String) && (wanted == index.Integer || wanted == index.Number) && plainInteger.MatchString(value.Text):
		cure = syntax.Code(value.Text)
	case value.Is(syntax.String) && wanted == index.Boolean && slices.Contains([]string{"true", "false"}, strings.ToLower(value.Text)):
		cure = strings.EqualFold(value.Text, "true")
	case wanted == index.String && !value.Has(syntax.Embedded) && (value.Is(syntax.Bool) || plainInteger.MatchString(value.Text)):
		cure = syntax.Str(value.Text)
	default:
		return
	}
	finding.offer("Write it as "+withArticle(string(wanted)), unsafe, func() []text.Edit { return p.File.Replace(value, cure) })
}

// firstLine keeps a finding on a large value from covering all of it.
func (p *pass) firstLine(node *syntax.Node) text.Span {
	return text.Span{Start: node.Span.Start, End: min(node.Span.End, text.LineEnd(p.File.Source[:node.Span.End], node.Span.Start))}
}

func (p *pass) checkContent(part *sites.Part, value *syntax.Node) {
	schema, written := part.Schema, value.Text
	switch {
	case value.Is(syntax.Join):
		written, _ = syntax.Text(value)
	case !value.Is(syntax.String) && !plainInteger.MatchString(written):
		return
	}
	if written == "" || mayBeReplaced(value) {
		return
	}
	sure := part.Kind.Certain() && !isTemplate(part)
	if schema.Type == index.Quantity && sure && !isQuantity(written) {
		p.report(part.Node.Span, false, "%q is not a quantity, so the cluster will refuse it; write it like 500m, 2 or 128Mi",
			shorten(written))
	}
	if len(schema.Enum) > 0 && !slices.Contains(schema.Enum, written) {
		p.reportEnum(part, written, sure && !schema.Open && p.knowsAll(part.Kind))
	}
}

func isQuantity(written string) bool {
	// The parser takes very long over a huge exponent, so that is left to the cluster.
	if _, exponent, _ := strings.Cut(strings.ToLower(written), "e"); len(exponent) > 4 || len(written) > 100 {
		return true
	}
	_, err := resource.ParseQuantity(strings.TrimSpace(written))
	return err == nil
}

func (p *pass) reportEnum(part *sites.Part, written string, sure bool) {
	allowed, slot := part.Schema.Enum, sites.Slot{Node: part.Node}
	var finding *Finding
	near := spelling.Closest(shorten(written), allowed, spelling.Careful)
	if sure {
		shown := written
		if part.Schema.Type == index.String {
			shown = strconv.Quote(shorten(written))
		}
		near = spelling.Closest(shorten(written), allowed, spelling.Loose)
		finding = p.report(part.Node.Span, false, "%s cannot be %s, so the cluster will refuse it; use %s",
			label(part), shown, either(orElse(near, allowed)))
	} else if near != nil {
		finding = p.report(part.Node.Span, true, "%q is no known value of %s%s%s", written, label(part),
			naming.AccordingTo(part.Kind), didYouMean(near))
	}
	for _, value := range near {
		_, exact := spelling.Distance(written, value, spelling.Near)
		assess := p.changing(part.Parent, part.Key)
		if sure {
			assess = p.correctingIn(part.Site, part.Node, exact && len(near) == 1 && part.Kind.BuiltIn())
		}
		if part.Schema.Type == index.String {
			p.offerValue(finding, slot, value, assess)
		}
	}
}
