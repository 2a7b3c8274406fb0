package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

// Call is a call with its arguments worked out.
type Call struct {
	Node *syntax.Node
	// Callee is what is called. For a method it is the member Method of Receiver.
	Callee   Value
	Receiver Value
	Method   string
	// Instance is the object whose base class is being constructed, in such a call.
	Instance Value
	Args     []Value
	// More means that any number of further arguments follow, which were not followed.
	More bool
	// Keywords is an Object, in a call that has any.
	Keywords Value
	Stack    *Stack
	// isBlind means that any keyword may be given too.
	isBlind bool
	// roomForKeywords is where the first would be written, in a call that has none.
	roomForKeywords *syntax.Node
}

// Arg is the argument at a position. It is null if there is none.
func (c *Call) Arg(position int) Value {
	switch {
	case position < len(c.Args):
		return c.Args[position]
	case c.More:
		return Value{}
	}
	return undefinedAt(nil)
}

// Inputs lists all that the call is given.
func (c *Call) Inputs() []Value {
	if c.Keywords.kind == Object {
		return append(slices.Clip(c.Args), c.Keywords)
	}
	return c.Args
}

// spelling writes out the arguments of a call, if all are short and known.
func (c *Call) spelling() (spelt string, known bool) {
	const longestInput = 100
	if c.Keywords.kind == Object || c.More {
		return "", false
	}
	spelt = "()"
	for _, input := range c.Args {
		if !input.isKnownScalar() || len(input.text) >= longestInput {
			return "", false
		}
		spelt += string(rune(input.kind)) + input.text
	}
	return spelt, true
}

func (c *Call) with(first ...Value) *Call {
	longer := *c
	longer.Args = slices.Concat(first, c.Args)
	return &longer
}

// Argument is the one at a position from 0, which may be given by name.
func (m *Machine) Argument(call *Call, position int, name string) Value {
	if call.Keywords.HasKey(name) {
		return m.Entry(call.Keywords, name)
	}
	return call.Arg(position)
}

func (m *Machine) evalArguments(call *Call, callee Value) {
	outer := m.constants
	defer func() { m.constants = outer }()
	m.constants = nil
	if !call.Node.HasSpread() {
		m.constants = m.constantsFor(callee, call.Node)
	}
	call.Args = make([]Value, 0, len(call.Node.Items))
	for _, it := range m.evalItems(call.Node.Items) {
		call.More = call.More || !m.isSurelyOne(it)
		if call.More {
			m.escape(it.value)
		} else {
			call.Args = append(call.Args, it.value)
		}
	}
	if call.Node.Has(syntax.Formatted) && len(call.Args) > 0 && !m.isTextTag(callee) {
		call.Args[0] = m.suspect(call.Node) // it is given the values as they are, and may wait for them
	}
	if keywords := call.Node.Value; keywords != nil && len(keywords.Items) > 0 {
		call.Keywords = m.made(m.evalObject(keywords), keywords)
	} else {
		call.roomForKeywords = keywords
	}
}

func (m *Machine) isTextTag(callee Value) bool {
	return slices.ContainsFunc(callee.Symbol().Paths(), func(path []string) bool { return slices.Contains(m.semantics.TextTags, path[0]) })
}

func (m *Machine) keyword(call *Call, name string) Value {
	if !call.Keywords.HasKey(name) {
		return undefinedAt(nil)
	}
	return m.Entry(call.Keywords, name)
}
