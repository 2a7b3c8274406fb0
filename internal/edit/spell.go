package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pulumi-k8s-ls/internal/spelling"
)

var (
	identifier  = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	plainScalar = regexp.MustCompile(`^([A-Za-z]|\.{0,2}/|\d[\w-]*\.[A-Za-z]{3})[\w./-]*( [\w./-]+)*$`)
	typedScalar = regexp.MustCompile(`^(?i:y|n|yes|no|on|off|true|false|null)$`)
)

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
		key = spelling.SnakeCase(key)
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
		return isPlainScalar(word)
	}
	if isKey && m.Keywords {
		return identifier.MatchString(word) && !slices.Contains(m.spelling.Reserved, word)
	}
	return true
}

// isPlainScalar reports whether YAML takes a text without quotes, which might end the string around it.
func isPlainScalar(word string) bool {
	return plainScalar.MatchString(word) && !typedScalar.MatchString(word)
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
