package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

// ties are the names at the top of a file through which a statement bears on others.
type ties struct {
	// sets lists the names that it declares or may change, and uses all that it mentions.
	sets, uses []string
	// imported lists the names that it imports. A module is in no need of the statements that call into it.
	imported []string
	imports  bool
}

type tiesKey struct{}

func tiesOf(statement *syntax.Statement) *ties {
	return syntax.Memo(statement, tiesKey{}, func() *ties {
		t := &ties{}
		t.read(statement.Root, true)
		slices.Sort(t.uses)
		t.uses = slices.Compact(t.uses)
		return t
	})
}

func (t *ties) read(node *syntax.Node, atTop bool) {
	switch {
	case node.Is(syntax.Name):
		t.uses = append(t.uses, node.Text)
	case !atTop:
	case node.Is(syntax.Import):
		for _, name := range node.Items {
			t.imported = append(t.imported, name.Text)
		}
		t.imports = true
	case node.Is(syntax.Function), node.Is(syntax.Class):
		t.sets = append(t.sets, node.Text)
		atTop = false
	case node.Is(syntax.Assign), node.Is(syntax.For):
		t.set(node.Head)
	case node.Is(syntax.Call) && node.Has(syntax.Discarded):
		for _, changed := range append([]*syntax.Node{node.Head.Head}, node.Items...) {
			t.set(changed)
		}
	}
	node.EachChild(func(child *syntax.Node) { t.read(child, atTop) })
}

func (t *ties) set(target *syntax.Node) {
	root, _ := target.Chain()
	if root.Is(syntax.Object) && !root.Has(syntax.InType) {
		return
	}
	for name := range root.Targets() {
		t.sets = append(t.sets, name.Text)
	}
}

// Extent is how much of a file a run takes.
type Extent struct {
	statements []*syntax.Statement
	// cursor is the statement that an editor asks about, or nil, and local the offset in it.
	cursor *syntax.Statement
	local  int
}

// Whole is all of a file.
func Whole(file *syntax.File) Extent { return Extent{statements: file.Statements} }

// WholeAt is all of a file, for a question about an offset.
func WholeAt(file *syntax.File, offset int) Extent { return extentAt(file, offset, file.Statements) }

func extentAt(file *syntax.File, offset int, statements []*syntax.Statement) Extent {
	extent := Extent{statements: statements}
	for _, statement := range file.Statements {
		if start := file.Offset(statement); start <= offset {
			extent.cursor, extent.local = statement, offset-start
		}
	}
	return extent
}

// towardsCursor makes an open question of a condition that rules out the code at the cursor, which would else be part of nothing.
func (m *Machine) towardsCursor(when cond, then *syntax.Node, otherwise ...*syntax.Node) cond {
	skipsThen := when == never && m.holdsCursor(then)
	skipsOtherwise := when == always && slices.ContainsFunc(otherwise, m.holdsCursor)
	if skipsThen || skipsOtherwise {
		return m.atom(false)
	}
	return when
}

func (m *Machine) holdsCursor(code *syntax.Node) bool {
	return code != nil && code.Statement == m.extent.cursor && code.Local.Span.Touches(m.extent.local)
}

// isBeingTyped reports whether a string, an object or a list is at the cursor, where one that is empty is about to be filled.
func (m *Machine) isBeingTyped(v Value) bool {
	return m.holdsCursor(v.literal) && v.literal.IsOneOf(syntax.String, syntax.Object, syntax.List)
}

// Around takes the statements that tell what the code at an offset is for: its own, those that use what
// that declares or changes, and those that all these draw on. It goes by names alone, so it serves completion and not findings.
func Around(file *syntax.File, offset int) Extent {
	all := make([]*ties, len(file.Statements))
	imported := map[string]bool{}
	chosen := make([]bool, len(all))
	for i, statement := range file.Statements {
		start := file.Offset(statement)
		all[i] = tiesOf(statement)
		chosen[i] = start <= offset && offset <= start+len(statement.Text)
		for _, name := range all[i].imported {
			imported[name] = true
		}
	}
	sets := func(t *ties) []string { return t.sets }
	uses := func(t *ties) []string { return t.uses }
	spreadOver(all, chosen, imported, sets, uses)
	spreadOver(all, chosen, imported, uses, sets)
	var statements []*syntax.Statement
	for i, statement := range file.Statements {
		if chosen[i] || all[i].imports {
			statements = append(statements, statement)
		}
	}
	return extentAt(file, offset, statements)
}

// maxSpreads bounds the passes over a file. After that, every statement is taken.
const maxSpreads = 20

// spreadOver also chooses each statement that takes a name which a chosen one gives.
func spreadOver(all []*ties, chosen []bool, except map[string]bool, gives, takes func(*ties) []string) {
	given := map[string]bool{}
	isGiven := func(name string) bool { return given[name] }
	takesGiven := func(t *ties) bool { return len(given) > 0 && slices.ContainsFunc(takes(t), isGiven) }
	for pass, grew := 0, true; grew; pass++ {
		before := len(given)
		for i, t := range all {
			chosen[i] = chosen[i] || pass > maxSpreads || takesGiven(t)
			if !chosen[i] {
				continue
			}
			for _, name := range gives(t) {
				if !except[name] {
					given[name] = true
				}
			}
		}
		grew = len(given) > before
	}
}
