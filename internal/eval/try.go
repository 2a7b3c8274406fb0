package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

// attempt is the body of a try in progress.
type attempt struct {
	outer *attempt
	since clock
	// changed holds the older objects and lists that it has written to.
	changed []any
}

// noteChange tells the attempts in progress of a write.
func (m *Machine) noteChange(c *container, owner any) {
	for a := m.attempt; a != nil; a = a.outer {
		if c.born <= a.since && !slices.Contains(a.changed[max(0, len(a.changed)-fewKeys):], owner) {
			a.changed = append(a.changed, owner)
		}
	}
}

// execTry lets the body fail anywhere, since what makes a call raise is not followed.
func (m *Machine) execTry(node *syntax.Node) {
	outer := m.guard
	var after cond
	if len(node.Items) == 0 {
		after = m.branch(outer, nil, orEmpty(node.Value)...)
	} else {
		after = m.execHandled(node)
	}
	if node.Head != nil {
		after = m.and(after, m.branch(outer, nil, node.Head))
	}
	m.guard = after
}

// execHandled returns the condition on which the code goes on after the body or one of the handlers.
func (m *Machine) execHandled(node *syntax.Node) (after cond) {
	outer, raised := m.guard, m.raised
	fails := m.atom(choosesValue(node))
	body := &attempt{outer: m.attempt, since: m.now}
	m.raised = never
	m.attempt = body
	after = m.branch(m.and(outer, fails.not()), nil, orEmpty(node.Value)...)
	failed := m.and(outer, m.or(fails, m.raised))
	m.guard, m.raised = failed, raised
	m.attempt = body.outer
	m.leaveHalfDone(node.Value, body)
	for i, handler := range node.Items {
		chosen := always
		if i < len(node.Items)-1 {
			chosen = m.atom(choosesValue(node))
		}
		after = m.or(after, m.branch(m.and(failed, chosen), nil, handler))
		failed = m.and(failed, chosen.not())
	}
	return after
}

type choosesValueKey struct{ try *syntax.Node }

// choosesValue reports whether a try may serve as a test, with one result if its body fails and another if not.
// What the body is given then decides the outcome. In any other, a failure is a mishap to pass on or to report.
func choosesValue(try *syntax.Node) bool {
	return syntax.Memo(try.Statement, choosesValueKey{try}, func() bool {
		maySortItems := try.Enclosing(syntax.For) != nil
		return slices.ContainsFunc(try.Items, func(handler *syntax.Node) bool {
			goesOn := !handler.HoldsKind(syntax.Raise)
			passesOver := goesOn && (maySortItems || !readsError(handler))
			return passesOver || handler.Contains(givesValue)
		})
	})
}

// givesValue passes over the name that a handler binds its error to.
func givesValue(node *syntax.Node) bool {
	return node.IsOneOf(syntax.Return, syntax.Assign) && node.Value != nil && !node.Value.Is(syntax.Other)
}

func readsError(handler *syntax.Node) bool {
	var caught *syntax.Node
	return handler.Contains(func(node *syntax.Node) bool {
		if caught == nil && node.Is(syntax.Assign) && !givesValue(node) {
			caught = node.Head
		}
		return caught != nil && node != caught && node.Is(syntax.Name) && node.Text == caught.Text
	})
}

// leaveHalfDone casts doubt on all that some code changes, since it stopped at a place that is not known.
func (m *Machine) leaveHalfDone(code *syntax.Node, body *attempt) {
	m.unsettle(m.scope, code)
	for _, owner := range body.changed {
		switch owner := owner.(type) {
		case *object:
			m.unsettleKeys(owner, body.since)
		case *list:
			m.grow(owner, []item{{value: m.suspect(nil), many: true}})
		}
	}
}

// unsettleKeys casts doubt on the keys that were set after some time. If any was removed, or is not known, that is all of them.
func (m *Machine) unsettleKeys(o *object, since clock) {
	var changed []write
	for i := int32(len(o.writes)) - 1; i >= 0 && o.writes[i].at > since; i-- {
		w := o.writes[i]
		if w.removes || o.isGap(i) || len(changed) > fewKeys {
			m.putGap(o, write{value: m.suspect(nil), removes: true})
			return
		}
		changed = append(changed, write{key: w.key, typedKey: w.typedKey, value: m.suspect(nil, w.value), when: m.atom(true)})
	}
	for _, w := range slices.Backward(changed) {
		m.put(o, w)
	}
}
