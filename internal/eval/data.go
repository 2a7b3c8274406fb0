package eval

import (
	"regexp"
	"strings"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// document is what the nodes of a literal without code may stand for.
type document struct {
	anchors map[*syntax.Node]Value
	// arguments holds the texts that a caller has had pasted into it, by their holes.
	arguments map[hole]Value
}

// hole is the stretch of a statement at which something is pasted into a text.
type hole struct{ start, end int }

// Data shows a literal that holds no code, such as a YAML document, as if it stood where the view's value does.
func (v View) Data(literal *syntax.Node) View { return v.data(literal, nil) }

// Documents is Data for those in the view's own text.
func (v View) Documents(literals []*syntax.Node) []View {
	arguments := v.pastedArguments()
	views := make([]View, len(literals))
	for i, literal := range literals {
		views[i] = v.data(literal, arguments)
	}
	return views
}

func (v View) data(literal *syntax.Node, arguments map[hole]Value) View {
	m := newMachine()
	m.semantics = &lang.Semantics{}
	m.budget = maxStatementSteps + literal.Local.Span.Len()
	m.now = infinity / 2 // after all that the run has lost track of
	m.document = document{anchors: map[*syntax.Node]Value{}, arguments: arguments}
	v.value = m.eval(literal)
	v.moment = &moment{v.moment.trace, infinity, v.moment.guard}
	return v
}

// anchored is the value of a node that aliases stand for. They share it, so it is never expanded.
func (m *Machine) anchored(node *syntax.Node) Value {
	value, known := m.anchors[node]
	if !known {
		m.anchors[node] = m.suspect(node)
		value = m.eval(node)
		m.anchors[node] = value
	}
	return value
}

// typedScalar matches the texts whose type depends on the quotes around their hole.
var typedScalar = regexp.MustCompile(`^(?i:true|false|[-.\d]+)$`)

// pastedArguments leaves out an empty one, unless it may be at a cursor.
func (v View) pastedArguments() map[hole]Value {
	parts, arguments := map[*syntax.Node]Value{}, map[hole]Value{}
	templateOf(v.value).gatherParts(parts)
	for code, part := range parts {
		isPassed := part.pinned && part.at != nil && part.isKnownText()
		isFilled := part.text != "" || v.moment.trace.hasCursor
		if isPassed && isFilled && !typedScalar.MatchString(part.text) {
			arguments[hole{code.Local.Outer.Start, code.Local.Outer.End}] = part
		}
	}
	return arguments
}

// argumentAt is the argument that a scalar is all of. A finding then stands where that is chosen.
func (d *document) argumentAt(scalar *syntax.Node) (argument Value, isOne bool) {
	argument, isPasted := d.arguments[hole{scalar.Local.Inner.Start, scalar.Local.Inner.End}]
	isAsWritten := scalar.Is(syntax.String) && argument.text == scalar.Text
	isInQuotes := scalar.Local.Inner != scalar.Local.Span && !strings.ContainsAny(argument.text, "\"'\\\n")
	isBlank := argument.text == "" && scalar.Is(syntax.Other)
	return argument, isPasted && (isAsWritten || isInQuotes || isBlank)
}
