package eval

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// rewrites are the operations after which a text is still mostly what it was.
var rewrites = []lang.Operation{lang.ReplaceFirst, lang.ReplaceAll, lang.Format, lang.Trim, lang.Tidy}

func (m *Machine) performOnText(operation lang.Operation, call *Call) Value {
	if file := rewrittenBy(call); file != nil && slices.Contains(rewrites, operation) {
		result := m.resultOf(call.Node, call.Inputs()...)
		result.Symbol().madeFrom = file
		return result
	}
	if operation == lang.ReplaceAll && turnsSlashes(call) {
		return call.Arg(0)
	}
	switch operation {
	case lang.Upper:
		return m.transform(call, 1, func(texts []string) (string, bool) { return strings.ToUpper(texts[0]), isASCII(texts[0]) })
	case lang.Lower:
		return m.transform(call, 1, func(texts []string) (string, bool) { return strings.ToLower(texts[0]), isASCII(texts[0]) })
	case lang.ReplaceFirst:
		return m.replace(call, 1)
	case lang.ReplaceAll:
		return m.replace(call, -1)
	case lang.Trim, lang.Tidy:
		return m.tidy(call, operation == lang.Trim)
	case lang.Format:
		return m.Format(call)
	case lang.Join:
		return m.joinItems(call.Node, call.Arg(0), call.Arg(1))
	case lang.Split:
		return m.split(call)
	case lang.StartsWith:
		return m.testText(call, strings.HasPrefix)
	}
	if result, isFollowed := m.testEnding(call); isFollowed {
		return result
	}
	return m.testText(call, strings.HasSuffix)
}

// isASCII tells the texts whose case every language changes alike.
func isASCII(text string) bool { return utf8.RuneCountInString(text) == len(text) }

// mayBeSpace reports whether any language trims a character.
func mayBeSpace(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }

// replace replaces so many matches, or all if the count is negative.
func (m *Machine) replace(call *Call, count int) Value {
	replaced := m.transform(call, 3, func(texts []string) (string, bool) {
		whole, old, replacement := texts[0], texts[1], texts[2]
		mayNameMatch := strings.Contains(replacement, "$")
		if old == "" || mayNameMatch || len(whole) > maxTextLength {
			return "", false
		}
		return strings.Replace(whole, old, replacement, count), true
	})
	return m.reworkedFrom(replaced, call.Node, call.Arg(0))
}

// reworkedFrom notes where a text comes from, if it may be a document.
func (m *Machine) reworkedFrom(result Value, node *syntax.Node, source Value) Value {
	origin := &template{host: node, reworked: []Value{source}}
	return m.each(result, func(v Value) Value {
		if v.kind == Text && v.ref == nil && v.mayBeDocument() {
			v.ref = origin
		}
		return v
	})
}

// transform is a text that a function makes of the known texts in a call.
func (m *Machine) transform(call *Call, count int, apply func(texts []string) (string, bool)) Value {
	if isListedName(call.Arg(0)) {
		return m.resultOf(call.Node, call.Inputs()...) // a test of it picks among the files
	}
	return m.withScalars(call, count, func(args []Value) Value {
		result := scalar(Text, "", call.Node)
		texts := make([]string, len(args))
		for i, arg := range args {
			texts[i] = arg.text
			result = m.derive(result, arg, "", arg.isKnownText())
		}
		text, known := apply(texts)
		return m.derive(result, Value{}, text, known)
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
		if origin := as[template](v); origin != nil {
			tidied := *origin
			tidied.isTidied = true
			v.ref = &tidied
		}
		trimmed := strings.TrimFunc(v.text, mayBeSpace)
		if isUnchanged := trimmed == v.text && !strings.Contains(v.text, "\n"); !isUnchanged {
			v.partial = v.partial || !isTrim || trimmed != strings.Trim(v.text, " \t\r\n")
			v.ref = templateOf(v)
			v.text = trimmed
			v.derived = true
		}
		return v
	})
}

func (m *Machine) joinItems(node *syntax.Node, separator, items Value) Value {
	return m.each(items, func(items Value) Value {
		values, known := m.exact(items)
		if !known {
			return m.reworkedFrom(m.join(node, separator, items, Value{}), node, items)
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

// testText holds a text against another, or against each of a tuple.
func (m *Machine) testText(call *Call, test func(text, part string) bool) Value {
	return m.withScalars(call, 2, func(args []Value) Value {
		result := m.resultOf(call.Node, args...)
		parts, isKnown := args[1:], args[0].isKnownText()
		if args[1].isTuple() && isKnown {
			parts, isKnown = m.exact(args[1])
		}
		if !isKnown || slices.ContainsFunc(parts, func(part Value) bool { return !part.isKnownText() }) {
			return result
		}
		holds := slices.ContainsFunc(parts, func(part Value) bool { return test(args[0].text, part.text) })
		if holds {
			m.noteStandIn(args[0])
		}
		return m.boolean(condOf(holds), call.Node)
	})
}
