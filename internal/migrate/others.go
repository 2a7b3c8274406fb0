package migrate

import (
	"slices"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// This file keeps a move from changing the other objects that are built from the same source.

// noteEdits keeps each once, however many rounds of a loop make it.
func (r *rewrite) noteEdits(literal *syntax.Node, edits []text.Edit) {
	place := literal.Place()
	for _, one := range edits {
		if !slices.Contains(r.editsIn[place], one) {
			r.editsIn[place] = append(r.editsIn[place], one)
		}
	}
}

// insertsOverOwnValue reports whether a literal gains a key that some object which is made from it has already.
func (r *rewrite) insertsOverOwnValue() bool {
	for _, one := range r.opened {
		for _, literal := range append(slices.Clip(one.Sources), one.Object) {
			for _, key := range r.inserted[withItsCall(literal)] {
				own := one.fieldOf(one.Fields, key)
				prevails := literal != one.Object && followsAllSources(own.Entry, one.Fields)
				if own.Exists() && !r.keys.gone[own.Entry] && !prevails {
					return true
				}
			}
		}
	}
	return false
}

// followsAllSources reports whether an entry stands after the spreads through which its object has all else.
// That does not help a keyword argument, which must not be given twice.
func followsAllSources(entry *syntax.Node, fields eval.Fields) bool {
	literal := fields.Object
	if !literal.Is(syntax.Object) || literal.AreKeywords() {
		return false
	}
	spreads, follows := 0, false
	for _, item := range literal.Items {
		if item.Is(syntax.Spread) {
			spreads, follows = spreads+1, false
		} else if item == entry {
			follows = true
		}
	}
	if !follows || len(fields.Sources) > spreads {
		return false
	}
	// The last entry is from elsewhere if a call merges more into the literal.
	last := fields.All[len(fields.All)-1]
	return literal.Holds(last.Entry)
}

// withItsCall is the call, for its keyword arguments, and else the literal itself.
func withItsCall(literal *syntax.Node) *syntax.Node {
	if literal != nil && literal.AreKeywords() {
		return literal.Parent
	}
	return literal
}

// harmsOthers reports whether the edits for some bodies reach an object that does not move, or that wants other edits.
func (p *Planner) harmsOthers(bodies []*rewrite) bool {
	isChecked := map[*syntax.Node]bool{}
	for _, body := range bodies {
		if class := body.class(); class != nil && !isChecked[class.Callee] {
			isChecked[class.Callee] = true
			if p.leavesCallerBehind(body.resource()) {
				return true
			}
		}
		for literal := range body.editsIn {
			if p.isDisputed(literal) {
				return true
			}
		}
	}
	return false
}

// leavesCallerBehind reports whether the call of a class also makes a resource that does not move.
func (p *Planner) leavesCallerBehind(r *resource.Resource) bool {
	return slices.ContainsFunc(p.madeAt(r.Node), func(other *resource.Resource) bool {
		class := resource.ClassOf(other)
		_, moves := p.stepOf[other]
		return class != nil && class.Callee == resource.ClassOf(r).Callee && !moves
	})
}

// isDisputed reports whether the users of a literal do not all want the same edits to it.
func (p *Planner) isDisputed(literal syntax.Place) bool {
	isDisputed, isKnown := p.disputed[literal]
	if isKnown {
		return isDisputed
	}
	users := p.program.UsersOf(literal)
	if len(users) < 2 {
		return false
	}
	var wishes [][]text.Edit
	for _, user := range users {
		if step, moves := p.stepOf[user.Resource]; moves {
			wishes = append(wishes, p.editsOf(step)[literal])
		} else if !user.Loose {
			wishes = append(wishes, nil)
		}
	}
	isDisputed = len(slices.CompactFunc(wishes, slices.Equal)) > 1
	p.disputed[literal] = isDisputed
	return isDisputed
}

func (p *Planner) editsOf(step Step) map[syntax.Place][]text.Edit {
	if p.edits[step] == nil {
		p.edits[step] = p.body(step).editsIn
	}
	return p.edits[step]
}
