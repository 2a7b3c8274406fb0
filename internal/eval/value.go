// Package eval works out the values of a program without running it. It knows nothing of Kubernetes or Pulumi:
// a Host is told of each call into code that is out of sight.
//
// Code runs under a guard, the condition on which it is reached. Both sides of a condition that is not known run,
// and leave values with one arm for each. Objects and lists keep their history, so a View can show one as it was.
package eval

import (
	"strconv"

	"pulumi-k8s-ls/internal/syntax"
)

// Kind says what a value is.
type Kind uint8

// The kinds.
const (
	Unknown Kind = iota
	Null
	Bool
	Number
	Text
	Object
	List
	Function
	// OneOf has several arms.
	OneOf
	// Boxed stands for a value that comes later.
	Boxed
	classKind
	moduleKind
)

// Value is a value in a run. The zero Value is one of which nothing is known.
type Value struct {
	kind Kind
	// partial marks a Text whose content is not known.
	partial bool
	// pinned means that at is where the user chose the value, so that later reads leave it there.
	pinned bool
	// derived means that at is only one of the things that the value was made from.
	derived bool
	text    string
	// ref is what the kind needs besides text: an *object, a *list, a *Symbol and so on.
	ref any
	// literal is the expression that made the value, and at is where a user would change it.
	literal, at *syntax.Node
	trail       *step
}

// step is a read through which a text came from one place to the next.
type step struct {
	from, reader *syntax.Node
	earlier      *step
}

const undefined = "undefined"

func scalar(kind Kind, text string, node *syntax.Node) Value {
	return Value{kind: kind, text: text, literal: node, at: node}
}

func reference(kind Kind, ref any, node *syntax.Node) Value {
	return Value{kind: kind, ref: ref, literal: node, at: node}
}

func integer(number int, node *syntax.Node) Value { return scalar(Number, strconv.Itoa(number), node) }

func as[T any](v Value) *T {
	typed, _ := v.ref.(*T)
	return typed
}

// Kind says what the value is.
func (v Value) Kind() Kind { return v.kind }

// Symbol is what stands for an unknown value, or nil.
func (v Value) Symbol() *Symbol { return as[Symbol](v) }

func (v Value) isScalar() bool { return v.kind >= Null && v.kind <= Text }

func (v Value) isData() bool {
	return v.isScalar() || v.kind == Object || v.kind == List || v.kind == OneOf
}

func (v Value) isKnownText() bool { return v.kind == Text && !v.partial }

func (v Value) isKnownScalar() bool { return v.isScalar() && !v.partial }

func (v Value) isUndefined() bool { return v.kind == Null && v.text == undefined }

func (v Value) pin() Value {
	v.pinned = true
	return v
}

func (v Value) integer() (int, bool) {
	if v.kind != Number {
		return 0, false
	}
	number, err := strconv.ParseInt(v.text, 0, 32)
	return int(number), err == nil
}

func (v Value) number() (float64, bool) {
	if whole, ok := v.integer(); ok || v.kind != Number {
		return float64(whole), ok
	}
	number, err := strconv.ParseFloat(v.text, 64)
	return number, err == nil
}

// inherit pins a part of a value that is pinned.
func inherit(part, whole Value) Value {
	part.pinned = part.pinned || whole.pinned
	return part
}

func undefinedAt(node *syntax.Node) Value { return scalar(Null, undefined, node) }
