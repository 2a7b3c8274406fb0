package syntax

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

// Builder is what a language's Lower function makes nodes and scopes with.
type Builder struct {
	file   *File
	scope  *scope
	block  text.Span
	arenas []arena
	// effects counts what was declared, assigned or imported. A trial only counts them.
	effects int
	trial   bool
	splices int
	// statements is the number of the root's own items, which the asides follow.
	statements int

	names        []*Node
	reassigned   []*Node
	exported     []*Node
	asides       []*Node
	classes      []*scope
	memberWrites map[string]int
}

// arena holds many nodes in one allocation.
type arena struct {
	nodes []Node
	// reach is where the last of them ends, once a splice has looked. An edit after that moves none.
	reach int
}

// New makes a node that stands where a syntax node does.
func (b *Builder) New(kind Kind, at cst.Node) *Node {
	node := b.NewAt(kind, at.Span())
	if at.Broken() {
		node.Style = Incomplete
	}
	return node
}

// NewAt makes a node at a span.
func (b *Builder) NewAt(kind Kind, span text.Span) *Node {
	last := len(b.arenas) - 1
	if last < 0 || len(b.arenas[last].nodes) == cap(b.arenas[last].nodes) {
		last++
		b.arenas = append(b.arenas, arena{nodes: make([]Node, 0, 32<<min(last, 3))})
	}
	nodes := &b.arenas[last].nodes
	*nodes = (*nodes)[:len(*nodes)+1]
	node := &(*nodes)[len(*nodes)-1]
	node.Kind, node.Span, node.Outer, node.scope = kind, span, span, b.scope
	return node
}

// Leaf makes a node whose text is its source.
func (b *Builder) Leaf(kind Kind, at cst.Node) *Node {
	node := b.New(kind, at)
	node.Text = at.Text()
	if kind == Name {
		b.names = append(b.names, node)
	}
	return node
}

// Dotted makes the name, or the chain of members, that a span spells with dots.
func (b *Builder) Dotted(span text.Span) *Node {
	var node *Node
	start := span.Start
	for part := range strings.SplitSeq(span.In(b.file.Source), ".") {
		name := strings.TrimSpace(part)
		at := start + strings.Index(part, name)
		word := b.NewAt(Word, text.Span{Start: at, End: at + len(name)})
		word.Text, start = name, start+len(part)+1
		if node == nil {
			word.Kind, node, b.names = Name, word, append(b.names, word)
			continue
		}
		member := b.NewAt(Member, text.Span{Start: span.Start, End: word.Span.End})
		member.Head, member.Value, member.Text, node = node, word, name, member
	}
	return node
}

// Source is the text that is being lowered.
func (b *Builder) Source() string { return b.file.Source }

// Group makes a node of some items, of which nil ones are left out.
func (b *Builder) Group(kind Kind, at cst.Node, items ...*Node) *Node {
	node := b.New(kind, at)
	node.Items = slices.DeleteFunc(items, func(item *Node) bool { return item == nil })
	return node
}

// Children makes a node of all the children of a syntax node.
func (b *Builder) Children(kind Kind, at cst.Node, lower func(cst.Node) *Node) *Node {
	node := b.New(kind, at)
	for child := range at.Children() {
		node.Add(lower(child))
	}
	return node
}

// Statement makes the node of an expression whose value is dropped.
func (b *Builder) Statement(at cst.Node, lower func(cst.Node) *Node) *Node {
	if at.Child(1).Exists() {
		return b.Children(Other, at, lower)
	}
	node := lower(at.Child(0))
	if node != nil {
		node.Style |= Statement
	}
	return node
}

// Add appends an item, unless it is nil.
func (n *Node) Add(item *Node) {
	if item != nil {
		n.Items = append(n.Items, item)
	}
}

// Pair makes a node of two parts. An Entry or a Member takes its Text from a key that is written out.
func (b *Builder) Pair(kind Kind, at cst.Node, head, value *Node) *Node {
	node := b.New(kind, at)
	node.Head, node.Value = head, value
	if key := node.key(); key.Is(Word) || key.Is(String) {
		node.Text = key.Text
	}
	return node
}

func (n *Node) key() *Node {
	switch n.Kind {
	case Entry:
		return n.Head
	case Member:
		return n.Value
	}
	return nil
}

// Wrap returns the inner node of something that does not change its value.
func (b *Builder) Wrap(at cst.Node, inner *Node) *Node {
	if inner == nil {
		return b.New(Other, at)
	}
	inner.Outer = at.Span()
	return inner
}

// Merge makes the object that has the entries of all the parts.
func (b *Builder) Merge(at cst.Node, parts ...*Node) *Node {
	object := b.New(Object, at)
	object.Style |= Merged
	for _, part := range parts {
		if part == nil {
			continue
		}
		spread := b.NewAt(Spread, part.Outer)
		spread.Value = part
		object.Add(spread)
	}
	return object
}

// Aside keeps a node that belongs to no expression, such as a type, so that its names count as uses.
func (b *Builder) Aside(node *Node) {
	if node != nil {
		b.asides = append(b.asides, node)
	}
}

