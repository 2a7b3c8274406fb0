package resource

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/syntax"
)

// typeMember is where a class of the Node SDK keeps its token.
const typeMember = "__pulumiType"

// classesOf is what a statement says about the classes of an SDK's source.
type classesOf struct {
	classes []*syntax.Node
	// tokens holds those that are assigned to classes after their definition, as compiled JavaScript has it.
	tokens map[string]string
}

type classesKey struct{}

func classesIn(statement *syntax.Statement) classesOf {
	if !statement.HasClass() && !strings.Contains(statement.Text, typeMember) {
		return classesOf{}
	}
	return syntax.Memo(statement, classesKey{}, func() classesOf {
		var found classesOf
		statement.Root.Walk(func(node *syntax.Node) {
			switch {
			case node.Is(syntax.Class):
				found.classes = append(found.classes, node)
			case node.Is(syntax.Assign) && node.Head.Is(syntax.Member) && node.Head.Text == typeMember && node.Value.Is(syntax.String):
				if found.tokens == nil {
					found.tokens = map[string]string{}
				}
				found.tokens[node.Head.Head.Text] = node.Value.Text
			}
		})
		return found
	})
}

// walkMembers visits a class's decorators and body, apart from the classes in it.
func walkMembers(class *syntax.Node, visit func(*syntax.Node)) {
	for _, member := range append([]*syntax.Node{class.Value}, class.Items...) {
		member.Walk(func(node *syntax.Node) {
			if node.Enclosing(syntax.Class) == class {
				visit(node)
			}
		})
	}
}

// tokenOfClass is the type that a resource's class gives itself, or empty.
func tokenOfClass(file *syntax.File, class *syntax.Node) string {
	if !slices.ContainsFunc(class.Head.Items, func(base *syntax.Node) bool { return base.Text == "CustomResource" }) {
		return ""
	}
	token := ""
	walkMembers(class, func(node *syntax.Node) {
		if node.Is(syntax.String) && strings.HasPrefix(node.Text, index.TokenPrefix) && declaresToken(node) {
			token = node.Text
		}
	})
	for i := 0; token == "" && i < len(file.Statements); i++ {
		token = classesIn(file.Statements[i]).tokens[class.Text]
	}
	return token
}

func declaresToken(literal *syntax.Node) bool {
	parent := literal.Parent
	isTypeMember := parent.Is(syntax.Property) && parent.Text == typeMember
	return isTypeMember || parent.Callee() == "type_token" || callsBase(parent)
}

func callsBase(call *syntax.Node) bool {
	return call.Is(syntax.Call) && (call.Head.Is(syntax.Super) || call.Callee() == "__init__")
}

type namesKey struct{ class *syntax.Node }

// definitions handles the classes and interfaces of an SDK's source, which spell out their apiVersion and kind.
func (f *finder) definitions() {
	for _, statement := range f.File.Statements {
		for _, class := range classesIn(statement).classes {
			for _, names := range syntax.Memo(statement, namesKey{class}, func() []Names { return namesInClass(class) }) {
				f.add(&Definition{names, tokenOfClass(f.File.File, class)})
			}
		}
	}
}

func namesInClass(class *syntax.Node) []Names {
	var apiVersions, kinds []Slot
	note := func(key string, literal *syntax.Node) {
		switch {
		case !literal.Is(syntax.String):
		case key == "kind":
			kinds = append(kinds, Slot{Node: literal, Text: literal.Text, Known: true})
		case key == "apiVersion" || key == "api_version":
			apiVersions = append(apiVersions, Slot{Node: literal, Text: literal.Text, Known: true})
		}
	}
	walkMembers(class, func(node *syntax.Node) {
		switch {
		case node.Is(syntax.Property) && node.Parent.Is(syntax.Class):
			note(node.Text, onlyLiteralType(node.Type))
		case node.Is(syntax.Assign) && node.Head.Is(syntax.Member) && isInputs(node.Head.Head):
			note(node.Head.Text, node.Value)
		case node.Callee() == "set" && len(node.Items) == 3:
			note(node.Items[1].Text, node.Items[2])
		}
	})
	if len(apiVersions) == 0 || len(kinds) == 0 {
		return nil
	}
	all := make([]Names, max(len(apiVersions), len(kinds)))
	for i := range all {
		all[i] = Names{class, apiVersions[min(i, len(apiVersions)-1)], kinds[min(i, len(kinds)-1)], true}
	}
	return all
}

// isInputs recognizes what the generators collect a resource's inputs in.
func isInputs(node *syntax.Node) bool {
	return node != nil && slices.Contains([]string{"resourceInputs", "inputs", "props", "__props__", "__props__.__dict__"}, node.Written())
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
