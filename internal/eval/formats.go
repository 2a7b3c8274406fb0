package eval

import (
	"regexp"
	"strconv"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
)

// This file fills in format strings.

var (
	braceField      = regexp.MustCompile(`\{\{|\}\}|\{([^{}]|\{[^{}]*\})*\}`)
	unnumberedField = regexp.MustCompile(`\{[!:.[}]`)
	percentField    = regexp.MustCompile(`%(\([^)]*\))?[-+ #*.\d]*[hlL]?.?`)
)

// fill replaces the fields of a format string with the values that a function finds for them.
func (m *Machine) fill(node *syntax.Node, format Value, fields *regexp.Regexp, find func(field string) Value) Value {
	if format.kind != Text {
		return m.suspect(node)
	}
	var parts []Value
	piece := func(text string) {
		part := format
		part.text = text
		part.at, part.pinned = nil, false
		if !format.partial {
			part.ref = nil // what the whole was joined from is not in each of these
		}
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
	origin := *templateOf(format)
	origin.pieces = parts
	if format.partial { // its fields are not seen
		origin.pieces = nil
	}
	return m.madeFrom(m.join(node, parts...), &origin)
}

// Format fills the plain fields of a format string: {}, {0} and {name}. The string is the call's first argument.
func (m *Machine) Format(call *Call) Value {
	return m.each(call.Arg(0), func(format Value) Value {
		next := 0
		return m.fill(call.Node, format, braceField, func(field string) Value {
			if strings.ContainsAny(field, "!:.[") { // it is reworded, and it and the fields within it may each take an argument
				next += len(unnumberedField.FindAllString(field, -1))
				return Value{}
			}
			name := strings.Trim(field, "{}")
			if position, err := strconv.Atoi(name); err == nil && position >= 0 {
				return call.Arg(min(position, len(call.Args)) + 1)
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
	values := []Value{operand}
	if operand.isTuple() || operand.kind == OneOf {
		values, _ = m.exact(operand)
	}
	m.Look(operand)
	filled := m.fill(node, format, percentField, func(field string) Value {
		if name, isNamed := strings.CutSuffix(field, ")s"); isNamed {
			return m.Entry(operand, strings.TrimPrefix(name, "%("))
		}
		if takesSeveral := strings.Contains(field, "*"); takesSeveral {
			values = nil
		}
		if len(values) == 0 {
			return Value{}
		}
		value := values[0]
		values = values[1:]
		if field == "%s" || field == "%d" && value.kind == Number {
			return value
		}
		return Value{}
	})
	if origin := as[template](filled); origin != nil && origin.premature == node {
		origin.data = operand
	}
	return filled
}
