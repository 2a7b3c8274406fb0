package eval

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
)

// maxTextLength bounds a text that is put together from others.
const maxTextLength = 4096

// template says which literal a text is, or was filled in or tidied from.
type template struct {
	host *syntax.Node
	// parts holds the value of each of a Join's items.
	parts []Value
	// pieces are the values that a text was joined from, with nothing added.
	pieces []Value
	// reworked holds what it was made from in some other way, as by a replacement.
	reworked []Value
	// isTidied means that white space in the pieces may be gone.
	isTidied bool
	// premature is the expression that wrote a box into the text, and not its content.
	premature    *syntax.Node
	isSerialized bool
	// data is what such a text was written from, at a time. With isWhole, no function has had a say in that.
	data    Value
	at      clock
	isWhole bool
}

func (m *Machine) evalJoin(node *syntax.Node) Value {
	parts := make([]Value, len(node.Items))
	for i, part := range node.Items {
		if part.Is(syntax.String) {
			parts[i] = scalar(Text, part.Text, part)
		} else {
			parts[i] = m.eval(part)
		}
		if node.Has(syntax.Deferred) {
			parts[i] = m.Unbox(parts[i])
		}
	}
	var joined Value
	if node.Has(syntax.Sum) && len(parts) == 2 {
		joined = m.each(parts[0], func(left Value) Value {
			return m.each(parts[1], func(right Value) Value { return m.sum(node, left, right) })
		})
	} else {
		joined = m.join(node, parts...)
	}
	joined = m.madeFrom(joined, &template{host: node, parts: parts, pieces: parts})
	if joined.isKnownText() {
		m.trace.templates = append(m.trace.templates, node)
	}
	if node.Has(syntax.Deferred) {
		return m.Box(joined, node)
	}
	return joined
}

func (m *Machine) madeFrom(result Value, origin *template) Value {
	return m.each(result, func(v Value) Value {
		if at := prematureIn(v); at != nil {
			v.ref = &template{host: origin.host, parts: origin.parts, premature: at, data: origin.data}
		} else if v.kind == Text {
			v.ref = origin
		}
		return v
	})
}

func prematureIn(v Value) *syntax.Node {
	if origin := as[template](v); origin != nil {
		return origin.premature
	}
	if symbol := v.Symbol(); symbol != nil {
		return symbol.premature
	}
	return nil
}

// unknownText is what a text that is being built becomes with an input that is not known.
func (m *Machine) unknownText(sofar, input Value) Value {
	result := Value{kind: Text, partial: true, literal: sofar.literal, at: sofar.literal}
	premature := cmp.Or(prematureIn(sofar), prematureIn(input))
	if premature == nil && input.kind == Boxed {
		premature = sofar.literal
	}
	if premature != nil {
		result.ref = &template{host: sofar.literal, premature: premature}
		m.trace.HasPremature = true
	}
	return result
}

func templateOf(v Value) *template { return cmp.Or(as[template](v), &template{host: v.literal}) }

func (v Value) hasPieces() bool {
	origin := as[template](v)
	return origin != nil && origin.pieces != nil
}

// isSurelyFilled reports whether a text that is not known is surely not empty.
func (v Value) isSurelyFilled() bool {
	origin := as[template](v)
	isWritten := func(piece Value) bool { return piece.isKnownText() && strings.TrimSpace(piece.text) != "" }
	if origin == nil || origin.isTidied {
		return false
	}
	return origin.premature != nil || slices.ContainsFunc(origin.pieces, isWritten)
}

func (v Value) mayBeDocument() bool { return v.partial || strings.Contains(v.text, "\n") }

// Concatenate writes values into one text.
func (m *Machine) Concatenate(node *syntax.Node, parts ...Value) Value {
	return m.joinedFrom(m.join(node, parts...), node, parts...)
}

// joinedFrom gives the same pieces to every arm of a text that is not known, so that these stay one.
func (m *Machine) joinedFrom(result Value, node *syntax.Node, pieces ...Value) Value {
	origin := &template{host: node, pieces: pieces}
	return m.each(result, func(joined Value) Value {
		lacksOrigin := joined.kind == Text && joined.ref == nil
		if lacksOrigin && (joined.mayBeDocument() || joined.derived) {
			joined.ref = origin
		}
		return joined
	})
}

// join is Concatenate for a text that does not keep its pieces.
func (m *Machine) join(node *syntax.Node, parts ...Value) Value {
	result := scalar(Text, "", node)
	for _, part := range parts {
		mayBeUnknown := slices.ContainsFunc(part.arms(), func(one arm) bool { return one.value.kind == Unknown })
		result = m.each(result, func(sofar Value) Value {
			return m.each(part, func(part Value) Value {
				written, known := m.written(part)
				// An empty default is there to satisfy a type, and one that is not seen to be used is only judged by itself.
				isFallback := mayBeUnknown && (written == "" || m.unusedDefaults[part.literal])
				return m.derive(sofar, part, sofar.text+written, known && !isFallback)
			})
		})
	}
	return result
}

// derive makes a text from one that is being built and a further input. If the user chose that elsewhere,
// then that is where the result is chosen too.
func (m *Machine) derive(sofar, input Value, text string, known bool) Value {
	m.Look(input)
	if !known || sofar.partial || len(text) > maxTextLength {
		return m.unknownText(sofar, input)
	}
	sofar.text = text
	if input.pinned && !sofar.pinned && input.at != nil {
		sofar.at = input.at
		sofar.pinned, sofar.derived = true, true
	}
	return sofar
}

// written is a value as it is written into a text.
func (m *Machine) written(v Value) (string, bool) {
	if member := as[enumMember](v); member != nil && !member.showsValue() {
		return "", false
	}
	switch v.kind {
	case Text:
		return v.text, !v.partial
	case Number:
		whole, known := v.integer()
		return strconv.Itoa(whole), known
	case Bool:
		if v.text == "true" {
			return m.semantics.True, true
		}
		return m.semantics.False, true
	}
	return "", false
}
