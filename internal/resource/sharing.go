package resource

import (
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// This file says who else has a stake in a value, and so would see a fix to it.

// Observed reports whether any code, in whatever file, reads a text and does more with it than hand it to the SDK here.
func (p *Program) Observed(value eval.View, in *Resource) bool {
	place := value.At()
	if in != nil && in.load != nil {
		return false // only the SDK reads a file's values
	}
	if place.Has(syntax.Embedded) && in != nil {
		value = in.text
		place, _ = value.Template()
	}
	return p.observedFrom(place, value)
}

func (p *Program) observedFrom(place *syntax.Node, value eval.View) bool {
	return slices.ContainsFunc(p.recordings, func(r *Recording) bool { return r.Observes(place, value) })
}

// ReachesOperator reports whether a value is also in the body of a custom resource, which may want it as it is.
func (p *Program) ReachesOperator(value eval.View, besides *Resource) bool {
	isValue := func(_ string, at *syntax.Node) bool { return at == value.At() }
	return slices.ContainsFunc(p.operatorSends(), func(s *send) bool { return (besides == nil || s.node != besides.Node) && s.mayHold(isValue) })
}

// MentionsToOperator reports whether a custom resource or a chart is given a name, so that it may make an object of that name.
func (p *Program) MentionsToOperator(name string) bool {
	isName := func(_ string, at *syntax.Node) bool { return at.Is(syntax.String) && at.Text == name }
	return slices.ContainsFunc(p.operatorSends(), func(s *send) bool { return s.mayHold(isName) })
}

// OtherFilesMention reports whether a file that the program loads has a name, so that it may make an object of that name.
func (p *Program) OtherFilesMention(name string) (found bool) {
	asName := regexp.MustCompile(`name["']?: *["']?` + regexp.QuoteMeta(name) + `(?:[\s"',}]|$)`)
	for _, recording := range p.recordings {
		recording.Loaded(func(path string, _ *syntax.Node) {
			found = found || path != p.File.Path && p.runs.Text != nil && asName.MatchString(p.runs.Text(path))
		})
	}
	return found
}

// findOperatorSends lists the calls that are not of the SDK's typed classes, nor of a group of manifests.
func (p *Program) findOperatorSends() []*send {
	var sends []*send
	for _, recording := range p.recordings {
		for _, s := range recording.sends {
			named, _ := choose(p.Index, s.classes)
			if _, isClass := p.Index.Class(named.Module, named.Name); !isClass && named.Name != "ConfigGroup" {
				sends = append(sends, s)
			}
		}
	}
	return sends
}

func (a arguments) mayHold(test func(key string, at *syntax.Node) bool) bool {
	return a.keywords.MayHold(test) || slices.ContainsFunc(a.positional, func(field eval.Field) bool { return field.Value.MayHold(test) })
}

// IsDeclared reports whether some type of the program's own spells a text out, and so would not take another.
func (p *Program) IsDeclared(value eval.View) bool {
	written, compiler := value.Written(), p.File.Language.SDK.Compiler
	declares := func(source *lang.Source) (found bool) {
		if source.Generated || !strings.Contains(source.Source, written) {
			return false
		}
		source.Walk(func(node *syntax.Node) {
			if node.Text == written && node != value.At() {
				found = found || node.Is(syntax.String) && isInType(node) || compiler != nil && compiler.MayMakeType(node, source.Source)
			}
		})
		return found
	}
	return slices.ContainsFunc(p.recordings, func(r *Recording) bool { return slices.ContainsFunc(slices.Collect(r.Sources()), declares) })
}

func isInType(node *syntax.Node) bool {
	for ; node != nil; node = node.Parent {
		isAnnotation := node.Parent != nil && node.Parent.Type == node
		if node.Has(syntax.InType) || isAnnotation || isLiteralType(node) {
			return true
		}
	}
	return false
}

// isLiteralType recognizes Python's Literal[...], which is an expression like any other.
func isLiteralType(node *syntax.Node) bool {
	if node.Head != nil && node.Head.Text == "Literal" {
		return true
	}
	return node.Is(syntax.Other) && strings.Contains(node.Written(), "Literal[")
}

// TakesOutput reports whether a string could become an Output without any code or type of the program's own objecting.
func (p *Program) TakesOutput(garbled Garbled) bool {
	isArgument := garbled.Value.Passed() && !garbled.Resource.Call().Holds(garbled.Node)
	if garbled.Value.Literal() != garbled.Node || isArgument || p.observedFrom(garbled.Node, garbled.Value) {
		return false
	}
	if slices.ContainsFunc(garbled.changedLists, p.hasInferredType) {
		return false
	}
	return !p.HasOwnType(garbled.Node, garbled.Resource) && !p.isAssignedToTyped(garbled.Node)
}

// HasOwnType reports whether a node, on its way to a resource, is written under a type that is not the SDK's.
func (p *Program) HasOwnType(node *syntax.Node, in *Resource) bool {
	for ; node != nil && !node.Is(syntax.Block) && node != in.Call(); node = node.Parent {
		isPlainBuiltIn := node.Type.Is(syntax.Call) && len(node.Type.Items) == 0
		if node.Type != nil && !isPlainBuiltIn && !p.namesSDK(node.Type) {
			return true
		}
	}
	return false
}

// isAssignedToTyped reports whether an expression is assigned to a variable or a member whose type a compiler has taken from elsewhere.
func (p *Program) isAssignedToTyped(value *syntax.Node) bool {
	compiler := p.File.Language.SDK.Compiler
	isAssigned := value.Parent.Is(syntax.Assign) && !value.Parent.Has(syntax.Declares|syntax.Hoisted)
	return isAssigned && compiler != nil && compiler.ChecksType(value)
}

// hasInferredType reports whether a compiler takes a list's type from its first items, and holds later ones to that.
func (p *Program) hasInferredType(list *syntax.Node) bool {
	compiler := p.File.Language.SDK.Compiler
	if compiler == nil || list == nil || list.Parent == nil || !compiler.ChecksType(list) {
		return false
	}
	return len(list.Items) > 0 && list.Type == nil && list.Parent.Type == nil
}
