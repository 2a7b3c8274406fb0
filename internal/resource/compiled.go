package resource

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

// This file says what the language itself reports, so that it is not reported twice.

// ChecksType reports whether the language holds a part's value to its type.
func (p *Program) ChecksType(part *Part) bool {
	if part.Untyped {
		return false
	}
	if part.IsElement {
		return p.ChecksType(part.Parent) || p.isCompiled(part, part.Value.At())
	}
	isKeyword := part.Parent != nil && part.Parent.Arguments
	return isKeyword || p.isCompiled(part, part.Value.At())
}

// ChecksPresence reports whether the language reports that an object lacks a field.
func (p *Program) ChecksPresence(object *Part, field string) bool {
	if object.Untyped || !slices.Contains(object.Schema.Declared(), field) {
		return false
	}
	return object.Arguments || p.isCompiled(object, object.Fields.Object)
}

// ChecksKey reports whether the language reports a key that an object's type lacks.
func (p *Program) ChecksKey(object *Part, key *syntax.Node) bool {
	if object.Untyped || object.Arguments {
		return object.Arguments
	}
	var call *syntax.Node
	if object.Resource != nil {
		call = object.Resource.Call()
	}
	compiler := p.File.Language.SDK.Compiler
	return compiler != nil && compiler.ChecksKey(key, call, p.namesSDK)
}

func (p *Program) isCompiled(part *Part, node *syntax.Node) bool {
	compiler := p.File.Language.SDK.Compiler
	if compiler == nil || node == nil {
		return false
	}
	if r := part.Resource; r != nil && r.Call() != nil && !compiler.ChecksType(r.Call()) {
		return false
	}
	for at := part; at != nil; at = at.Parent {
		comesByName := at.Entry.Is(syntax.Entry) && at.Entry.Value.Is(syntax.Name)
		if comesByName && !compiler.ChecksType(at.Entry.Value) {
			return false
		}
	}
	return compiler.ChecksType(node)
}

// namesSDK reports whether an annotation in the file names one of the SDK's types.
func (p *Program) namesSDK(annotation *syntax.Node) bool {
	return slices.ContainsFunc(p.Mentions(), func(mention Mention) bool { return annotation.Holds(mention.Node) })
}
