package edit

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"pulumi-k8s-ls/internal/syntax"
)

// Expr is a value to write: a Str, a Blank, a bool, Code, Taken, Entries, Exprs or a Construct.
type Expr any

type (
	// Str is written as a string literal.
	Str string
	// Blank is written between quotes as it is.
	Blank string
	// Code is written as it is.
	Code string
	// Exprs is written as a list.
	Exprs []Expr
	// Entries is written as an object.
	Entries []KeyValue
	// KeyValue is one of Entries. Its key is in camelCase.
	KeyValue struct {
		Key   string
		Value Expr
	}
	// Construct is written as a call. Keywords exist only in a language that has them.
	Construct struct {
		Callee    string
		Arguments Exprs
		Keywords  Entries
	}
)

// Manner is how the code around a place writes its objects.
type Manner struct {
	spelling *Spelling
	// Quote opens and closes strings. It is empty in YAML that does without.
	Quote string
	// Snake turns camelCase keys into snake_case.
	Snake bool
	// QuotedKeys and Keywords say how the keys of the object at hand are written.
	QuotedKeys, Keywords bool
	YAML                 bool
	// flow means that the object at hand is YAML between brackets.
	flow bool
}

// MannerAt looks at the code around a node. With snake, keys are in snake_case unless their neighbours are not.
func (e *Editor) MannerAt(node *syntax.Node, snake bool) Manner {
	object := node
	if !object.Is(syntax.Object) && !IsBraced(node) {
		object = node.Enclosing(syntax.Object)
	}
	manner := Manner{spelling: e.Spelling, YAML: node.Has(syntax.Embedded), Keywords: object.Has(syntax.Keywords)}
	if manner.YAML {
		manner.flow = object.Has(syntax.Flow)
		if isJSON(node) && (e.Grammar.IsData() || hasPlainQuotes(object)) {
			manner.Quote = `"`
		}
		return manner
	}
	manner.Quote = e.quote(node)
	manner.QuotedKeys = !e.BareKeys || object != nil && len(object.Items) > 0 && allKeysQuoted(object)
	manner.Snake = snake && e.SnakeCase && (manner.Keywords || !usesCamelCase(object.Container()))
	return manner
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
	return node.Has(syntax.Flow) && (filepath.Ext(node.Statement.Path) == ".json" || len(node.Items) > 0 && !isKeyBare(node.Items[0]))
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

var (
	identifier  = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	plainScalar = regexp.MustCompile(`^[A-Za-z][\w./-]*( [\w./-]+)*$`)
	typedScalar = regexp.MustCompile(`^(?i:y|n|yes|no|on|off|true|false|null)$`)
)

// SnakeCase is the spelling of a plain camelCase name among keyword arguments.
func SnakeCase(name string) string {
	snake := make([]byte, 0, len(name)+4)
	for i := range len(name) {
		c := name[i]
		if isUpper(c) && i > 0 && !isUpper(name[i-1]) && name[i-1] != '_' {
			snake = append(snake, '_')
		}
		if isUpper(c) {
			c += 'a' - 'A'
		}
		snake = append(snake, c)
	}
	return string(snake)
}

func isUpper(c byte) bool {
	return 'A' <= c && c <= 'Z'
}

// Escape makes any text fit between the quotes of a string, in every language here and also in a template.
func Escape(value string) string {
	if !strings.ContainsFunc(value, needsEscape) {
		return value
	}
	var out strings.Builder
	for _, r := range value {
		if needsEscape(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func needsEscape(r rune) bool {
	const lastOfFourDigits = 0xFFFF
	return strings.ContainsRune("\\\"'`{}", r) || r <= lastOfFourDigits && !unicode.IsPrint(r)
}

// Key writes a key with what separates it from its value.
func (m Manner) Key(key string) string {
	if m.Keywords {
		return m.BareKey(key) + "="
	}
	return m.BareKey(key) + ": "
}

// BareKey writes a key alone.
func (m Manner) BareKey(key string) string {
	if m.Snake {
		key = SnakeCase(key)
	}
	needsQuotes := !m.Keywords && (m.QuotedKeys || !identifier.MatchString(key))
	if m.YAML || needsQuotes {
		return m.Write(Str(key))
	}
	return key
}

// CanSpell reports whether a key or a value can be written here at all.
func (m Manner) CanSpell(word string, isKey bool) bool {
	if m.YAML {
		return plainScalar.MatchString(word) && !typedScalar.MatchString(word) // quotes might end the string around it
	}
	if isKey && m.Keywords {
		return identifier.MatchString(word) && !slices.Contains(m.spelling.Reserved, word)
	}
	return true
}

// Write spells a value on one line.
func (m Manner) Write(value Expr) string {
	inner := m
	inner.Keywords = false
	switch value := value.(type) {
	case Str:
		return m.Quote + Escape(string(value)) + m.Quote
	case Blank:
		return m.Quote + string(value) + m.Quote
	case bool:
		if m.YAML {
			return strconv.FormatBool(value)
		}
		if value {
			return m.spelling.True
		}
		return m.spelling.False
	case Taken:
		return strings.TrimSpace(value.text)
	case Exprs:
		return "[" + strings.Join(inner.writeAll(value), ", ") + "]"
	case Entries:
		entries := strings.Join(inner.writeEntries(value), ", ")
		if m.spelling.BareKeys && entries != "" {
			return "{ " + entries + " }"
		}
		return "{" + entries + "}"
	case Construct:
		keywords := Manner{spelling: m.spelling, Quote: m.Quote, Keywords: true}
		arguments := append(inner.writeAll(value.Arguments), keywords.writeEntries(value.Keywords)...)
		return value.Callee + "(" + strings.Join(arguments, ", ") + ")"
	}
	return fmt.Sprint(value)
}

func (m Manner) writeAll(values Exprs) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = m.Write(value)
	}
	return texts
}

func (m Manner) writeEntries(entries Entries) []string {
	texts := make([]string, len(entries))
	for i, entry := range entries {
		texts[i] = m.Key(entry.Key) + m.Write(entry.Value)
	}
	return texts
}

// Entry spells a key and its value. YAML gets a block, whose further lines start with nextLine.
func (m Manner) Entry(key string, value Expr, nextLine string) string {
	if taken, isTaken := value.(Taken); isTaken {
		return taken.under(m.BareKey(key), nextLine)
	}
	nested, isObject := value.(Entries)
	list, isList := value.(Exprs)
	if len(list) == 1 {
		nested, isObject = list[0].(Entries)
	}
	if !m.YAML || m.flow || !isObject {
		return m.Key(key) + m.Write(value)
	}
	block, indent := m.BareKey(key)+":", nextLine+"  "
	for i, entry := range nested {
		start := indent
		if isList && i == 0 {
			start = nextLine + "- "
		}
		block += start + m.Entry(entry.Key, entry.Value, indent)
	}
	return block
}
