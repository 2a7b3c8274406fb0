package rules

import (
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

var outputInString = &Rule{
	Name: "output-in-string", Severity: Error,
	Summary: "An Output is formatted into a string that reaches a resource.",
	Details: "An Output has no value while the program runs, so the string gets Pulumi's explanation of that in its place. " +
		"The fix has Pulumi build the string once the value is there: with `pulumi.interpolate`, `concat` or `jsonStringify` in TypeScript, and " +
		"`Output.format`, `concat` or `json_dumps` in Python. It is unsafe, since a running object may hold the garbled text, and it is not offered where other code needs a string, as a helper does whose parameter is declared as one.\n\n" +
		"An Output is a property of a resource, a secret from the configuration, an output of another stack, or what is made from one.",
	Wrong: "const ns = new k8s.core.v1.Namespace(\"team\");\n" +
		"new k8s.core.v1.ConfigMap(\"app\", { data: { host: `web.${ns.metadata.name}` } });",
	Right: "const ns = new k8s.core.v1.Namespace(\"team\");\n" +
		"new k8s.core.v1.ConfigMap(\"app\", { data: { host: ns.metadata.name.apply(name => `web.${name}`) } });",
	check: func(p *pass) {
		outputs := p.File.Language.SDK.Outputs
		for _, garbled := range p.Garbled {
			at := place{node: garbled.Node, resource: garbled.Resource}
			switch {
			case garbled.Value.Unsure():
				p.withhold(at)
			case garbled.IsName:
				p.report(at, "this puts an Output into the name of a resource, which cannot wait for its value; use a plain string")
			case garbled.IsForPlainField:
				p.report(at, "this puts an Output into a string, and this loader cannot wait for its value; use the one in v2, with %s", outputs.Advice())
			default:
				finding := p.report(at, "this puts an Output into a string, so the resource does not get its value; use %s", outputs.Advice())
				finding.offer("Have Pulumi build the string", p.lifting(garbled), func() []text.Edit {
					if !p.TakesOutput(garbled) {
						return nil
					}
					return outputs.Lift(p.Editor, garbled.Node)
				})
			}
		}
	},
}

func (p *pass) lifting(garbled resource.Garbled) func() risk {
	return func() risk {
		assessed := p.changingString(garbled.Node)
		if helper := garbled.Node.Enclosing(syntax.Function); helper != nil && !helper.Holds(garbled.Resource.Call()) {
			assessed.warn("any other caller of its function gets an Output too, and may need a string")
		}
		return assessed
	}
}

// changingString assesses the change of each field that an expression gives its value to.
func (p *pass) changingString(expression *syntax.Node) risk {
	for _, part := range p.AllParts() {
		if part.Value.Literal() != expression {
			continue
		}
		if assessed := p.changing(part.Parent, part.Key)(); assessed.warnings != nil {
			return assessed
		}
	}
	return unsafe()
}
