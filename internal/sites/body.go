package sites

import (
	"cmp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
)

// Part is a value in a resource's body, with what the schema says of it.
type Part struct {
	// Node is the value as written, and Entry what holds it. An element of a list has no Entry.
	Node, Entry *syntax.Node
	// Schema is nil where nothing is known.
	Schema *index.Schema
	// Fields holds the entries, if the value is an object.
	Fields syntax.Fields
	Parent *Part
	// Key is the field's name in the schema. The elements of a list share their list's.
	Key  string
	Site *Site
	Kind *index.Kind

	// Untyped means that no type checker sees the value, and Checked that it is surely what Schema describes.
	Untyped, Checked bool
	// Translated means that keys in snake_case are turned into camelCase on the way.
	Translated bool
	// Parameters marks a top level that is a function's parameter list, whose keys are not the schema's.
	Parameters bool
}

// Path lists the fields that lead to the part. Lists and maps take no step.
func (p *Part) Path() []string {
	var path []string
	for ; p.Parent != nil; p = p.Parent {
		if p.Parent.Schema != nil && p.Parent.Schema.Fields[p.Key] != nil {
			path = append(path, p.Key)
		}
	}
	slices.Reverse(path)
	return path
}

// Keys lists the keys that lead to the part, those of maps too.
func (p *Part) Keys() []string {
	var keys []string
	for ; p.Parent != nil; p = p.Parent {
		if p.Entry != nil || p.Parent.Parent == nil {
			keys = append(keys, p.Key)
		}
	}
	slices.Reverse(keys)
	return keys
}

// FieldName is the schema's spelling of a key that is written in the part.
func (p *Part) FieldName(key string) string {
	if !p.Translated || p.Schema == nil || p.Schema.Fields[key] != nil || !strings.Contains(key, "_") {
		return key
	}
	for name := range p.Schema.Fields {
		if spelling.SameLetters(key, name) {
			return name
		}
	}
	return key
}

// walkKey identifies a visit, so that a constant with many users, or a YAML alias, is walked once.
type walkKey struct {
	node, loader        *syntax.Node
	schema              *index.Schema
	key                 string
	kind                *index.Kind
	checked, translated bool
	patch               bool
}

func (f *finder) once(key walkKey) bool {
	seen := f.walked[key]
	f.walked[key] = true
	return !seen
}

// rootOf makes the top of an untyped body.
func (f *finder) rootOf(site *Site) *Part {
	root := &Part{Node: site.Node, Site: site, Fields: site.Fields, Untyped: true}
	if pair, ok := site.Pair(); ok {
		root.Kind = f.Index.Lookup(pair)
	}
	if root.Kind != nil {
		root.Schema = root.Kind.Schema()
		root.Checked = !site.Conditional() && (root.Kind.BuiltIn() || !f.Index.Pending())
	}
	if root.Schema == nil && !site.Loose {
		root.Kind, root.Schema, root.Checked = cmp.Or(root.Kind, index.AnyKind), index.AnyKind.Schema(), false
	}
	return root
}

func (f *finder) walkRoot(root *Part) {
	if root.Schema != nil {
		f.Parts = append(f.Parts, root)
	}
	f.walkFields(root)
}

func (f *finder) walkFields(owner *Part) {
	for _, field := range owner.Fields.All {
		name := owner.FieldName(field.Key)
		schema := owner.Schema.Field(name)
		if !owner.Untyped && (schema == nil || schema.Element().Fields == nil || !mayRefer(field.Value)) {
			continue // a typed body matters only for its references
		}
		part := owner.child(name, schema)
		part.Entry, part.Checked = field.Entry, part.Checked && !field.Reassigned()
		if owner.Parent == nil && owner.Untyped && name == "metadata" {
			part.Translated = owner.Translated || owner.Parameters
		}
		f.walk(&part, field.Value)
	}
}

func (p *Part) child(key string, schema *index.Schema) Part {
	return Part{
		Parent: p, Key: key, Schema: schema, Site: p.Site, Kind: p.Kind,
		Untyped: p.Untyped, Checked: p.Checked, Translated: p.Translated,
	}
}

// walk follows a value down, in each of its arms.
func (f *finder) walk(like *Part, value *syntax.Node) {
	for _, arm := range syntax.Alternatives(value) {
		part := *like
		part.Node = arm
		f.walkArm(&part)
	}
}

func (f *finder) walkArm(part *Part) {
	resolved := syntax.Resolve(part.Node)
	input, isInput := argsClass(f.Index, resolved)
	if isInput {
		f.claimed[resolved] = true
		if part.Untyped || part.Schema == nil {
			part.Schema = f.Index.InputType(input.Module, input.TypeName())
		}
		part.Untyped, part.Checked, part.Translated = false, false, true
	}
	if part.Untyped && part.Schema != nil && part.Kind != nil {
		f.Parts = append(f.Parts, part)
	}
	if resolved.Kind == syntax.String || resolved.Kind == syntax.Number || resolved.Kind == syntax.Bool {
		return
	}
	patch := part.Site != nil && part.Site.Patch
	// What is written in place is reached no more often than the object around it.
	inPlace := part.Entry != nil && part.Entry.Value == resolved && part.Entry.Parent == part.Parent.Fields.Object
	if !inPlace && !f.once(walkKey{resolved, nil, part.Schema, part.Key, part.Kind, part.Checked, part.Translated, patch}) {
		return
	}
	if isInput || resolved.Is(syntax.Object) {
		part.Fields = Entries(resolved)
		f.reference(part)
		f.walkFields(part)
		return
	}
	element := part.child(part.Key, nil)
	if part.Schema != nil {
		element.Schema = part.Schema.Items
	}
	for _, item := range syntax.Elements(resolved) {
		f.walk(&element, item)
	}
}
