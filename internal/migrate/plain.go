package migrate

import (
	"slices"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
)

// This file tells the fields and objects that mean the same in every run.

// isPlain reports whether an object, and those on a path below it, are written one in the other with no condition and no
// spread. Only then does an edit between them mean the same in every run, and for every user of the code.
func isPlain(o object, path []string) bool {
	isForeign := func(field eval.Field) bool {
		return field.Entry == nil || field.Entry.Parent != o.Object || field.Value.Conditional()
	}
	isNoEntry := func(item *syntax.Node) bool { return !item.Is(syntax.Entry) }
	if !o.exists() || o.Open {
		return false
	}
	if slices.ContainsFunc(o.All, isForeign) || slices.ContainsFunc(o.Object.Items, isNoEntry) {
		return false
	}
	if len(path) == 0 || !o.Get(path[0]).Exists() {
		return true
	}
	field := o.Get(path[0])
	return isInPlace(field) && isPlain(o.open(path[0], field.Value), path[1:])
}

func isPlainBetween(top object, from, to []string) bool {
	return isPlain(top, parentOf(from)) && isPlain(top, parentOf(to))
}

func parentOf(path []string) []string { return path[:len(path)-1] }

// isInPlace reports whether a field's value is a literal in its entry, and so the same in every run.
func isInPlace(field eval.Field) bool {
	return field.Entry.Is(syntax.Entry) && field.Entry.Value == field.Value.Literal() && !field.Entry.Value.Is(syntax.Join)
}

func isSet(field eval.Field) bool { return field.Exists() && field.Value.Kind() != eval.Null }

// mayBe is true of any field if no value is asked for, and of one whose value is not known.
func mayBe(field eval.Field, wanted string) bool {
	written := field.Value.Only().Written()
	return wanted == "" || written == "" || written == wanted
}
