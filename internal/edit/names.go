package edit

import (
	"cmp"
	"iter"

	"pulumi-k8s-ls/internal/syntax"
)

// names ties each name that a file writes to its declaration.
type names struct {
	file    *syntax.File
	top     *scope
	scopes  map[*syntax.Node]*scope
	imports []*importStatement
	// declared holds the names that stand as targets, and written lists every name, in whatever scope.
	declared map[*syntax.Node]bool
	written  map[string][]*syntax.Node
	// members lists, by name, the first member of each chain.
	members map[string][]*syntax.Node
}

type scope struct {
	// owner is nil for the file's own.
	owner    *syntax.Node
	bindings map[string]*binding
	// outer holds the names that are declared to belong further out.
	outer     map[string]bool
	wildcards []*importStatement
}

// binding is a name in a scope.
type binding struct {
	name     string
	uses     []*syntax.Node
	exported bool
	value    *syntax.Node
	// imports holds the imports that bind the name, which all give it the same meaning.
	imports []*imported
	writes  int
}

// constant is the one expression that the name is ever given, or nil.
func (b *binding) constant() *syntax.Node {
	if b == nil || b.writes != 1 {
		return nil
	}
	return b.value
}

func (b *binding) hasOneUser() bool { return len(b.uses) == 1 && !b.exported }

func readNames(file *syntax.File, isImported func(string) bool) *names {
	n := &names{
		file: file, top: &scope{}, scopes: map[*syntax.Node]*scope{},
		declared: map[*syntax.Node]bool{}, written: map[string][]*syntax.Node{}, members: map[string][]*syntax.Node{},
	}
	file.Walk(n.declare)
	file.Walk(n.resolve)
	for name, found := range n.top.bindings {
		found.exported = found.exported || isImported(name)
	}
	return n
}

func opensScope(node, child *syntax.Node) bool {
	switch node.Kind {
	case syntax.Function, syntax.Class:
		isDecorators := node.Kind == syntax.Class && child == node.Value
		return child != node.Head && child != node.Type && !isDecorators
	case syntax.Block:
		return node.Has(syntax.Scoped)
	case syntax.For:
		return node.Has(syntax.Declares) && !node.Parent.Is(syntax.Each)
	}
	return node.Kind == syntax.Each
}

// around yields the scopes that code at a node sees, the innermost first.
func (n *names) around(node *syntax.Node) iter.Seq[*scope] {
	return func(yield func(*scope) bool) {
		inFunction, inSignature := false, false
		for child := node; child.Parent != nil; child = child.Parent {
			parent := child.Parent
			isClassOfMethod := inFunction && parent.Is(syntax.Class) && !parent.Has(syntax.Namespace)
			isHidden := isClassOfMethod || inSignature
			inSignature = parent.Is(syntax.Parameter) && child == parent.Type
			if !opensScope(parent, child) || isHidden {
				continue
			}
			inFunction = inFunction || parent.Is(syntax.Function)
			if !yield(n.scopeOf(parent)) {
				return
			}
		}
		yield(n.top)
	}
}

func (n *names) scopeOf(owner *syntax.Node) *scope {
	if n.scopes[owner] == nil {
		n.scopes[owner] = &scope{owner: owner}
	}
	return n.scopes[owner]
}

// home is the scope in which a declaration at a node binds its names.
func (n *names) home(at *syntax.Node, hoisted bool) *scope {
	for found := range n.around(at) {
		if !hoisted || found.owner == nil || found.owner.IsOneOf(syntax.Function, syntax.Class) {
			return found
		}
	}
	return n.top
}

func (s *scope) bind(name string) *binding {
	if s.bindings == nil {
		s.bindings = map[string]*binding{}
	}
	if s.bindings[name] == nil {
		s.bindings[name] = &binding{name: name}
	}
	return s.bindings[name]
}

func (n *names) lookup(at *syntax.Node, name string) *binding {
	for around := range n.around(at) {
		if found := around.bindings[name]; found != nil {
			return found
		}
	}
	return nil
}

func (n *names) declare(node *syntax.Node) {
	binds, hoisted := node.Has(syntax.Declares|syntax.Hoisted), node.Has(syntax.Hoisted)
	switch {
	case node.Kind == syntax.Import && !node.Has(syntax.Reexport):
		n.declareImport(node)
	case node.Kind == syntax.Outer:
		home := n.home(node, true)
		if home.outer == nil {
			home.outer = map[string]bool{}
		}
		for _, word := range node.Items {
			home.outer[word.Text] = true
		}
	case node.Kind == syntax.Parameter:
		n.declareTarget(node.Head, nil, false)
	case !binds:
	case node.Kind == syntax.Assign && node.Text == "":
		n.declareTarget(node.Head, node.Value, hoisted)
	case node.Kind == syntax.For:
		n.declareTarget(node.Head, nil, hoisted)
	case node.Kind == syntax.Name:
		n.declareTarget(node, nil, hoisted)
	case node.Kind == syntax.Function || node.Kind == syntax.Class:
		n.home(node, hoisted).bind(node.Text).give(node)
	}
}

func (b *binding) give(value *syntax.Node) {
	b.value, b.imports = value, nil
	b.writes++
}

// declareTarget binds the names of a target. The value is nil if it is not written out.
func (n *names) declareTarget(target, value *syntax.Node, hoisted bool) {
	switch {
	case target.Is(syntax.Name):
		if home := n.home(target, hoisted); !home.outer[target.Text] {
			n.declared[target] = true
			home.bind(target.Text).give(value)
		}
	case target.Is(syntax.Object) && value != nil:
		for _, entry := range target.Items {
			n.declareTarget(entry.Value, takenFrom(value, entry), hoisted)
		}
	default:
		for name := range target.Targets() {
			n.declareTarget(name, nil, hoisted)
		}
	}
}

// takenFrom is the member of a value that an entry of a pattern stands for.
func takenFrom(value, entry *syntax.Node) *syntax.Node {
	if !entry.Is(syntax.Entry) || entry.Text == "" {
		return nil
	}
	member := *entry
	member.Kind, member.Style, member.Head, member.Value = syntax.Member, syntax.Destructured, value, entry.Head
	return &member
}

func (n *names) resolve(node *syntax.Node) {
	switch {
	case node.Kind == syntax.Name:
		n.written[node.Text] = append(n.written[node.Text], node)
		if found := n.lookup(node, node.Text); found != nil && !n.declared[node] {
			found.uses = append(found.uses, node)
		}
	case node.Kind == syntax.Member && !node.Head.Is(syntax.Member):
		n.members[node.Text] = append(n.members[node.Text], node)
	case node.Kind == syntax.Assign:
		for name := range node.Head.Targets() {
			if found := n.lookup(name, name.Text); found != nil && !n.declared[name] {
				found.writes++
			}
		}
	case node.Kind == syntax.Imported && node.Parent.Is(syntax.Export):
		if found := n.lookup(node, cmp.Or(node.Head, node).Text); found != nil {
			found.exported = true
		}
	}
}
