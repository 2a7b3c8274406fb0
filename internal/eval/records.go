package eval

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// field is the default of a record's field.
type field struct{ call *Call }

// recordFields lists the fields of a record, those of its ancestors first. Only a model takes those of a plain class.
func recordFields(c *class) []*syntax.Node {
	var fields []*syntax.Node
	for _, value := range slices.Backward(c.lineage) {
		ancestor := as[class](value)
		if ancestor == nil || c.nature == lang.Record && ancestor.nature == 0 {
			continue
		}
		for _, member := range ancestor.node.Items {
			isKnown := func(other *syntax.Node) bool { return other.Text == member.Text }
			if member.Is(syntax.Property) && !member.Has(syntax.Static) && !slices.ContainsFunc(fields, isKnown) {
				fields = append(fields, member)
			}
		}
	}
	return fields
}

func (v Value) isNamedTuple() bool {
	return v.isInstance() && as[object](v).class.isTuple && !v.hasHook(lang.OwnItems)
}

// asSequence gives the fields of a named tuple as a list, and any other value as it is.
func (m *Machine) asSequence(v Value) Value {
	if !v.isNamedTuple() {
		return v
	}
	var values []Value
	for _, declared := range recordFields(as[object](v).class) {
		values = append(values, m.Member(v, declared.Text, nil))
	}
	return m.NewList(v.at, values...)
}

// mayLackPosition reports whether a field may be left out of the constructor's positional parameters.
func mayLackPosition(declared *syntax.Node) bool {
	takesOnlyKeywords := func(call *syntax.Node) bool { return call.Keyword("kw_only") != nil }
	classTakesOnlyKeywords := slices.ContainsFunc(declared.Parent.Value.Items, takesOnlyKeywords)
	return declared.Value.Keyword("init") != nil || takesOnlyKeywords(declared.Value) || classTakesOnlyKeywords || endsPositions(declared)
}

// endsPositions reports whether a field only marks those after it as given by keyword.
func endsPositions(declared *syntax.Node) bool {
	return declared.Type != nil && declared.Type.Text == "KW_ONLY"
}

// keepOnlyFields takes from a record what its methods have added to it.
func (m *Machine) keepOnlyFields(record *object) {
	if record.class == nil || record.class.nature != lang.Record {
		return
	}
	fields := recordFields(record.class)
	for _, key := range slices.Collect(record.keys()) {
		if !slices.ContainsFunc(fields, func(declared *syntax.Node) bool { return declared.Text == key && !endsPositions(declared) }) {
			m.put(record, write{key: key, removes: true, initial: true})
		}
	}
}

// withoutPositionsFrom is a call in which the arguments from a position on are not followed.
func (m *Machine) withoutPositionsFrom(call *Call, position int) *Call {
	for _, argument := range call.Args[position:] {
		m.escape(argument)
	}
	shorter := *call
	shorter.Args = call.Args[:position]
	shorter.More = true
	return &shorter
}

func (m *Machine) fillRecord(c *class, instance Value, call *Call) {
	if c.external() != nil {
		m.callUnknown(&Call{Node: call.Node, Args: call.Inputs()})
		return
	}
	for position, declared := range recordFields(c) {
		if position < len(call.Args) && mayLackPosition(declared) {
			call = m.withoutPositionsFrom(call, position)
		}
		isDefault := false // that of a model of settings may only hold a place
		value := m.argumentFor(declared, call, position, func() Value {
			isDefault = true
			return m.fieldDefault(c, declared)
		})
		if mayBeRefused(c, declared) {
			m.Look(value)
		}
		isValidated := c.nature == lang.Model && value.isScalar() && m.hasValidators(c)
		if isValidated || declared.Value.Keyword("converter") != nil {
			value = m.suspect(nil, value)
		} else if c.nature == lang.Model && (isDefault || !m.keepsAsGiven(c, declared, value)) {
			value = m.doubt(value)
		}
		m.store(instance, scalar(Text, declared.Text, nil), write{value: value.pin(), keyNode: declared})
	}
	lineage := c.lineage
	if o := as[object](instance); o != nil && o.class != nil {
		lineage = o.class.lineage
	}
	for _, name := range m.semantics.AfterRecord {
		if after, found := m.inherited(lineage, name); found {
			m.call(m.asMember(after, instance, call.Node), &Call{Node: call.Node, Stack: m.frame.stack, More: true}) // it may take some of the fields
		}
	}
}

// plainOptions are those of a field that say nothing of its value.
var plainOptions = []string{"default", "default_factory", "description", "title", "examples"}

