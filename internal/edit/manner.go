package edit

import (
	"cmp"
	"path/filepath"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
)

// This file finds out how the code around a place is written.

// Manner is how the code around a place writes its objects.
type Manner interface {
	// Key writes a key with what separates it from its value, and BareKey one alone.
	Key(key string) string
	BareKey(key string) string
	// Write spells a value on one line.
	Write(value Expr) string
	// Entry spells a key and its value. Further lines, as in a block of YAML, start with nextLine.
	Entry(key string, value Expr, nextLine string) string
	// CanSpellKey and CanSpellValue report whether a word can be written here at all.
	CanSpellKey(key string) bool
	CanSpellValue(value string) bool
	// HasQuotes is false in YAML that does without.
	HasQuotes() bool
	// Within is the manner of a new object, in the place of a value.
	Within() Manner

	// cased is a camelCase key, in the case that is written here.
	cased(key string) string
	// takes reports whether a value that comes from elsewhere can be written here.
	takes(value Expr) bool
}

// MannerAt looks at the code around a node. With snake, keys are in snake_case unless their neighbours are not.
func (e *Editor) MannerAt(node *syntax.Node, snake bool) Manner {
	object := node
	if !object.Is(syntax.Object) && !IsBraced(node) {
		object = node.Enclosing(syntax.Object)
	}
	if node.Has(syntax.Embedded) {
		return e.yamlMannerAt(node, object)
	}
	manner := e.codeMannerAt(node)
	hasKeys := object != nil && len(object.Items) > 0
	manner.quotesKeys = !e.BareKeys || hasKeys && allKeysQuoted(object)
	mayBeSnake := snake && e.SnakeCase
	if object.Has(syntax.Keywords) {
		manner.isSnake = mayBeSnake
		return keywordManner{manner}
	}
	manner.isSnake = mayBeSnake && !usesCamelCase(object.Container())
	return manner
}

func (e *Editor) codeMannerAt(node *syntax.Node) codeManner {
	return codeManner{punctuation: punctuation{e.Spelling, e.quote(node)}}
}

func (e *Editor) yamlMannerAt(node, object *syntax.Node) Manner {
	manner := flowManner{punctuation{spelling: e.Spelling}}
	if isJSON(node) && (e.Grammar.IsData() || hasPlainQuotes(object)) {
		manner.quote = `"`
	}
	if object.Has(syntax.Flow) {
		return manner
	}
	return blockManner{manner}
}

// hasPlainQuotes reports whether the string that holds an object takes a double quote as it is.
func hasPlainQuotes(object *syntax.Node) bool {
	for ; object.Has(syntax.Embedded); object = object.Parent {
		if object.Is(syntax.Object) && len(object.Items) > 0 && strings.HasPrefix(object.Items[0].Written(), `"`) {
			return true
		}
	}
	return false
}

// isJSON reports whether a node lies in a document that is in braces, and does not start with a bare key.
func isJSON(node *syntax.Node) bool {
	for node.Parent != nil && node.Parent.Has(syntax.Embedded) {
		node = node.Parent
	}
	isKeyBare := func(entry *syntax.Node) bool {
		return entry.Head != nil && entry.Head.Local.Inner == entry.Head.Local.Span
	}
	if !node.Has(syntax.Flow) {
		return false
	}
	startsQuoted := len(node.Items) > 0 && !isKeyBare(node.Items[0])
	return startsQuoted || filepath.Ext(node.Statement.Path) == ".json"
}

// IsBraced reports whether a node is a list in braces, which is how Python reads an object that has no colon yet.
func IsBraced(node *syntax.Node) bool {
	return node.Is(syntax.List) && node.Has(syntax.Unordered)
}

func allKeysQuoted(object *syntax.Node) bool {
	for _, item := range object.Items {
		if !item.Is(syntax.Entry) || !item.Head.Is(syntax.String) || !identifier.MatchString(item.Text) {
			return false
		}
	}
	return true
}

func usesCamelCase(literal *syntax.Node) bool {
	camel, snake := 0, 0
	literal.Walk(func(node *syntax.Node) {
		if node.Kind == syntax.Entry && !node.Has(syntax.Keywords) && identifier.MatchString(node.Text) {
			if strings.Contains(node.Text, "_") {
				snake++
			} else if node.Text != strings.ToLower(node.Text) {
				camel++
			}
		}
	})
	return camel > snake
}

// quoteNear is the quote of the nearest plain string.
func quoteNear(node *syntax.Node) string {
	quote := ""
	for at := node; at != nil && quote == ""; at = at.Parent {
		at.Walk(func(literal *syntax.Node) { quote = cmp.Or(quote, plainQuote(literal)) })
	}
	return quote
}

func plainQuote(literal *syntax.Node) string {
	if !literal.Is(syntax.String) || literal.Has(syntax.Piece|syntax.Embedded) {
		return ""
	}
	quote := literal.Statement.Text[literal.Local.Span.Start:literal.Local.Inner.Start]
	if quote != `"` && quote != "'" {
		return ""
	}
	return quote
}

// quote is that of the nearest plain string, in a node's statement or else in the file.
func (e *Editor) quote(near *syntax.Node) string {
	quote := quoteNear(near)
	for i := 0; quote == "" && i < len(e.Statements); i++ {
		quote = quoteNear(e.Statements[i].Root)
	}
	return cmp.Or(quote, `"`)
}
