package resource

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// This file says where a type of the program's own would object to a fix.

// IsDeclared reports whether some type of the program's own spells a text out, and so would not take another.
func (p *Program) IsDeclared(value eval.View) bool {
	declarations := p.declarations.Get(value.Written(), func() []*syntax.Node { return p.declarationsOf(value.Written()) })
	return slices.ContainsFunc(declarations, func(node *syntax.Node) bool { return node != value.At() || p.hasItsTypeTaken(node) })
}

// hasItsTypeTaken reports whether a literal is part of a constant, in a program that takes the type of something of that name.
func (p *Program) hasItsTypeTaken(literal *syntax.Node) bool {
	compiler, constant := p.File.Language.SDK.Compiler, literal.Enclosing(syntax.Assign)
	if compiler == nil || constant == nil {
		return false
	}
	return slices.ContainsFunc(p.ownSources(), func(source *lang.Source) bool { return compiler.TakesTypeOf(constant.Head.Text, source.File) })
}

func (p *Program) declarationsOf(written string) (nodes []*syntax.Node) {
	compiler := p.File.Language.SDK.Compiler
	p.walkFilesWith(written, func(node *syntax.Node, source *lang.Source) {
		if node.Text != written || source.Language.Types == nil {
			return
		}
		isType := node.Is(syntax.String) && isInType(node, source.Language)
		if isType || compiler != nil && compiler.MayMakeType(node, source.File) {
			nodes = append(nodes, node)
		}
	})
	return nodes
}

// walkFilesWith visits every node of the program's own files that have some text in them.
func (p *Program) walkFilesWith(text string, visit func(*syntax.Node, *lang.Source)) {
	for _, source := range p.ownSources() {
		if strings.Contains(source.Source, text) {
			source.Walk(func(node *syntax.Node) { visit(node, source) })
		}
	}
}

func isInType(node *syntax.Node, language *lang.Language) bool {
	for ; node != nil; node = node.Parent {
		isAnnotation := node.Parent != nil && node.Parent.Type == node
		if node.Has(syntax.InType) || isAnnotation || language.Types.IsWrittenAsValue(node) {
			return true
		}
	}
	return false
}

// TakesOutput reports whether a string could become an Output without any code or type of the program's own objecting.
func (p *Program) TakesOutput(garbled Garbled) bool {
	if garbled.Value.Literal() != garbled.Node || p.wouldBeTakenApart(garbled.Value) || !p.hasRoomForOutput(garbled) {
		return false
	}
	if slices.ContainsFunc(p.recordings, func(r *Recording) bool { return r.GaveKnownText(garbled.Node) }) {
		return false // another caller gets a string
	}
	if slices.ContainsFunc(garbled.changedLists, p.hasInferredType) {
		return false
	}
	return !p.HasOwnType(garbled.Node, garbled.Resource) && !p.isAssignedToTyped(garbled.Node)
}

// hasRoomForOutput reports whether what the string is given to, and all code that reads it there, can take a value of another type.
func (p *Program) hasRoomForOutput(garbled Garbled) bool {
	if isArgument := garbled.Value.Passed() && !garbled.Resource.Call().Holds(garbled.Node); !isArgument {
		return edit.IsOnlyHeld(garbled.Node) && (garbled.isWrittenIntoCall() || !p.observedFrom(garbled.Node, garbled.Value))
	}
	declared := p.declarationTaking(garbled.Node)
	if declared == nil {
		return false
	}
	types := p.SourceOf(declared).Language.Types
	if declared.Type != nil && types.NamesOutput(declared.Type) {
		return !p.needsString(garbled.Node)
	}
	return p.takesAnything(declared) && !p.observedFrom(garbled.Node, garbled.Value)
}

// needsString reports whether some code works with an argument as with a string, whatever its declaration says.
func (p *Program) needsString(argument *syntax.Node) bool {
	isUsedUp := slices.ContainsFunc(p.recordings, func(r *Recording) bool { return r.UsesUp(argument) })
	return isUsedUp || p.NamesOthers(argument, nil)
}

// takesAnything knows that a compiler works out a type which is left out.
func (p *Program) takesAnything(declared *syntax.Node) bool {
	language := p.SourceOf(declared).Language
	if declared.Type != nil {
		return language.Types.TakesAnything(declared.Type)
	}
	return language.SDK.Compiler == nil || !language.SDK.Compiler.ChecksType(declared)
}

// isWrittenIntoCall reports whether the string stands in the literals and the input classes that are the resource's arguments,
// where no other code can get at it.
func (g Garbled) isWrittenIntoCall() bool {
	call := g.Resource.Call()
	for owner := g.Node.Parent; owner != call; owner = owner.Parent {
		isLiteral := owner.IsOneOf(syntax.Entry, syntax.Object, syntax.List)
		onlyHolds := isInputClass(owner.Callee()) && !g.Value.Passed()
		if !isLiteral && !onlyHolds {
			return false
		}
	}
	return true
}

// wouldBeTakenApart reports whether a text is made from an object that has a way of its own to be written.
func (p *Program) wouldBeTakenApart(text eval.View) bool {
	seen := map[any]bool{}
	for pending := text.Ingredients(); len(pending) > 0; pending = pending[1:] {
		for arm := range pending[0].Arms() {
			switch written := arm.Literal(); {
			case written.Has(syntax.Sum) && written.Parent.Has(syntax.Sum): // the fix takes all of a sum's operands
				pending = append(pending, arm.Ingredients()...)
			case p.File.Language.SDK.Outputs.TakesApart(written):
				return true
			case (arm.Kind() == eval.List || arm.Kind() == eval.Object) && !seen[arm.Identity()]:
				seen[arm.Identity()] = true
				pending = append(pending, contentsOf(arm)...)
			}
		}
	}
	return false
}

// HasOwnType reports whether a node, on its way to a resource, is written under a type that is not the SDK's.
func (p *Program) HasOwnType(node *syntax.Node, in *Resource) bool {
	for ; node != nil && !node.Is(syntax.Block) && node != in.Call(); node = node.Parent {
		if node.Type != nil && !p.File.Language.Types.TakesAnything(node.Type) && !p.namesSDK(node.Type) {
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

// MayObjectToShape reports whether a compiler may hold an entry's key, or the type of its value, to a type of the program's own.
func (p *Program) MayObjectToShape(entry *syntax.Node, in *Resource) bool {
	if p.File.Language.SDK.Compiler == nil || entry == nil || in == nil {
		return false
	}
	return p.HasOwnType(entry, in) || p.MayBeDeclaredField(entry, in)
}

// MayBeDeclaredField reports whether a compiler may take an entry for a field of one of the program's own types or classes.
func (p *Program) MayBeDeclaredField(entry *syntax.Node, in *Resource) (found bool) {
	if p.File.Language.SDK.Compiler == nil || !entry.Is(syntax.Entry) || entry.Text == "" {
		return false
	}
	if isOnlyForSDK := in != nil && entry.Container().Parent == in.Call() && !p.HasOwnType(entry, in); isOnlyForSDK {
		return false
	}
	p.walkFilesWith(entry.Text, func(node *syntax.Node, _ *lang.Source) {
		found = found || node.Is(syntax.Property) && node.Text == entry.Text
	})
	return found
}
