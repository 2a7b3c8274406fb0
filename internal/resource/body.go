package resource

import (
	"cmp"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
)

// walkKey identifies a visit, so that a constant with many users, or a YAML alias, is walked once.
type walkKey struct {
	value  any
	loader *send
	schema *index.Schema
	key    string
	kind   *index.Kind

	checked, unsure, translated, patch bool
}

func (f *finder) once(key walkKey) bool {
	seen := f.walked[key]
	f.walked[key] = true
	return !seen
}

// rootOf makes the top of an untyped body.
func (f *finder) rootOf(r *Resource) *Part {
	root := &Part{Resource: r, Fields: r.Body, Untyped: true, Unsure: r.NeedsEvidence() || r.Transformed()}
	if pair, ok := r.Pair(); ok {
		root.Kind = f.Index.Lookup(pair)
	}
	if root.Kind != nil {
		root.Schema = root.Kind.Schema()
		root.Checked = root.Kind.BuiltIn() || !f.Index.Pending()
	}
	if root.Schema == nil && !r.Loose {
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
	for i := range owner.Fields.All {
		field := &owner.Fields.All[i]
		name := owner.FieldName(field.Key)
		schema := owner.Schema.Field(name)
		if !owner.Untyped && !owner.mayLeadToReference(schema, field.Value) {
			continue
		}
		part := owner.child(name, schema)
		part.KeyNode, part.Entry = field.KeyNode, field.Entry
		if owner.Parent == nil && owner.Untyped && name == "metadata" {
			part.Translated = owner.Translated || owner.Parameters
		}
		f.walk(&part, field.Value)
	}
}

// mayLeadToReference reports whether a field of a typed body is worth going into, since only its references matter.
func (p *Part) mayLeadToReference(schema *index.Schema, value eval.View) bool {
	hasFields := schema != nil && schema.Element().Fields != nil
	return (hasFields || p.isCustom()) && mayRefer(value)
}

func (p *Part) isCustom() bool { return p.Kind != nil && !p.Kind.BuiltIn() }

func (p *Part) child(key string, schema *index.Schema) Part {
	return Part{
		Parent: p, Key: key, Schema: schema, Resource: p.Resource, Kind: p.Kind,
		Untyped: p.Untyped, Checked: p.Checked, Unsure: p.Unsure, Translated: p.Translated,
	}
}

// walk follows a value down, in each of its arms.
func (f *finder) walk(like *Part, value eval.View) {
	for arm := range value.Arms() {
		if like.Sends(arm) {
			part := *like
			part.Value, part.Unsure = arm, part.Unsure || arm.Unsure()
			f.walkArm(&part)
		}
	}
}

func (f *finder) walkArm(part *Part) {
	value := part.Value
	if input, ok := value.Label().(*target); ok {
		f.enterInput(part, input)
	}
	if part.Untyped && part.Schema != nil && part.Kind != nil && value.At() != nil {
		f.Parts = append(f.Parts, part)
	}
	if value.Kind() != eval.Object && value.Kind() != eval.List || !f.isNew(part) {
		return
	}
	if value.Kind() == eval.Object {
		part.Fields = value.Fields()
		f.reference(part)
		f.walkFields(part)
		return
	}
	element := part.child(part.Key, nil)
	if element.isElement = true; part.Schema != nil {
		element.Schema = part.Schema.Items
	}
	items, _ := value.Items()
	for _, item := range items {
		f.walk(&element, item)
	}
}

// enterInput makes a part typed, since it is a call of an input class.
func (f *finder) enterInput(part *Part, input *target) {
	f.claimed[part.Value.Literal()] = true
	if class, ok := choose(f.Index, input.classes); ok && (part.Untyped || part.Schema == nil) {
		part.Schema = f.Index.InputType(class.Module, class.TypeName())
	}
	part.Untyped, part.Checked, part.Translated = false, false, true
}

// isNew reports whether a part has not been walked in the same way before.
func (f *finder) isNew(part *Part) bool {
	// What is written in place is reached no more often than the object around it.
	if entry := part.Entry; entry != nil && entry.Value == part.Value.At() && entry.Value == part.Value.Literal() &&
		entry.Parent == part.Parent.Fields.Object {
		return true
	}
	key := walkKey{part.Value.Identity(), nil, part.Schema, part.Key, part.Kind, part.Checked, part.Unsure, part.Translated, false}
	key.patch = part.Resource != nil && part.Resource.Patch
	return f.once(key)
}
