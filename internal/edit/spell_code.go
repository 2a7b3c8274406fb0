package edit

import (
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/spelling"
)

var identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// codeManner is that of an object or a dict in a program.
type codeManner struct {
	punctuation
	isSnake, quotesKeys bool
}

func (m codeManner) Key(key string) string { return m.BareKey(key) + ": " }

func (m codeManner) BareKey(key string) string {
	key = m.cased(key)
	if m.quotesKeys || !identifier.MatchString(key) {
		return m.Write(Str(key))
	}
	return key
}

func (m codeManner) Write(value Expr) string {
	switch value := value.(type) {
	case bool:
		if value {
			return m.spelling.True
		}
		return m.spelling.False
	case Construct:
		keywords := keywordManner{codeManner{punctuation: m.punctuation}}
		arguments := append(writeAll(m, value.Arguments), writeEntries(keywords, value.Keywords)...)
		return value.Callee + "(" + strings.Join(arguments, ", ") + ")"
	}
	return m.write(value, m)
}

func (m codeManner) Entry(key string, value Expr, _ string) string {
	return m.Key(key) + m.Write(value)
}

func (codeManner) CanSpellKey(string) bool { return true }

func (codeManner) CanSpellValue(string) bool { return true }

func (m codeManner) Within() Manner { return m }

func (m codeManner) cased(key string) string {
	if m.isSnake {
		return spelling.SnakeCase(key)
	}
	return key
}

func (codeManner) takes(Expr) bool { return true }

// keywordManner is that of arguments which are written as name=value. Their values are written as any others.
type keywordManner struct{ codeManner }

func (m keywordManner) Key(key string) string { return m.BareKey(key) + "=" }

func (m keywordManner) BareKey(key string) string { return m.cased(key) }

func (m keywordManner) Entry(key string, value Expr, _ string) string {
	return m.Key(key) + m.Write(value)
}

func (m keywordManner) CanSpellKey(key string) bool {
	return identifier.MatchString(key) && !slices.Contains(m.spelling.Reserved, key)
}
