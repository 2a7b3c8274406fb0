package eval

import (
	"slices"
	"strconv"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
)

// This file shows what a text was made from.

// Template is the literal that a text is, or was filled in or tidied from, with what is known of its holes.
func (v View) Template() (host *syntax.Node, hole func(*syntax.Node) (string, bool)) {
	if v.value.kind != Text {
		return nil, nil
	}
	origin := templateOf(v.value)
	holes := map[*syntax.Node]string{}
	origin.gatherKnown(holes)
	return origin.host, func(node *syntax.Node) (string, bool) {
		text, known := holes[node]
		return text, known
	}
}

// gatherKnown notes the text of each part that is known, at any depth, and a line break for any other that may have one.
func (t *template) gatherKnown(texts map[*syntax.Node]string) {
	for i, part := range t.parts {
		if inner := as[template](part); inner != nil && inner.host == t.host.Items[i] {
			inner.gatherKnown(texts)
		}
		if part.isKnownText() {
			texts[t.host.Items[i]] = part.text
		} else if whole, isWhole := part.integer(); isWhole && as[enumMember](part) == nil {
			texts[t.host.Items[i]] = strconv.Itoa(whole)
		} else if mayHaveLines(part) {
			texts[t.host.Items[i]] = "\n"
		}
	}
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
	origin := as[template](v.value)
	if origin == nil {
		return nil
	}
	var pieces []View
	for _, part := range origin.parts {
		pieces = append(pieces, v.inner(part, always, false))
	}
	return pieces
}

// Premature is the expression that wrote a box into a text, where its content was meant. It is nil if none did.
func (v View) Premature() *syntax.Node { return prematureIn(v.value) }

// IsSerialized reports whether a text is some data, written out as JSON or the like.
func (v View) IsSerialized() bool {
	origin := as[template](v.value)
	return origin != nil && origin.isSerialized
}

// Ingredients lists the values that a text was joined or written out from.
func (v View) Ingredients() []View {
	if origin := as[template](v.value); origin != nil && origin.data.ref != nil {
		return []View{v.inner(origin.data, always, false)}
	}
	return v.Pieces()
}
