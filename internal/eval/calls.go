package eval

import (
	"cmp"
	"slices"

	"pulumi-k8s-ls/internal/lang"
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
}

// Arg is the argument at a position. It is null if there is none.
func (c *Call) Arg(position int) Value {
	switch {
	case position < len(c.Args):
		return c.Args[position]
	case c.More:
		return Value{}
	}
	return scalar(Null, undefined, nil)
}

// Inputs lists all that the call is given.
func (c *Call) Inputs() []Value {
	if c.Keywords.kind == Object {
		return append(slices.Clip(c.Args), c.Keywords)
	}
	return c.Args
}

// question spells out the arguments of a call, if all are short and known.
func (c *Call) question() (spelt string, known bool) {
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

func (m *Machine) evalCall(node *syntax.Node) Value {
	call := &Call{Node: node, Stack: m.frame.stack}
	if head := node.Head; head.Is(syntax.Member) && !head.Has(syntax.Subscript) {
		receiver := m.eval(head.Head)
		var callee Value
		if owner := receiver.Symbol(); owner != nil && (owner.IsExternal() || node.Has(syntax.Formatted)) {
			callee = m.symbolMember(receiver, head.Text)
		}
		m.unlessCutShort(receiver, head, func() { m.evalArguments(call, callee) })
		return m.each(receiver, func(receiver Value) Value { return m.callMethod(receiver, head, *call) })
	}
	callee := m.eval(node.Head)
	m.unlessCutShort(callee, node, func() { m.evalArguments(call, callee) })
	return m.call(callee, call)
}

func (m *Machine) evalArguments(call *Call, callee Value) {
	outer := m.constants
	defer func() { m.constants = outer }()
	m.constants = nil
	if !slices.ContainsFunc(call.Node.Items, isSpread) {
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
	}
}

func (m *Machine) isTextTag(callee Value) bool {
	return slices.ContainsFunc(callee.Symbol().Paths(), func(path []string) bool { return slices.Contains(m.semantics.TextTags, path[0]) })
}

func isSpread(node *syntax.Node) bool { return node.Is(syntax.Spread) }

func (m *Machine) callMethod(receiver Value, member *syntax.Node, call Call) Value {
	call.Receiver, call.Method = receiver, member.Text
	if operation := m.methodOf(receiver, call.Method); operation != 0 && !mayJoinTexts(operation, &call) {
		return m.perform(operation, call.with(receiver))
	}
	if base := as[ancestry](receiver); base != nil && call.Method == m.semantics.Constructor {
		return m.initialize(base.lineage, base.instance, &call)
	}
	if m.isAwaited(&call) {
		return m.Later(call.Args[0], call.Node, receiver)
	}
	o := as[object](receiver)
	isPlainData := receiver.kind == List || o != nil && !o.hasMembers() && !m.semantics.KeysAreMembers
	switch {
	case receiver.kind == Null && member.Has(syntax.Optional):
		return scalar(Null, undefined, call.Node)
	case receiver.kind == Boxed && m.semantics.TextMethods[call.Method] == lang.ToText:
		return m.Concatenate(call.Node, receiver)
	case receiver.kind == Boxed || receiver.isScalar() || isPlainData:
		call.Callee = m.resultOf(member)
		return m.callUnknown(&call)
	case call.Method == m.semantics.Constructor && o == nil && call.Arg(0).kind == Object: // Base.__init__(self)
		instance := call.Args[0]
		call.Args = call.Args[1:]
		return m.initialize(lineageOf(receiver), instance, &call)
	}
	return m.call(m.read(m.Member(receiver, call.Method, member), member), &call)
}

// isAwaited reports whether a call hands a callback the result of an async function, which is followed as a plain one.
func (m *Machine) isAwaited(call *Call) bool {
	isThen := call.Method == m.semantics.Then && len(call.Args) == 1 && call.Args[0].kind == Function
	isData := call.Receiver.kind == List || call.Receiver.kind == Object && !call.Receiver.isInstance() && !call.Receiver.HasKey(call.Method)
	return isThen && (isData || call.Receiver.isScalar())
}

// methodOf finds a built-in method. On a value that is not known, one that goes through a list is taken for just that.
func (m *Machine) methodOf(receiver Value, name string) lang.Operation {
	switch receiver.kind {
	case Text:
		return m.semantics.TextMethods[name]
	case List:
		return m.semantics.ListMethods[name]
	case Object:
		if !as[object](receiver).hasMembers() {
			return m.semantics.ObjectMethods[name]
		}
	case Unknown:
		symbol := receiver.Symbol()
		if symbol != nil && symbol.Label == (inert{}) {
			return lang.Look
		}
		if symbol != nil && (symbol.IsExternal() || m.operationOf(receiver) != 0) {
			return 0
		}
		operation := cmp.Or(m.semantics.ObjectMethods[name], m.semantics.ListMethods[name])
		if slices.Contains(onAnyValue, operation) {
			return operation
		}
	}
	return 0
}

var onAnyValue = []lang.Operation{
	lang.Get, lang.Take, lang.SetDefault, lang.Update, lang.Pairs, lang.Values, lang.Map, lang.FlatMap, lang.Filter,
	lang.Visit, lang.Concat,
}

// mayJoinTexts reports whether nothing shows that a call joins lists, since a text has a method of the same name.
func mayJoinTexts(operation lang.Operation, call *Call) bool {
	isData := func(one arm) bool { return one.value.kind == List || one.value.kind == Object }
	mayBeData := func(argument Value) bool { return slices.ContainsFunc(argument.arms(), isData) }
	return operation == lang.Concat && call.Receiver.kind == Unknown && !slices.ContainsFunc(call.Args, mayBeData)
}

// invoke calls a value with some arguments.
func (m *Machine) invoke(callee Value, node *syntax.Node, args ...Value) Value {
	return m.call(callee, &Call{Node: node, Args: args, Stack: m.frame.stack})
}

// Later makes a call that comes at some later time, if at all.
func (m *Machine) Later(callee Value, node *syntax.Node, args ...Value) (result Value) {
	m.under(m.atom(false), func() { result = m.invoke(callee, node, args...) })
	return result
}

func (m *Machine) call(callee Value, call *Call) Value {
	return m.each(callee, func(callee Value) Value {
		call.Callee = callee
		switch ref := callee.ref.(type) {
		case *function:
			if ref.results != nil {
				return m.callCached(ref, call)
			}
			return m.callFunction(ref, call)
		case *class:
			return m.construct(ref, call)
		case *ancestry:
			return m.initialize(ref.lineage, ref.instance, call)
		case *partial:
			return m.call(ref.callee, m.completed(ref, call))
		}
		if operation := m.operationOf(callee); operation != 0 {
			return m.perform(operation, call)
		}
		return m.callUnknown(call)
	})
}

func (m *Machine) callUnknown(call *Call) Value {
	if result, taken := m.host.Call(m, call); taken {
		return result
	}
	// No method of a text changes what it is given.
	if call.Receiver.kind != Text {
		m.escape(call.Receiver)
		m.escape(call.Callee) // it may be a method that was read earlier
		for _, input := range call.Inputs() {
			m.escape(input)
		}
	}
	for _, callback := range callbacksOf(call) {
		m.callBack(callback, call.Node)
	}
	if call.Node.Has(syntax.Discarded) {
		forgetContents(call.Receiver)
	}
	result := m.Consult(call)
	symbol := result.Symbol()
	symbol.isSuspect = symbol.isSuspect || slices.ContainsFunc(call.Inputs(), mayDecide) || mayDecide(call.Receiver)
	symbol.inputs = append(slices.Clip(call.Args), call.Receiver)
	symbol.madeFrom = rewrittenBy(call)
	symbol.premature = cmp.Or(prematureIn(call.Receiver), prematureIn(call.Arg(0)))
	return result
}

// callbacksOf lists what code out of sight may call: all that it is given, and a function whose method it is, such as bind.
func callbacksOf(call *Call) []Value {
	callbacks := append(slices.Clip(call.Args), call.Receiver)
	if keywords := as[object](call.Keywords); keywords != nil {
		for _, w := range keywords.writes {
			callbacks = append(callbacks, w.value)
		}
	}
	return callbacks
}

// callBack runs a function as code out of sight may: any number of times, with any arguments.
func (m *Machine) callBack(callback Value, node *syntax.Node) {
	if f, call := m.blindCall(callback, &Call{Node: node, Stack: m.frame.stack}); f != nil {
		m.repeat(always, f.node, func() { m.escape(m.callFunction(f, call)) })
	}
}

// blindCall adds any further arguments to a call of a function or a partial. The function is nil for any other value.
func (m *Machine) blindCall(callee Value, call *Call) (*function, *Call) {
	call.More, call.isBlind = true, true
	if p := as[partial](callee); p != nil {
		return as[function](p.callee), m.completed(p, call)
	}
	return as[function](callee), call
}

// forgetContents follows a change to a collection that a library has made, such as a Map, or to one that is in it.
func forgetContents(collection Value) {
	symbol := collection.Symbol()
	if symbol == nil {
		return
	}
	if root, _ := symbol.Root(); root.Maker == nil || root.Label != nil {
		return
	}
	for ; symbol != nil; symbol = symbol.Owner {
		symbol.isSuspect, symbol.tests = true, nil
	}
}

// Consult is the result of a call that only reads its arguments. The same question gets the same answer.
func (m *Machine) Consult(call *Call) Value {
	m.Look(call.Receiver)
	for _, input := range call.Inputs() {
		m.Look(input)
	}
	question, isRepeatable := call.question()
	callee := call.Callee.Symbol()
	if callee == nil {
		return m.suspect(call.Node)
	}
	result, known := callee.members[question]
	if !known || !isRepeatable {
		result = reference(Unknown, &Symbol{isSuspect: callee.isSuspect, Maker: callee}, call.Node)
	}
	if isRepeatable {
		callee.remember(question, result)
	}
	result.literal, result.at = call.Node, call.Node
	return result
}

// Watch calls a function with arguments that are not known, and has the trace record what it tests and sets in them.
// Each gets one of the labels, and the first is returned.
func (m *Machine) Watch(callee View, labels ...any) (result View, first *Symbol) {
	call := &Call{}
	for _, label := range labels {
		call.Args = append(call.Args, reference(Unknown, &Symbol{Label: label, isWatched: true}, nil))
	}
	first = call.Args[0].Symbol()
	f, call := m.blindCall(callee.value, call)
	if f == nil {
		return m.View(Value{}), first
	}
	call.Node = f.node
	m.repeat(always, f.node, func() { result = m.View(m.callFunction(f, call)) })
	return result, first
}

// Argument is the one at a position from 0, which may be given by name.
func (m *Machine) Argument(call *Call, position int, name string) Value {
	if call.Keywords.HasKey(name) {
		return m.Entry(call.Keywords, name)
	}
	return call.Arg(position)
}
