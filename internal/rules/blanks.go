package rules

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// offerFields adds the fix that gives an object some fields, with blank values for the user to fill in.
func (p *pass) offerFields(finding *Finding, object *resource.Part, names []string) {
	if finding == nil || len(names) == 0 {
		return
	}
	finding.Subject = object.Label() + " lacks " + strings.Join(names, ", ")
	finding.plan(func() []Fix {
		fix := p.changing(object, names[0])().fix("Add "+strings.Join(names, ", ")+", to be filled in", p.addBlanks(object, names))
		fix.IsBlank = true
		return []Fix{fix}
	})
}

func (p *pass) addBlanks(object *resource.Part, names []string) []text.Edit {
	literal := object.Fields.Object
	if literal.Is(syntax.Call) {
		literal = literal.Value // its keyword arguments
	}
	if !p.canTakeFields(object, literal, names) {
		return nil
	}
	manner := p.Editor.MannerAt(literal, object.Translated)
	var edits []text.Edit
	var entries []string
	for _, name := range names {
		value := blank(object.Schema.Fields[name], manner, 0)
		switch {
		case !manner.CanSpellKey(name):
			return nil
		case !literal.Has(syntax.Embedded):
			entries = append(entries, manner.Key(name)+manner.Write(value))
		case len(literal.Items) > 0 && p.Editor.Editable(literal.Items[0]):
			edits = append(edits, p.Editor.InsertBefore(literal.Items[0], name, value, manner)...)
		}
	}
	if literal.Has(syntax.Embedded) {
		return edits
	}
	owner := literal
	if literal.Has(syntax.Keywords) {
		owner = literal.Parent
	}
	return p.Editor.Append(owner, entries...)
}

// canTakeFields reports whether an object is written out here, for this use alone, and has none of some fields.
func (p *pass) canTakeFields(object *resource.Part, literal *syntax.Node, names []string) bool {
	if !literal.Is(syntax.Object) || !p.File.Holds(literal) || literal.Has(syntax.Incomplete) || p.Editor.Shared(literal) {
		return false
	}
	isSpread := func(item *syntax.Node) bool { return item.Is(syntax.Spread) }
	if mayHaveThemElsewhere := literal.MayRepeat() && slices.ContainsFunc(literal.Items, isSpread); mayHaveThemElsewhere {
		return false
	}
	if !object.Arguments && slices.ContainsFunc(names, func(name string) bool { return p.MayRefuseKeyword(literal, name) }) {
		return false
	}
	if object.Parameters || literal.Has(syntax.Keywords) && !literal.Parent.Is(syntax.Call) {
		return false
	}
	return !slices.ContainsFunc(names, func(name string) bool {
		return object.HasField(name) || object.Schema.Field(name) == nil || !text.IsPrintable(name)
	})
}

// blank is the least value of a type, with the fields that it requires.
func blank(schema *index.Schema, manner edit.Manner, depth int) edit.Expr {
	const maxDepth = 8
	switch {
	case schema == nil || depth > maxDepth:
	case schema.Items != nil:
		return edit.Exprs{blank(schema.Items, manner, depth+1)}
	case schema.Type == index.Integer || schema.Type == index.Number:
		return edit.Code("0")
	case schema.Type == index.Boolean:
		return false
	case schema.Type == index.Object:
		entries := edit.Entries{}
		for _, name := range schema.Required {
			if schema.Needs(name) && manner.CanSpellKey(name) && text.IsPrintable(name) {
				entries = append(entries, edit.KeyValue{Key: name, Value: blank(schema.Fields[name], manner, depth+1)})
			}
		}
		return entries
	}
	if !manner.HasQuotes() {
		return edit.Code(`""`)
	}
	return edit.Blank("")
}
