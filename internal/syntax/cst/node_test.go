package cst

import (
	"errors"
	"strings"
	"testing"

	sitter "github.com/tree-sitter/go-tree-sitter"
	python "github.com/tree-sitter/tree-sitter-python/bindings/go"
)

func TestFlattenMatchesTheLibrary(t *testing.T) {
	const source = "def f(a, b=1):\n    return {'é': [a, g(b, c=2)], **d}\nx = = 1\n"
	grammar := NewGrammar(python.Language())
	flat, err := grammar.Parse("first = [1]\n", "", source)
	if err != nil {
		t.Fatal(err)
	}
	library := sitter.NewParser()
	defer library.Close()
	if err := library.SetLanguage(grammar.language); err != nil {
		t.Fatal(err)
	}
	tree := library.Parse([]byte(source), nil)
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
	compare(flat[2].Root(), tree.RootNode())
}

func TestTheLimitOnAParseCountsWork(t *testing.T) {
	grammar := NewGrammar(python.Language())
	// At each of these lines, the grammar's scanner looks ahead through all the others.
	if _, err := grammar.Parse("a = 1\n"+strings.Repeat("# note\n", 2000)+"b = 1\n", "c = 1\n"); !errors.Is(err, errTooMuchWork) {
		t.Errorf("got %v", err)
	}
	if trees, err := grammar.Parse("a = 1\n"); err != nil || trees[0].Root().Broken() {
		t.Errorf("the next parse gave %v", err)
	}
}
