package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// function is a function of the project, with the variables that it sees.
type function struct {
	node  *syntax.Node
	scope *scope
	// around is the call in which it was made.
	around *frame
	// home is the class that defines it as a method, and binding says what it then gets for its receiver.
	home     *class
	binding  lang.Operation
	receiver *Value
	// isBound means that the program has chosen the receiver for good.
	isBound bool
	// defaults holds a value for each parameter, in a language that works them out once.
	defaults []Value
	// results is nil unless the function keeps what it has given.
	results map[cacheKey]arm
}

// frame is a call in progress.
type frame struct {
	function *function
	caller   *frame
	depth    int
	stack    *Stack
	self     *Value
	home     *class
	call     *Call
	// guard is the condition on which the body starts.
	guard   cond
	results []arm
	exit    *exit
}

func (f *frame) receiver(m *Machine, node *syntax.Node) Value {
	if f.self == nil {
		return m.Fresh(node)
	}
	return *f.self
}

func (m *Machine) define(node *syntax.Node) Value {
	f := &function{node: node, scope: m.scope, around: m.frame}
	for f.scope.isClass {
		f.scope = f.scope.parent
	}
	if !m.semantics.LateDefaults {
		f.defaults = make([]Value, len(node.Items))
		for i, parameter := range node.Items {
			if parameter.Value != nil {
				f.defaults[i] = m.eval(parameter.Value)
			}
		}
	}
	if node.Has(syntax.Getter) {
		f.binding = lang.Property
	}
	value := reference(Function, f, node)
	if m.scope.module.source == m.root && !node.Parent.Is(syntax.Class) {
		m.mayBeCalled(value)
	}
	if node.Head != nil {
		for _, decorator := range slices.Backward(node.Head.Items) {
			value = m.decorate(value, decorator)
		}
	}
	if node.Has(syntax.Decorated) {
		return m.doubt(value)
	}
	return value
}

// decoratorOf is the built-in that a decorator is or calls, or else its value.
func (m *Machine) decoratorOf(node *syntax.Node) (lang.Operation, Value) {
	if node.Is(syntax.Call) && node.Head.IsOneOf(syntax.Name, syntax.Member) {
		if operation := m.operationOf(m.eval(node.Head)); operation != 0 {
			return operation, Value{}
		}
	}
	value := m.eval(node)
	return m.operationOf(value), value
}

func (m *Machine) decorate(value Value, node *syntax.Node) Value {
	operation, decorator := m.decoratorOf(node)
	switch f := as[function](value); {
	case operation == lang.Same:
		return value
	case f != nil && (operation == lang.Property || operation == lang.StaticMethod || operation == lang.ClassMethod):
		f.binding = operation
		return value
	case f != nil && (operation == lang.Cached || operation == lang.CachedProperty):
		f.results = map[cacheKey]arm{}
		if operation == lang.CachedProperty {
			f.binding = lang.Property
		}
		return value
	case decorator.kind == Function:
		return m.invoke(decorator, node, value)
	}
	return m.doubt(value)
}

func (f *function) boundTo(receiver Value) Value {
	bound := *f
	receiver.pinned = false
	bound.receiver = &receiver
	return reference(Function, &bound, f.node)
}

// withReceiver follows a function's own methods, which say what it gets for its receiver.
func (m *Machine) withReceiver(operation lang.Operation, call *Call) Value {
	f := as[function](call.Arg(0))
	if f == nil || len(call.Args) < 2 {
		call.Callee = m.resultOf(call.Node)
		return m.callUnknown(call)
	}
	callee := call.Arg(0)
	if keepsItsOwn := f.node.Has(syntax.Lexical) || f.isBound; !keepsItsOwn {
		callee = f.boundTo(call.Arg(1))
		as[function](callee).isBound = true
	}
	rest := &Call{Node: call.Node, Stack: call.Stack, Args: call.Args[2:], More: call.More}
	switch {
	case operation == lang.CallOn:
		return m.call(callee, rest)
	case len(call.Args) == 2 && !call.More:
		return callee
	}
	return m.perform(lang.Partial, rest.with(callee))
}

type cacheKey struct {
	receiver  any
	arguments string
}

// callCached gives an earlier result again. Where it cannot tell whether that happens, the two may be one object.
func (m *Machine) callCached(f *function, call *Call) Value {
	arguments, isKnown := call.spelling()
	key := cacheKey{arguments: arguments}
	if f.receiver != nil {
		key.receiver = f.receiver.ref
	}
	earlier, wasCalled := f.results[key]
	if wasCalled && isKnown && m.implies(m.guard, earlier.when) {
		return m.narrow(earlier.value)
	}
	result := m.callFunction(f, call).markReachable()
	if wasCalled {
		m.escape(earlier.value)
		m.escape(result)
	}
	f.results[key] = arm{m.guard, result}
	return result
}

func (m *Machine) callFunction(f *function, call *Call) Value {
	if m.isTooCostly(f) || m.isTooDeep(f) {
		return m.giveUp(f, call)
	}
	if !f.node.Has(syntax.Deferred) {
		return m.runBody(f, call)
	}
	var result Value
	m.under(m.atom(false), func() { result = m.runBody(f, call) })
	return m.suspect(call.Node, result)
}

func (m *Machine) runBody(f *function, call *Call) Value {
	if !m.isSuspect(m.guard) || m.sweep != nil {
		m.noteEntered(f.node)
	}
	caller := m.position
	m.scope = f.scope.inner()
	m.frame = m.newFrame(f, call)
	m.forgetRaised()
	m.frame.guard = m.guard
	if f.receiver != nil && m.semantics.ReceiverIsParameter {
		call = call.with(*f.receiver)
	}
	m.bindParameters(f, call)
	m.exec(f.node.Value)
	done := m.frame
	if m.guard != never {
		done.results = append(done.results, arm{m.guard, undefinedAt(call.Node)})
	}
	isCutShort := m.wasCutShort()
	m.position = caller
	if isCutShort {
		return m.suspect(call.Node, m.merge(done.results...))
	}
	return m.merge(done.results...)
}

// forgetRaised drops from the guard what only rules out the ways that ended in an error, which keeps it short.
func (m *Machine) forgetRaised() {
	if m.raised != never {
		m.guard, _ = m.simplify(m.guard, m.raised.not())
		m.raised = never
	}
}

func (m *Machine) newFrame(f *function, call *Call) *frame {
	next := &frame{function: f, caller: m.frame, depth: m.frame.depth + 1, self: f.receiver, home: f.home, call: call}
	if f.node.Has(syntax.Lexical) {
		next.call = f.around.call
	}
	if call.Node.Is(syntax.Call) {
		next.stack = &Stack{call.Node, call.Stack}
	}
	switch {
	case f.receiver != nil:
	case f.node.Has(syntax.Lexical) || m.semantics.ReceiverIsParameter && f.home == nil:
		next.self, next.home = f.around.self, f.around.home
	case m.semantics.ReceiverIsParameter && len(call.Args) > 0:
		next.self = &call.Args[0]
	case call.Receiver.kind == Object:
		next.self = &call.Receiver
	}
	return next
}
