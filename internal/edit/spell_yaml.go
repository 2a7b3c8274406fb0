package edit

import (
	"regexp"
	"slices"
	"strings"
)

var (
	plainScalar = regexp.MustCompile(`^([A-Za-z]|\.{0,2}/|\d[\w-]*\.[A-Za-z]{3})[\w./-]*( [\w./-]+)*$`)
	typedScalar = regexp.MustCompile(`^(?i:y|n|yes|no|on|off|true|false|null)$`)
)

// isPlainScalar reports whether YAML takes a text without quotes, which might end the string around it.
func isPlainScalar(word string) bool {
	return plainScalar.MatchString(word) && !typedScalar.MatchString(word)
}

// flowManner is that of YAML between brackets, and so of JSON.
type flowManner struct{ punctuation }

func (m flowManner) Key(key string) string { return m.BareKey(key) + ": " }

func (m flowManner) BareKey(key string) string { return m.Write(Str(key)) }

func (m flowManner) Write(value Expr) string { return m.write(value, m) }

func (m flowManner) Entry(key string, value Expr, nextLine string) string {
	if taken, isTaken := value.(Taken); isTaken {
		return taken.under(m.BareKey(key), nextLine)
	}
	return m.Key(key) + m.Write(value)
}

func (flowManner) CanSpellKey(key string) bool { return isPlainScalar(key) }

func (flowManner) CanSpellValue(value string) bool { return isPlainScalar(value) }

func (m flowManner) Within() Manner { return m }

func (flowManner) cased(key string) string { return key }

// A block cannot go between brackets.
func (flowManner) takes(value Expr) bool {
	return !holdsTaken(value, func(taken Taken) bool { return !taken.isInBrackets })
}

// blockManner is that of YAML which goes by its indentation. What it writes on one line is between brackets.
type blockManner struct{ flowManner }

func (m blockManner) Entry(key string, value Expr, nextLine string) string {
	nested, isObject := value.(Entries)
	list, isList := value.(Exprs)
	if len(list) == 1 {
		nested, isObject = list[0].(Entries)
	}
	if !isObject {
		return m.flowManner.Entry(key, value, nextLine)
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

// Lines that stood between brackets cannot go into a block.
func (blockManner) takes(value Expr) bool {
	return !holdsTaken(value, func(taken Taken) bool { return taken.isInBrackets && strings.Contains(taken.text, "\n") })
}

func holdsTaken(value Expr, test func(Taken) bool) bool {
	switch value := value.(type) {
	case Taken:
		return test(value)
	case Entries:
		return slices.ContainsFunc(value, func(entry KeyValue) bool { return holdsTaken(entry.Value, test) })
	}
	return false
}
