package eval

import (
	"slices"
	"strconv"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
)

// This file shows what a text was made from.

// Template is the literal that a text is, or was filled in or tidied from, with what is known of its holes.
func (v View) Template() (host *syntax.Node, hole func(*syntax.Node) (text string, isKnown, isConstant bool)) {
	if v.value.kind != Text {
		return nil, nil
	}
	origin := templateOf(v.value)
	parts := map[*syntax.Node]Value{}
	origin.gatherParts(parts)
	return origin.host, func(node *syntax.Node) (string, bool, bool) {
		text, isKnown := pasted(parts[node])
		return text, isKnown, namesConstant(node, parts[node])
	}
}

// gatherParts notes the value of each part, at any depth.
func (t *template) gatherParts(parts map[*syntax.Node]Value) {
	for i, part := range t.parts {
		if inner := as[template](part); inner != nil && inner.host == t.host.Items[i] {
			inner.gatherParts(parts)
		}
		parts[t.host.Items[i]] = part
	}
}

// pasted is the text of a part that is known, and a line break for any other that may have one.
func pasted(part Value) (text string, isKnown bool) {
	if part.isKnownText() {
		return part.text, true
	}
	if whole, isWhole := part.integer(); isWhole && as[enumMember](part) == nil {
		return strconv.Itoa(whole), true
	}
	return "\n", mayHaveLines(part)
}

// namesConstant reports whether a part is read once, and comes from a plain literal through names alone.
func namesConstant(node *syntax.Node, part Value) bool {
	for s := part.trail; s != nil; s = s.earlier {
		if !s.reader.Is(syntax.Name) {
			return false
		}
	}
	isPlain := part.literal.IsOneOf(syntax.String, syntax.Number)
	return isPlain && node.Is(syntax.Name) && !node.MayRepeat()
}

func mayHaveLines(v Value) bool {
	hasLines := func(part Value) bool { return part.kind == Text && strings.Contains(part.text, "\n") }
	return slices.ContainsFunc(v.arms(), func(one arm) bool {
		origin := as[template](one.value)
		return hasLines(one.value) || origin != nil && slices.ContainsFunc(origin.parts, hasLines)
	})
}

// Pieces lists the values that a text was joined from. It is nil for any other value.
func (v View) Pieces() []View {
	if origin := as[template](v.value); origin != nil {
		return v.innerAll(origin.pieces)
	}
	return nil
}

func (v View) innerAll(values []Value) (views []View) {
	for _, value := range values {
		views = append(views, v.inner(value, always, false))
	}
	return views
}

// AsPiece is the text that a value adds to another, if that is known.
func (v View) AsPiece() (string, bool) {
	if member := as[enumMember](v.value); member != nil && !member.showsValue() {
		return "", false
	}
	if whole, isWhole := v.value.integer(); isWhole {
		return strconv.Itoa(whole), true
	}
	return v.Text()
}

// Premature is the expression that wrote a box into a text, where its content was meant. It is nil if none did.
func (v View) Premature() *syntax.Node { return prematureIn(v.value) }

// IsSerialized reports whether a text is some data, written out as JSON or the like.
func (v View) IsSerialized() bool {
	origin := as[template](v.value)
	return origin != nil && origin.isSerialized
}

// Serialized is the plain object that a text spells out, as it was then. It is absent for any other text.
func (v View) Serialized() View {
	origin := as[template](v.value)
	if origin == nil || !origin.isWhole || origin.data.kind != Object {
		return View{}
	}
	if !isPlainData(origin.data, func(leaf Value) bool { return leaf.isScalar() || leaf.kind == Unknown }) {
		return View{}
	}
	v.moment = &moment{v.moment.trace, origin.at, v.moment.guard}
	return v.inner(origin.data, always, false)
}

// Ingredients lists the values that a text was joined, filled in or written out from.
func (v View) Ingredients() []View {
	switch origin := as[template](v.value); {
	case origin == nil:
		return nil
	case origin.data.ref != nil:
		return v.innerAll([]Value{origin.data})
	case origin.pieces == nil:
		return v.innerAll(origin.parts)
	}
	return v.Pieces()
}

// Sources lists the values that went into a text or a list, by whatever means, and those that a call out of sight was given.
func (v View) Sources() []View {
	if symbol := v.Symbol(); symbol != nil {
		root, _ := symbol.Root()
		return v.innerAll(slices.Concat(root.inputs, root.aliases))
	}
	if origin := as[template](v.value); origin != nil && origin.reworked != nil {
		return v.innerAll(origin.reworked)
	}
	items, _ := v.Items()
	return append(items, v.Ingredients()...)
}
