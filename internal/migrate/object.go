package migrate

import (
	"slices"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/stack"
	"pulumi-k8s-ls/internal/syntax"
)

// object is an object in the body. Its zero Fields stand for one that is absent.
type object struct {
	eval.Fields
	*rewrite
	// typed means that the SDK translates its keys.
	typed bool
	path  stack.Path
	// isWhole means that not even a patch leaves any of its fields as they are.
	isWhole bool
	// hasFixedClass means that an input class makes it which does not move with the resource, and so takes no new keys.
	hasFixedClass bool
}

func (o object) exists() bool { return o.Object != nil }

// fieldOf finds a field in any object of the body, as the SDK spells it.
func (o object) fieldOf(fields eval.Fields, key string) eval.Field {
	if o.typed {
		return fields.Get(key, spelling.SnakeCase(key))
	}
	return fields.Get(key)
}

// consult finds a field. It also removes one that is null, and notes one that is not sure, which Get does not.
func (o object) consult(key string) eval.Field {
	field := o.fieldOf(o.Fields, key)
	// A null is the same as none, and the new version's input class may not take it.
	if field.Entry != nil && field.Entry.Value.Is(syntax.Null) {
		if o.editor.Editable(field.Entry) {
			o.remove(field)
		}
		return eval.Field{}
	}
	if o.mayDiffer(field) || o.mayPassOver(key, field.Entry) {
		o.unseen()
	}
	return field
}

// mayDiffer reports whether a run may send something other than a field, or than its absence.
func (o object) mayDiffer(field eval.Field) bool {
	if !field.Exists() {
		return o.Open
	}
	return field.Value.Conditional() || field.Unsure && !o.Unsure
}

// isUpToCaller reports whether an entry's value is chosen elsewhere, so that another call may give it another.
func isUpToCaller(entry *syntax.Node, value eval.View) bool {
	return value.Passed() && !entry.Holds(value.At())
}

func (o object) has(key string) bool { return o.consult(key).Exists() }

// lacks reports whether a key is surely absent from a whole object.
func (o object) lacks(key string) bool {
	return o.exists() && !o.has(key) && !o.Open && !o.isPartial()
}

func (o object) isPartial() bool { return o.resource().Patch && !o.isWhole }

func (o object) pathTo(key string) stack.Path { return append(slices.Clip(o.path), key) }

// open looks into the value under a key, or one of its elements.
func (o object) open(key string, value eval.View) object {
	inner := object{Fields: value.Fields(), rewrite: o.rewrite, typed: o.typed, path: o.pathTo(key)}
	if module := resource.InputModule(value); module != "" {
		inner.hasFixedClass = o.class() == nil || module != o.From.Module
	}
	o.opened = append(o.opened, inner)
	o.doubtIf(inner.Unsure, mayBeChanged)
	if !inner.exists() {
		o.unseen()
	}
	return inner
}

// child finds the object at a path.
func (o object) child(path ...string) object {
	for _, key := range path {
		field := o.consult(key)
		if !field.Exists() {
			return object{rewrite: o.rewrite}
		}
		o = o.open(key, field.Value)
	}
	return o
}

// each lists the objects of a list.
func (o object) each(key string) []object {
	var objects []object
	for list := range o.consult(key).Value.Arms() {
		items, whole := list.Items()
		isInSight := whole || list.Kind() == eval.Null || repeatsOneLiteral(list)
		o.doubtIf(list.Escaped(), mayBeChanged)
		if !isInSight && !list.Escaped() || o.passedOver(list.Literal(), false) != nil {
			o.unseen()
		}
		for _, item := range items {
			objects = append(objects, o.arms(key, item)...)
		}
	}
	return objects
}

// repeatsOneLiteral reports whether a list is made by a comprehension or a map, whose items are all written in one place.
func repeatsOneLiteral(list eval.View) bool {
	return list.Kind() == eval.List && (list.Literal().Is(syntax.Each) || list.Literal().Callee() == "map")
}

// arms lists the objects that a value may be.
func (o object) arms(key string, value eval.View) []object {
	var objects []object
	for arm := range value.Arms() {
		if arm.Kind() != eval.Null {
			objects = append(objects, o.open(key, arm))
		}
	}
	return objects
}
