package edit

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// importStatement is a statement that imports one or more names.
type importStatement struct {
	// Whole is Span with what leads up to it, such as an export.
	Span, Whole text.Span
	// Block is the innermost block that holds the statement. It is empty at the top of the file.
	Block text.Span
	// Module is the path of the module, written at ModuleSpan.
	Module     []string
	ModuleSpan text.Span
	Names      []*imported
	// Shared marks a statement that also does something else, so that it cannot be replaced as a whole.
	Shared bool
}

func (s *importStatement) isAtTop() bool { return s.Block == text.Span{} }

// imported is one name that a statement binds.
type imported struct {
	Local string
	// Path is what the name stands for: the module's path, then the member's name if it is one.
	Path []string
	// Span covers the name and its alias in the statement.
	Span text.Span
	// TypeOnly marks a name that does not exist at run time.
	TypeOnly  bool
	statement *importStatement
}

func (i *imported) asMember() NewMember {
	return NewMember{Name: last(i.Path), Local: i.Local, TypeOnly: i.TypeOnly}
}

func (n *names) declareImport(node *syntax.Node) {
	statement := &importStatement{
		Span: n.file.Span(node), Whole: n.file.Outer(node), Block: n.blockOf(node),
		Module: syntax.SplitModule(node.Text), ModuleSpan: n.file.Span(node.Value), Shared: node.Has(syntax.Shared),
	}
	home := n.home(node, false)
	if node.Has(syntax.Whole) {
		home.wildcards = append(home.wildcards, statement)
	} else if len(node.Items) == 0 {
		return
	}
	n.imports = append(n.imports, statement)
	for _, item := range node.Items {
		name := &imported{
			Local: item.Text, Path: statement.Module, Span: n.file.Span(item), TypeOnly: item.Has(syntax.InType), statement: statement,
		}
		if item.Head != nil {
			name.Path = append(slices.Clip(name.Path), item.Head.Text)
		} else if item.Has(syntax.Whole) {
			name.Path = name.Path[:1]
		}
		statement.Names = append(statement.Names, name)
		found := home.bind(name.Local)
		if found.imports == nil || !slices.Equal(found.imports[0].Path, name.Path) {
			found.give(nil)
		}
		found.imports = append(found.imports, name)
	}
}

// blockOf is the innermost block around a statement that may not run, or the empty span.
func (n *names) blockOf(node *syntax.Node) text.Span {
	for ; node.Parent != nil; node = node.Parent {
		switch parent := node.Parent; {
		case parent.Is(syntax.Block) && parent.Has(syntax.MayNotRun|syntax.Scoped), parent.Is(syntax.Class):
			return n.file.Span(parent)
		case !parent.IsOneOf(syntax.Block, syntax.Export):
			return n.file.Span(node)
		}
	}
	return text.Span{}
}