// mayBeRefused reports whether a library may hold a field to more than its class, as to a pattern or a list of values.
func mayBeRefused(c *class, declared *syntax.Node) bool {
	if c.nature != lang.Model {
		return declared.Value.Keyword("validator") != nil
	}
	constrains := func(keyword *syntax.Node) bool { return !slices.Contains(plainOptions, keyword.Text) }
	hasConstraints := declared.Value.Is(syntax.Call) && declared.Value.Value != nil && slices.ContainsFunc(declared.Value.Value.Items, constrains)
	return hasConstraints || declared.Type != nil && declared.Type.HoldsKind(syntax.String)
}

// hasValidators reports whether a model has methods that its library may call to change its fields.
func (m *Machine) hasValidators(c *class) bool {
	mayRegister := func(decorator *syntax.Node) bool {
		return decorator.Is(syntax.Call) || m.semantics.Functions[decorator.Text] == 0
	}
	isRegistered := func(member *syntax.Node) bool {
		return member.Is(syntax.Function) && member.Head != nil && slices.ContainsFunc(member.Head.Items, mayRegister)
	}
	return declares(c.lineage, isRegistered)
}

// keepsAsGiven reports whether a field's type takes a value as it is, in a model that has no settings of its own.
func (m *Machine) keepsAsGiven(c *class, declared *syntax.Node, value Value) bool {
	plainTypes := map[Kind][]string{Text: m.semantics.PlainTexts, Number: m.semantics.PlainNumbers}[value.kind]
	if declared.Type == nil || !slices.Contains(plainTypes, strings.ReplaceAll(declared.Type.Written(), " ", "")) {
		return false
	}
	mayConfigure := func(member *syntax.Node) bool {
		isOptions := member.Is(syntax.Property) && (member.Text == m.semantics.ModelOptions || member.Value.Contains(isAlias))
		return isOptions || member.IsOneOf(syntax.Class, syntax.Assign)
	}
	hasOptions := func(ancestor Value) bool {
		node := as[class](ancestor).node
		return node.Head.HoldsKind(syntax.Entry) || node.Value.HoldsKind(syntax.Call)
	}
	return !declares(c.lineage, mayConfigure) && !slices.ContainsFunc(c.lineage, hasOptions)
}

func isAlias(node *syntax.Node) bool {
	return node.Is(syntax.Entry) && strings.HasSuffix(node.Text, "alias")
}

func (m *Machine) fieldDefault(c *class, declared *syntax.Node) Value {
	value, found := m.inherited(c.lineage, declared.Text)
	if !found {
		return m.suspect(nil)
	}
	if value.Symbol() == nil {
		return value
	}
	described, isField := value.Symbol().Label.(field)
	if !isField {
		return value
	}
	if keywords := as[object](described.call.Keywords); keywords != nil {
		if factory, present := m.lookup(keywords, "default_factory"); present == always {
			return m.invoke(factory, described.call.Node)
		}
		if given, present := m.lookup(keywords, "default"); present == always {
			return given
		}
	}
	if len(described.call.Args) > 0 {
		return described.call.Args[0]
	}
	return m.suspect(nil)
}

// replaceFields is a copy of a record in which the keywords are fields.
func (m *Machine) replaceFields(call *Call) Value {
	return m.each(call.Arg(0), func(record Value) Value {
		original := as[object](record)
		if original == nil || original.class == nil {
			return m.callUnknown(call)
		}
		keywords, o := m.newObject(nil, 0)
		m.copyEntries(o, record, true, same)
		if call.Keywords.kind == Object {
			m.spread(o, call.Keywords, true)
		}
		return m.construct(original.class, &Call{Node: call.Node, Keywords: keywords, Stack: call.Stack})
	})
}

func (m *Machine) performOnClass(operation lang.Operation, call *Call) Value {
	switch operation {
	case lang.Super:
		return m.super(call.Node)
	case lang.Field:
		return reference(Unknown, &Symbol{Label: field{call}, isSuspect: true}, call.Node)
	case lang.PlainBase:
		return m.suspect(call.Node)
	case lang.Replace:
		return m.replaceFields(call)
	case lang.FieldsOf:
		if hasFactory := len(call.Inputs()) > 1; hasFactory {
			return m.resultOf(call.Node, call.Inputs()...)
		}
		return m.plainData(m.deepCopy(call.Arg(0), &copier{node: call.Node, convert: same}))
	}
	return m.callUnknown(call)
}

// plainData takes the classes from the records in a fresh copy.
func (m *Machine) plainData(copied Value) Value {
	for _, one := range copied.arms() {
		switch ref := one.value.ref.(type) {
		case *object:
			if ref.class.external() != nil {
				continue
			}
			m.keepOnlyFields(ref)
			ref.class = nil
			for _, w := range ref.writes {
				m.plainData(w.value)
			}
		case *list:
			for _, it := range ref.current() {
				m.plainData(it.value)
			}
		}
	}
	return copied
}
