package eval

import (
	"cmp"
	"regexp"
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
	// premature is the expression that wrote a box into the text, and not its content.
	premature    *syntax.Node
	isSerialized bool
}

func (m *Machine) evalJoin(node *syntax.Node) Value {
	parts := make([]Value, len(node.Items))
	for i, part := range node.Items {
		if part.Is(syntax.String) {
			parts[i] = scalar(Text, part.Text, part)
		} else {
			parts[i] = m.eval(part)
		}
		if node.Has(syntax.Lifted) {
			parts[i] = m.Unbox(parts[i])
		}
	}
	var joined Value
	if node.Has(syntax.Sum) && len(parts) == 2 {
		joined = m.each(parts[0], func(left Value) Value {
			return m.each(parts[1], func(right Value) Value { return m.sum(node, left, right) })
		})
	} else {
		joined = m.Concatenate(node, parts...)
	}
	joined = m.madeFrom(joined, &template{host: node, parts: parts})
	if node.Has(syntax.Lifted) {
		return m.Box(joined, node)
	}
	return joined
}

func (m *Machine) madeFrom(result Value, origin *template) Value {
	return m.each(result, func(v Value) Value {
		if at := prematureIn(v); at != nil {
			v.ref = &template{host: origin.host, parts: origin.parts, premature: at}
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
		result.ref, m.trace.HasPremature = &template{host: sofar.literal, premature: premature}, true
	}
	return result
}

func templateOf(v Value) *template { return cmp.Or(as[template](v), &template{host: v.literal}) }

func (m *Machine) sum(node *syntax.Node, left, right Value) Value {
	a, isLeftWhole := left.integer()
	b, isRightWhole := right.integer()
	switch {
	case isLeftWhole && isRightWhole:
		return integer(a+b, node)
	case left.kind == Text || right.kind == Text:
		return m.Concatenate(node, left, right)
	case (left.kind == List || right.kind == List) && !m.semantics.SumsConvert:
		return m.newList(node, slices.Concat(m.items(left), m.items(right))).asTupleIf(left.isTuple() || right.isTuple())
	}
	return m.calculate(node, left, right)
}

// Concatenate writes values into one text.
func (m *Machine) Concatenate(node *syntax.Node, parts ...Value) Value {
	result := scalar(Text, "", node)
	for _, part := range parts {
		isFallback := isUnknownOrEmpty(part)
		result = m.each(result, func(sofar Value) Value {
			return m.each(part, func(part Value) Value {
				written, known := m.written(part)
				return m.derive(sofar, part, sofar.text+written, known && !isFallback)
			})
		})
	}
	return result
}

// isUnknownOrEmpty tells an empty default, which is there to satisfy a type and says nothing of what is meant.
func isUnknownOrEmpty(v Value) bool {
	if v.kind != OneOf {
		return false
	}
	isUnknown := func(one arm) bool { return one.value.kind == Unknown }
	hasText := func(one arm) bool { return !isUnknown(one) && (!one.value.isKnownText() || one.value.text != "") }
	return slices.ContainsFunc(v.arms(), isUnknown) && !slices.ContainsFunc(v.arms(), hasText)
}

// derive makes a text from one that is being built and a further input. If the user chose that elsewhere,
// then that is where the result is chosen too.
func (m *Machine) derive(sofar, input Value, text string, known bool) Value {
	m.Look(input)
	if sofar.text = text; !known || sofar.partial || len(text) > maxTextLength {
		return m.unknownText(sofar, input)
	}
	if input.pinned && !sofar.pinned && input.at != nil {
		sofar.at, sofar.pinned, sofar.derived = input.at, true, true
	}
	return sofar
}

// written is a value as it is written into a text.
func (m *Machine) written(v Value) (string, bool) {
	if member := as[enumMember](v); member != nil && !member.showsValue {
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

// transform is a text that a function makes of the known texts in a call.
func (m *Machine) transform(call *Call, count int, apply func(texts []string) (string, bool)) Value {
	return m.withScalars(call, count, func(args []Value) Value {
		result, texts := scalar(Text, "", call.Node), make([]string, len(args))
		for i, arg := range args {
			texts[i], result = arg.text, m.derive(result, arg, "", arg.isKnownText())
		}
		text, known := apply(texts)
		return m.derive(result, Value{}, text, known && len(args) == count)
	})
}

// withScalars applies a function to each combination of the arms of a call's arguments, if it has just so many.
func (m *Machine) withScalars(call *Call, count int, apply func([]Value) Value) Value {
	if len(call.Args) != count || call.More || call.Keywords.kind == Object {
		return m.resultOf(call.Node, call.Inputs()...)
	}
	var combine func(chosen []Value) Value
	combine = func(chosen []Value) Value {
		if len(chosen) == count {
			return apply(chosen)
		}
		return m.each(call.Args[len(chosen)], func(v Value) Value { return combine(append(slices.Clip(chosen), v)) })
	}
	return combine(nil)
}

// tidy changes only a text's white space, so that it is still the literal that it was written as.
func (m *Machine) tidy(call *Call, isTrim bool) Value {
	return m.each(call.Arg(0), func(v Value) Value {
		if v.kind != Text || len(call.Args) > 1 {
			return m.resultOf(call.Node, call.Inputs()...)
		}
		trimmed := strings.TrimSpace(v.text)
		if isUnchanged := trimmed == v.text && !strings.Contains(v.text, "\n"); !isUnchanged {
			v.ref, v.text, v.partial, v.derived = templateOf(v), trimmed, v.partial || !isTrim, true
		}
		return v
	})
}

var (
	braceField   = regexp.MustCompile(`\{\{|\}\}|\{[^{}]*\}`)
	percentField = regexp.MustCompile(`%.?`)
)

// fill replaces the fields of a format string with the values that a function finds for them.
func (m *Machine) fill(node *syntax.Node, format Value, fields *regexp.Regexp, find func(field string) Value) Value {
	if format.kind != Text {
		return m.suspect(node)
	}
	var parts []Value
	piece := func(text string) {
		part := format
		part.text, part.at, part.pinned = text, nil, false
		parts = append(parts, part)
	}
	done := 0
	for _, match := range fields.FindAllStringIndex(format.text, -1) {
		piece(format.text[done:match[0]])
		if written := format.text[match[0]:match[1]]; len(written) == 2 && written[0] == written[1] {
			piece(written[:1])
		} else {
			parts = append(parts, find(written))
		}
		done = match[1]
	}
	piece(format.text[done:])
	return m.madeFrom(m.Concatenate(node, parts...), templateOf(format))
}

// Format fills the plain fields of a format string: {}, {0} and {name}. The string is the call's first argument.
func (m *Machine) Format(call *Call) Value {
	return m.each(call.Arg(0), func(format Value) Value {
		next := 0
		return m.fill(call.Node, format, braceField, func(field string) Value {
			name := strings.Trim(field, "{}")
			if position, err := strconv.Atoi(name); err == nil && position >= 0 {
				return call.Arg(position + 1)
			}
			if name == "" {
				next++
				return call.Arg(next)
			}
			if keywords := as[object](call.Keywords); keywords != nil {
				value, _ := m.lookup(keywords, name)
				return value
			}
			return Value{}
		})
	})
}

func (m *Machine) formatPercent(node *syntax.Node, format, operand Value) Value {
	values, next := []Value{operand}, 0
	if operand.kind == List || operand.kind == OneOf {
		values, _ = m.exact(operand)
	}
	m.Look(operand)
	return m.fill(node, format, percentField, func(field string) Value {
		next++
		if next > len(values) || field != "%s" && (field != "%d" || values[next-1].kind != Number) {
			return Value{}
		}
		return values[next-1]
	})
}

func (m *Machine) joinItems(node *syntax.Node, separator, items Value) Value {
	return m.each(items, func(items Value) Value {
		values, known := m.exact(items)
		if !known {
			return m.Concatenate(node, separator, items)
		}
		var parts []Value
		for i, value := range values {
			if i > 0 {
				parts = append(parts, separator)
			}
			parts = append(parts, value)
		}
		return m.Concatenate(node, parts...)
	})
}

func (m *Machine) split(call *Call) Value {
	return m.withScalars(call, 2, func(args []Value) Value {
		whole, separator := args[0], args[1]
		if !whole.isKnownText() || !separator.isKnownText() || separator.text == "" {
			return m.resultOf(call.Node, args...)
		}
		var parts []Value
		for part := range strings.SplitSeq(whole.text, separator.text) {
			value := m.derive(scalar(Text, "", call.Node), whole, part, true)
			value.derived = true
			parts = append(parts, value)
		}
		return m.NewList(call.Node, parts...)
	})
}

func (m *Machine) testText(call *Call, test func(text, part string) bool) Value {
	return m.withScalars(call, 2, func(args []Value) Value {
		result := m.resultOf(call.Node, args...)
		if args[0].isKnownText() && args[1].isKnownText() {
			return m.boolean(condOf(test(args[0].text, args[1].text)), call.Node)
		}
		return result
	})
}