// Enter opens a scope, and returns the function that closes it.
func (b *Builder) Enter(kind ScopeKind) (leave func()) {
	outer := b.scope
	b.scope = &scope{kind: kind, parent: outer, receiver: outer.receiver}
	b.effects++
	if kind == ClassScope || kind == MemberScope {
		b.classes = append(b.classes, b.scope)
	}
	return func() { b.scope = outer }
}

// Receiver is the name that stands for the instance in the current scope, in a language where that is a parameter.
func (b *Builder) Receiver() string { return b.scope.receiver }

// SetReceiver changes it for the current scope and those inside it.
func (b *Builder) SetReceiver(name string) { b.scope.receiver = name }

// InClass reports whether the current scope is a class's own body.
func (b *Builder) InClass() bool { return b.scope.class() == b.scope }

// Declare gives a name in the current scope a value. A nil value is one that cannot be known.
func (b *Builder) Declare(name string, value *Node) *Binding { return b.declare(b.scope, name, value) }

// Hoist is Declare in the enclosing function.
func (b *Builder) Hoist(name string, value *Node) *Binding {
	at := b.scope
	for at.kind == BlockScope {
		at = at.parent
	}
	return b.declare(at, name, value)
}

func (b *Builder) declare(at *scope, name string, value *Node) *Binding {
	if b.effects++; b.trial {
		return &Binding{}
	}
	if at.outer[name] {
		b.reassigned = append(b.reassigned, &Node{Text: name, scope: at})
		return &Binding{}
	}
	if at.class() == at {
		b.memberWrites[name]++
	}
	binding := at.bind(name)
	binding.value, binding.imports = value, nil
	binding.writes++
	return binding
}

// DeclareOuter makes a name of the current scope belong to an enclosing one.
func (b *Builder) DeclareOuter(name string) {
	if b.scope.outer == nil {
		b.scope.outer = map[string]bool{}
	}
	b.scope.outer[name] = true
}

// Target makes the node of a name that is being declared. It is no use of the name.
func (b *Builder) Target(at cst.Node, binding *Binding) *Node {
	node := b.New(Name, at)
	node.Text, node.Binding = at.Text(), binding
	return node
}

// Assign makes an assignment to something that exists: a name, a member, or a pattern of them.
func (b *Builder) Assign(at cst.Node, target, value *Node) *Node {
	switch b.effects++; {
	case target.Is(Name):
		b.reassigned = append(b.reassigned, target)
	case target.Is(Member) && target.Head.Is(Self) && target.Head.scope.class() != nil:
		b.declare(target.Head.scope.class(), target.Text, value)
	case target.Is(Member):
		b.memberWrites[target.Text]++
	default:
		target.Walk(func(part *Node) {
			if part.Kind == Name {
				b.reassigned = append(b.reassigned, part)
			}
		})
	}
	return b.Pair(Assign, at, target, value)
}

// Import records a statement and binds its names. One without names imports them all.
func (b *Builder) Import(statement *ImportStatement) {
	b.effects++
	b.file.Imports = append(b.file.Imports, statement)
	if statement.Block = b.block; statement.Whole.Len() == 0 {
		statement.Whole = statement.Span
	}
	if len(statement.Names) == 0 {
		b.scope.wildcards = append(b.scope.wildcards, statement)
	}
	for _, name := range statement.Names {
		name.statement = statement
		binding := b.scope.bind(name.Local)
		if binding.imports == nil || !slices.Equal(binding.imports[0].Path, name.Path) {
			binding.value, binding.imports = nil, nil
			binding.writes++
		}
		binding.imports = append(binding.imports, name)
	}
}

// Export marks a name of the current scope as one that other files use.
func (b *Builder) Export(name string) {
	b.effects++
	b.exported = append(b.exported, &Node{Text: name, scope: b.scope})
}

// EnterBlock opens a block of statements that may not run, and returns the function that closes it.
func (b *Builder) EnterBlock(at cst.Node) (leave func()) {
	outer := b.block
	b.block = at.Span()
	return func() { b.block = outer }
}

// finish resolves the names, now that every declaration has been seen.
func (b *Builder) finish() {
	b.file.Root.Link()
	b.statements = len(b.file.Root.Items)
	for _, name := range b.reassigned {
		if binding := name.scope.lookup(name.Text); binding != nil {
			binding.writes++
		}
	}
	for _, name := range b.exported {
		if binding := name.scope.lookup(name.Text); binding != nil {
			binding.Exported = true
		}
	}
	for _, class := range b.classes {
		for name, member := range class.names {
			member.overridable = b.memberWrites[name] > 1
		}
	}
	b.resolve()
}

// resolve ties each use of a name to its binding.
func (b *Builder) resolve() {
	byStart := func(x, y *Node) int { return x.Span.Start - y.Span.Start }
	slices.SortStableFunc(b.names, byStart)
	slices.SortStableFunc(b.asides, byStart)
	root := b.file.Root
	root.Items = append(root.Items[:b.statements], b.asides...)
	for _, aside := range b.asides {
		if aside.Parent == nil {
			aside.Parent = root
			aside.Link()
		}
	}
	for _, name := range b.names {
		if name.Parent == nil { // part of something that the model leaves out
			name.Parent = root
		}
		if name.Binding = name.scope.lookup(name.Text); name.Binding != nil {
			name.Binding.Uses = append(name.Binding.Uses, name)
		}
	}
	for _, name := range b.names {
		noteChange(name)
	}
}
