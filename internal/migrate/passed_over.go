package migrate

import (
	"slices"

	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
)

// This file finds the parts of a body that are written, and that no run sends with today's arguments and constants.
// A move cannot see their values, and they would keep the old shape.

// passedOver lists the objects in some code that a condition or an empty loop leaves out. It does not look into any object.
func (r *rewrite) passedOver(code *syntax.Node, isOptional bool) (objects []*syntax.Node) {
	switch {
	case !r.program.File.Holds(code):
		return nil
	case code.Is(syntax.Object) && len(code.Items) > 0:
		if isOptional && r.program.UsersOf(code.Place()) == nil {
			return []*syntax.Node{code}
		}
		return nil
	}
	choosers := []syntax.Kind{syntax.Choice, syntax.And, syntax.Or, syntax.Each, syntax.Function}
	code.EachChild(func(child *syntax.Node) {
		if !isInputOf(code, child) {
			objects = append(objects, r.passedOver(child, isOptional || slices.Contains(choosers, code.Kind))...)
		}
	})
	return objects
}

// isInputOf reports whether a part of some code is what that goes through or takes apart, and not what it gives.
func isInputOf(code, part *syntax.Node) bool {
	if code.IsOneOf(syntax.Each, syntax.Function, syntax.Assign) {
		return part != code.Value
	}
	isMap := code.Callee() == "map" || code.Callee() == "flatMap"
	return isMap && part == code.Head
}

// mayPassOver reports whether the code of an entry, or a spread beside it, has such an object for a key.
func (o object) mayPassOver(key string, entry *syntax.Node) bool {
	if entry.Is(syntax.Entry) && o.passedOver(entry.Value, false) != nil {
		return true
	}
	hasKey := func(object *syntax.Node) bool {
		return slices.ContainsFunc(object.Items, func(item *syntax.Node) bool { return spelling.SameLetters(item.Text, key) })
	}
	return o.Object.Is(syntax.Object) && slices.ContainsFunc(o.Object.Items, func(item *syntax.Node) bool {
		return item.Is(syntax.Spread) && slices.ContainsFunc(o.passedOver(item, false), hasKey)
	})
}
