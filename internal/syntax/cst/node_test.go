package cst

import (
	"testing"

	sitter "github.com/tree-sitter/go-tree-sitter"
	python "github.com/tree-sitter/tree-sitter-python/bindings/go"
)

func TestFlattenMatchesTheLibrary(t *testing.T) {
	const source = "def f(a, b=1):\n    return {'é': [a, g(b, c=2)], **d}\nx = = 1\n"
	parser := NewParser(NewGrammar(python.Language()))
	defer parser.Close()
	flat, err := parser.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	tree := parser.run(source)
	defer tree.Close()
	var compare func(Node, *sitter.Node)
	compare = func(got Node, want *sitter.Node) {
		if got.Type() != want.Kind() || got.Text() != want.Utf8Text([]byte(source)) || got.Broken() != want.HasError() {
			t.Fatalf("got %s %q, want %s", got.Type(), got.Text(), want.ToSexp())
		}
		for i := range want.NamedChildCount() {
			child := got.Child(int(i))
			if compare(child, want.NamedChild(i)); child.Role() != want.FieldNameForNamedChild(uint32(i)) {
				t.Errorf("%q fills the field %q", child.Text(), child.Role())
			}
		}
		if got.Child(int(want.NamedChildCount())).Exists() {
			t.Errorf("%q has too many children", got.Text())
		}
	}
	compare(flat.Root(), tree.RootNode())
}
