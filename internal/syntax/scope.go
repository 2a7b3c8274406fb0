package syntax

import (
	"strings"

	"pulumi-k8s-ls/internal/text"
)

// ScopeKind says which names a scope takes and who sees them.
type ScopeKind uint8

// The kinds of scope.
const (
	FunctionScope ScopeKind = iota // also the file's
	BlockScope                     // hoisted names pass through it
	ClassScope                     // the functions inside it do not see its names
	MemberScope                    // nothing sees its names, except through the class
)

type scope struct {
	kind   ScopeKind
	parent *scope
	names  map[string]*Binding
	// receiver is the parameter that stands for the instance.
	receiver string
	// outer holds the names that are declared to belong further out.
	outer map[string]bool
	// wildcards are the modules whose every name was imported.
	wildcards []*ImportStatement
}

func (s *scope) lookup(name string) *Binding {
	for at := s; at != nil; at = at.parent {
		hidden := at.kind == MemberScope || at.kind == ClassScope && at != s
		if binding := at.names[name]; binding != nil && !hidden {
			return binding
		}
	}
	return nil
}

func (s *scope) bind(name string) *Binding {
	if s.names == nil {
		s.names = map[string]*Binding{}
	}
	if s.names[name] == nil {
		s.names[name] = &Binding{Name: name}
	}
	return s.names[name]
}

func (s *scope) class() *scope {
	for s != nil && s.kind != ClassScope && s.kind != MemberScope {
		s = s.parent
	}
	return s
}

// Binding is a name in a scope.
type Binding struct {
	Name     string
	Uses     []*Node
	Exported bool

	value *Node
	// imports holds the imports that bind the name, which all give it the same meaning.
	imports []*Import
	writes  int
	// changed holds the keys that are assigned anywhere below the name. The empty key stands for any.
	changed map[string]bool
	// overridable marks a class's member that something else in the file also sets.
	overridable bool
}

// constant is the one value that the name ever has, or nil.
func (b *Binding) constant() *Node {
	if b == nil || b.writes != 1 {
		return nil
	}
	return b.value
}

// ImportStatement is a statement that imports one or more names.
type ImportStatement struct {
	// Whole is Span with what leads up to it, such as an export.
	Span, Whole text.Span
	// Block is the innermost block that holds the statement. It is empty at the top of the file.
	Block text.Span
	// Module is the path of the module, written at ModuleSpan.
	Module     []string
	ModuleSpan text.Span
	Names      []*Import
	// Shared marks a statement that also does something else, so that it cannot be replaced as a whole.
	Shared bool
}

// Import is one name that a statement binds.
type Import struct {
	Local string
	// Path is what the name stands for: the module's path, then the member's name if it is one.
	Path []string
	// Span covers the name and its alias in the statement.
	Span text.Span
	// TypeOnly marks a name that does not exist at run time.
	TypeOnly  bool
	statement *ImportStatement
}

// NewImport describes a statement to write.
type NewImport struct {
	Module []string
	// If there are no Members, Local names the module itself.
	Members  []NewMember
	Local    string
	TypeOnly bool
	// Like is the text of a statement whose manner the new one follows.
	Like string
}

// NewMember is a name in such a statement.
type NewMember struct {
	Name, Local string
	TypeOnly    bool
}

// SplitModule cuts a module's path into its parts. An npm scope stays with its package's name.
func SplitModule(path string) []string {
	if !strings.Contains(path, "/") {
		return strings.Split(path, ".")
	}
	parts := strings.Split(path, "/")
	if strings.HasPrefix(path, "@") {
		return append([]string{parts[0] + "/" + parts[1]}, parts[2:]...)
	}
	return parts
}

// Alias makes a name that stands for a node, as a YAML alias does.
func Alias(target *Node, span text.Span) *Node {
	return &Node{Kind: Name, Style: Embedded, Span: span, Outer: span, Binding: &Binding{value: target, writes: 1}}
}
