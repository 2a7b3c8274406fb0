package sites

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/syntax"
)

// typeMember is where a class of the Node SDK keeps its token.
const typeMember = "__pulumiType"

// noteTypeToken remembers Lease.__pulumiType = "...", as compiled JavaScript has it.
func (f *finder) noteTypeToken(assign *syntax.Node) {
	if target := assign.Head; target.Is(syntax.Member) && target.Text == typeMember && target.Head != nil &&
		assign.Value.Is(syntax.String) {
		f.typeTokens[target.Head.Text] = assign.Value.Text
	}
}

// definition handles a class or an interface of an SDK's source, which spells out its apiVersion and kind.
func (f *finder) definition(class *syntax.Node) {
	var apiVersions, kinds []Slot
	note := func(key string, literal *syntax.Node) {
		slot := Slot{Node: literal, Known: true}
		if !literal.Is(syntax.String) || literal.Enclosing(syntax.Class) != class {
			return
		}
		if slot.Text = literal.Text; key == "kind" {
			kinds = append(kinds, slot)
		} else if key == "apiVersion" || key == "api_version" {
			apiVersions = append(apiVersions, slot)
		}
	}
	token := f.typeTokens[class.Text]
	for _, member := range append([]*syntax.Node{class.Value}, class.Items...) {
		if member.Is(syntax.Class) {
			continue // a namespace's classes are visited on their own
		}
		member.Walk(func(node *syntax.Node) {
			switch {
			case node.Is(syntax.String) && strings.HasPrefix(node.Text, index.TokenPrefix) && declaresToken(node):
				token = node.Text
			case node.Is(syntax.Property) && node.Parent == class:
				note(node.Text, onlyLiteralType(node.Head))
			case node.Is(syntax.Assign) && node.Head.Is(syntax.Member) && f.isInputs(node.Head.Head):
				note(node.Head.Text, node.Value)
			case node.Callee() == "set" && node.Argument(0).Is(syntax.Self) && node.Argument(1) != nil:
				note(node.Argument(1).Text, node.Argument(2))
			}
		})
	}
	if !slices.ContainsFunc(class.Head.Items, func(base *syntax.Node) bool { return base.Text == "CustomResource" }) {
		token = ""
	}
	if len(apiVersions) == 0 || len(kinds) == 0 {
		return
	}
	for i := range max(len(apiVersions), len(kinds)) {
		f.add(Site{
			Role: Definition, Node: class, Token: token, Loose: true,
			APIVersion: apiVersions[min(i, len(apiVersions)-1)], Kind: kinds[min(i, len(kinds)-1)],
		})
	}
}

func declaresToken(literal *syntax.Node) bool {
	parent := literal.Parent
	return parent.Is(syntax.Property) && parent.Text == typeMember || parent.Callee() == "type_token" ||
		parent.Is(syntax.Call) && parent.Head.Is(syntax.Super) && parent.Argument(0) == literal
}

// isInputs recognizes what the generators collect a resource's inputs in.
func (f *finder) isInputs(node *syntax.Node) bool {
	return node != nil && slices.Contains(
		[]string{"resourceInputs", "inputs", "props", "__props__", "__props__.__dict__"}, node.Span.In(f.File.Source))
}

// onlyLiteralType finds the string in a type such as pulumi.Output<"Lease">.
func onlyLiteralType(annotation *syntax.Node) *syntax.Node {
	var literals []*syntax.Node
	annotation.Walk(func(node *syntax.Node) {
		if node.Is(syntax.String) && node.Has(syntax.InType) {
			literals = append(literals, node)
		}
	})
	if len(literals) != 1 {
		return nil
	}
	return literals[0]
}
