package resource

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

type tokensKey struct{}

// tokensIn lists the strings that are a Pulumi type, or the start of one where a type belongs.
func tokensIn(file *syntax.File) []*Token {
	var all []*Token
	for _, statement := range file.Statements {
		if !strings.Contains(statement.Text, index.TokenPrefix) && !strings.Contains(statement.Text, "aliases") {
			continue
		}
		all = append(all, syntax.Memo(statement, tokensKey{}, func() (tokens []*Token) {
			statement.Root.Walk(func(node *syntax.Node) {
				if isToken(node) {
					tokens = append(tokens, newToken(node))
				}
			})
			return tokens
		})...)
	}
	return all
}

func isToken(node *syntax.Node) bool {
	if node.Kind != syntax.String || !strings.HasPrefix(node.Text, index.TokenPrefix) && !startsAlias(node) {
		return false
	}
	_, _, isWhole := index.SplitToken(node.Text)
	standsAlone := !node.Parent.Is(syntax.Join) && !strings.ContainsAny(node.Text, " \n")
	return standsAlone && (isWhole || standsForType(node))
}

func newToken(node *syntax.Node) *Token {
	module, name, isWhole := index.SplitToken(node.Text)
	apiVersion := Slot{Node: node, Known: isWhole && namesExistingType(node), Text: strings.TrimPrefix(module, "core/")}
	kind := apiVersion
	kind.Text = name
	return &Token{Names{node, apiVersion.unlessPattern(), kind.unlessPattern(), true}, node.Text}
}

// startsAlias recognizes the first letters of an alias's type.
func startsAlias(node *syntax.Node) bool {
	if !strings.HasPrefix(index.TokenPrefix, node.Text) || !node.Parent.Is(syntax.Entry) {
		return false
	}
	list := node.Parent.Enclosing(syntax.Entry)
	return list != nil && list.Text == "aliases"
}

var typeKeys = []string{"type", "type_", "typ", "resource_type", "resourceType"}

func standsForType(node *syntax.Node) bool {
	switch parent := node.Parent; parent.Kind {
	case syntax.Entry:
		return slices.Contains(typeKeys, parent.Text)
	case syntax.Compare:
		return parent.Head != nil && slices.Contains(typeKeys, parent.Head.Text)
	}
	return node.Parent.Kind == syntax.Case
}

var partialMatchers = []string{
	"startsWith", "startswith", "endsWith", "endswith", "indexOf", "find", "match", "search", "split", "replace", "includes", "has",
}

// namesExistingType reports whether a token is meant to name a resource that exists: it is no prefix to search for,
// and not the type that a component gives itself.
func namesExistingType(node *syntax.Node) bool {
	parent := node.Parent
	if parent.Is(syntax.List) && parent.Parent.Is(syntax.Call) {
		parent = parent.Parent
	}
	switch parent.Kind {
	case syntax.Call:
		declares := callsBase(parent) || parent.Callee() == "type_token" || parent.Callee() == "ComponentResource"
		return !declares && !slices.Contains(partialMatchers, parent.Callee())
	case syntax.Compare:
		return parent.Head != node || !strings.HasSuffix(parent.Text, "in")
	case syntax.Assign:
		return parent.Head.Text != typeMember
	}
	return parent.Text != typeMember
}

// HasComponent reports whether one of the program's components gives itself a type.
func (p *Program) HasComponent(token string) bool {
	return slices.ContainsFunc(p.recordings, func(r *Recording) bool { return slices.Contains(r.componentTypes, token) })
}

// TestedNames lists the types that any code looks up or tests for, whole or by their starts, and the texts that transformations test for.
func (p *Program) TestedNames() []string {
	var names []string
	for _, source := range p.ownSources() {
		names = append(names, typeTextsIn(source.File)...)
	}
	for _, recording := range p.recordings {
		for _, site := range lookupsIn(recording) {
			if pair, known := site.Pair(); known {
				names = append(names, pair.Token())
			}
		}
		for _, test := range recording.Tests {
			if compared, known := test.Value.Text(); known {
				names = append(names, compared)
			}
		}
	}
	return names
}

// SpellsKeyOf reports whether any code has the start of the key under which a group lists one of its resources.
func (p *Program) SpellsKeyOf(r *Resource, pair index.Pair) bool {
	hasKey := func(source *lang.Source) bool { return strings.Contains(source.Source, pair.APIVersion+"/"+pair.Kind) }
	return MadeBy[Group](r) && slices.ContainsFunc(p.ownSources(), hasKey)
}

// typeTextsIn leaves out the types of aliases.
func typeTextsIn(file *syntax.File) (texts []string) {
	if !strings.Contains(file.Source, index.TokenPrefix) {
		return nil
	}
	file.Walk(func(node *syntax.Node) {
		isEntryValue := node.Parent.Is(syntax.Entry) && node.Parent.Value == node
		if node.Is(syntax.String) && strings.HasPrefix(node.Text, index.TokenPrefix) && !isEntryValue {
			texts = append(texts, node.Text)
		}
	})
	return texts
}
