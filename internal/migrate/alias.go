package migrate

import (
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/sites"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

func needsAlias(step Step) bool { return step.Site.Role == sites.Custom && !step.Site.Read }

// canAlias reports whether a call's options are in sight, or surely absent.
func canAlias(call *syntax.Node) bool {
	keywords := syntax.FieldsOf(call.Value)
	options := keywords.Get("opts")
	hidden := call.Value != nil && (options.Entry == nil && keywords.Open || options.Entry != nil && options.Entry.Parent != call.Value)
	return !hidden && !slices.ContainsFunc(call.Items, func(item *syntax.Node) bool { return item.Is(syntax.Spread) })
}

// alias gives a CustomResource its old type as an alias. Its type holds its apiVersion, so without one
// Pulumi would create the new resource and then delete the old, which is the same object.
// It gives nothing if the options cannot be reached.
func (p *Planner) alias(step Step) []text.Edit {
	call, token := step.Site.Node, index.TokenPrefix+step.From.APIVersion+":"+step.From.Kind
	if step.Site.Patch {
		token += "Patch"
	}
	if !canAlias(call) {
		return nil
	}
	a := aliaser{File: p.program.File, call: call, manner: p.program.File.MannerAt(call, false)}
	a.manner.Keywords, a.manner.QuotedKeys = false, false
	if call.Value == nil {
		return a.inObject(syntax.Entries{{Key: "type", Value: syntax.Str(token)}})
	}
	return a.inResourceOptions(token)
}

type aliaser struct {
	*syntax.File
	call    *syntax.Node
	manner  syntax.Manner
	imports []text.Edit
}

// name spells a member of Pulumi's own package, and imports that if need be.
func (a *aliaser) name(path ...string) string {
	name, imports := a.NameOf(a.call, path, "pulumi")
	a.imports = append(a.imports, imports...)
	return name
}

// inObject is for the Node SDK, whose options are a plain object.
func (a *aliaser) inObject(alias syntax.Expr) []text.Edit {
	options, added := a.call.Argument(2), syntax.Entries{{Key: "aliases", Value: syntax.Exprs{alias}}}
	if options == nil {
		return a.Append(a.call, a.manner.Write(added))
	}
	if options.Is(syntax.Null) {
		return a.Replace(options, added)
	}
	if edits := a.extend(options, options, alias); edits != nil {
		return edits
	}
	return a.merge(options, a.name("@pulumi/pulumi", "mergeOptions"), added)
}

// inResourceOptions is for the Python SDK, whose options and aliases are classes.
func (a *aliaser) inResourceOptions(token string) []text.Edit {
	options := syntax.FieldsOf(a.call.Value).Get("opts").Value
	for position := 2; options == nil && position < len(a.call.Items); position++ {
		isLast := position == 5 || position == 2 && a.call.Argument(1).Is(syntax.Call) // after an Args object
		if isLast {
			options = a.call.Items[position]
		}
	}
	alias := syntax.Construct{Callee: a.name("pulumi", "Alias"), Keywords: syntax.Entries{{Key: "type_", Value: syntax.Str(token)}}}
	if options.Callee() == "ResourceOptions" {
		if edits := a.extend(options, options.Value, alias); edits != nil {
			return append(edits, a.imports...)
		}
	}
	class := a.name("pulumi", "ResourceOptions")
	added := syntax.Construct{Callee: class, Keywords: syntax.Entries{{Key: "aliases", Value: syntax.Exprs{alias}}}}
	if options == nil {
		return append(a.Append(a.call, "opts="+a.manner.Write(added)), a.imports...)
	}
	if options.Is(syntax.Null) {
		return append(a.Replace(options, added), a.imports...)
	}
	return a.merge(options, class+".merge", added)
}

// extend adds the alias to options that are written in place and seen whole.
func (a *aliaser) extend(owner, object *syntax.Node, alias syntax.Expr) []text.Edit {
	fields := syntax.FieldsOf(object)
	if !object.Is(syntax.Object) || object.Has(syntax.Merged) || fields.Open || len(fields.Sources) > 1 {
		return nil
	}
	switch aliases := fields.Get("aliases").Value; {
	case aliases == nil:
		manner := a.manner
		manner.Keywords = object.Has(syntax.Keywords)
		return a.Append(owner, manner.Key("aliases")+a.manner.Write(syntax.Exprs{alias}))
	case aliases.Is(syntax.List) && a.Source[aliases.Span.Start] == '[':
		return a.Append(aliases, a.manner.Write(alias))
	}
	return nil
}

func (a *aliaser) merge(options *syntax.Node, function string, added syntax.Expr) []text.Edit {
	if function == "" {
		return nil
	}
	return append(a.imports,
		text.Edit{Span: text.At(options.Outer.Start), Text: function + "("},
		text.Edit{Span: text.At(options.Outer.End), Text: ", " + a.manner.Write(added) + ")"})
}
