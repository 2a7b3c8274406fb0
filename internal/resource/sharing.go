package resource

import (
	"slices"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
)

// This file says who else has a stake in a value, and so would see a fix to it.

// Observed reports whether any code, in whatever file, reads a text and does more with it than hand it to the SDK here.
func (p *Program) Observed(value eval.View, in *Resource) bool {
	place := value.At()
	if in != nil && in.load != nil {
		return in.load.isReadByProgram
	}
	if place.Has(syntax.Embedded) && in != nil {
		value = in.text
		place, _ = value.Template()
	}
	return p.observedFrom(place, value)
}

// IsReadTwice reports whether a scalar may have another user, who needs it as it is.
func (p *Program) IsReadTwice(literal *syntax.Node) bool {
	return slices.ContainsFunc(p.recordings, func(r *Recording) bool { return r.IsReadTwice(literal) })
}

// HasInItsCall reports whether a value is written straight into the call that makes the resource, which may be nil.
func (r *Resource) HasInItsCall(value eval.View) bool {
	return r != nil && r.Call().Holds(value.Literal())
}

// MayBeReadUnseen reports whether code that is not followed may get at a value: in a table of all variables, or by importing a constant.
func (p *Program) MayBeReadUnseen(value eval.View, in *Resource) bool {
	place := value.At()
	if !p.File.Holds(place) || in.HasInItsCall(value) {
		return false
	}
	isOnlyArgument := place.Enclosing(syntax.Call) != nil && place.Enclosing(syntax.Assign) == nil
	if p.runs.HasOtherImporters && !isOnlyArgument {
		return true
	}
	return slices.ContainsFunc(p.recordings, func(r *Recording) bool { return r.TakesAllVariables })
}

// NamesOthers reports whether some resource, besides those listed, takes its name in Pulumi from the text at a place.
func (p *Program) NamesOthers(place *syntax.Node, besides []*Resource) bool {
	listed := map[*syntax.Node]bool{}
	for _, r := range besides {
		if r != nil {
			listed[r.Call()] = true
		}
	}
	return slices.ContainsFunc(p.namedFrom()[place], func(s *send) bool { return !listed[s.node] })
}

// findNamedFrom lists, for each place, the calls whose name in Pulumi is made from it.
func (p *Program) findNamedFrom() map[*syntax.Node][]*send {
	sends := map[*syntax.Node][]*send{}
	var add func(s *send, name eval.View, depth int)
	add = func(s *send, name eval.View, depth int) {
		for arm := range name.Arms() {
			for _, place := range slices.Compact([]*syntax.Node{arm.At(), arm.Literal()}) {
				sends[place] = append(sends[place], s)
			}
			for _, piece := range arm.Ingredients() {
				if depth < maxPieceDepth {
					add(s, piece, depth+1)
				}
			}
		}
	}
	for _, recording := range p.recordings {
		for _, s := range recording.sends {
			add(s, s.name, 0)
		}
	}
	return sends
}

func (p *Program) observedFrom(place *syntax.Node, value eval.View) bool {
	return slices.ContainsFunc(p.recordings, func(r *Recording) bool { return r.Observes(place, value) })
}

// ReachesOperator reports whether a value is also in the body of a custom resource, which may want it as it is.
func (p *Program) ReachesOperator(value eval.View, besides *Resource) bool {
	isValue := func(_ string, at *syntax.Node) bool { return at == value.At() }
	return slices.ContainsFunc(p.operatorSends(), func(s *send) bool { return (besides == nil || s.node != besides.Node) && s.mayHold(isValue) })
}

// findOperatorSends lists the calls that are not of the SDK's typed classes, nor of a group of manifests.
func (p *Program) findOperatorSends() []*send {
	var sends []*send
	for _, recording := range p.recordings {
		for _, s := range recording.sends {
			named, _ := choose(p.Index, s.classes)
			if _, isClass := p.Index.Class(named.Module, named.Name); !isClass && !named.isGroup() {
				sends = append(sends, s)
			}
		}
	}
	return sends
}

func (a arguments) mayHold(test func(key string, at *syntax.Node) bool) bool {
	return a.keywords.MayHold(test) || slices.ContainsFunc(a.positional, func(field eval.Field) bool { return field.Value.MayHold(test) })
}
