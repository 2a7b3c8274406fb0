package edit

import (
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

var (
	plainScalar = regexp.MustCompile(`^([A-Za-z]|\.{0,2}/|\d[\w-]*\.[A-Za-z]{3})[\w./-]*( [\w./-]+)*$`)
	amount      = regexp.MustCompile(`^\d[\d.]*([KMGTPE]i|[kMGTPmsh]|ms)$`)
	typedScalar = regexp.MustCompile(`^(?i:y|n|yes|no|on|off|true|false|null)$`)
)

// isPlainScalar reports whether YAML takes a text without quotes, which might end the string around it.
func isPlainScalar(word string) bool {
	return plainScalar.MatchString(word) && !typedScalar.MatchString(word) || amount.MatchString(word)
}

var quotable = regexp.MustCompile(`^[\w*./:-]*$`)

// IsQuotable reports whether a text stands for itself in any quotes, as Off does, which YAML reads as false without them.
func IsQuotable(word string) bool { return quotable.MatchString(word) }

// setScalar is SetString for YAML. Only a file's scalar gains quotes, since in a program they might end the string around it.
func (e *Editor) setScalar(scalar *syntax.Node, value string) []text.Edit {
	hasQuotes := scalar.Is(syntax.String) && scalar.Local.Inner != scalar.Local.Span
	switch {
	case isPlainScalar(value) && !scalar.Is(syntax.String):
		return e.Replace(scalar, Str(value))
	case isPlainScalar(value), hasQuotes && IsQuotable(value):
		return []text.Edit{{Span: e.Inner(scalar), Text: value}}
	case e.Grammar.IsData() && scalar.Is(syntax.String) && IsQuotable(value):
		return []text.Edit{{Span: e.Span(scalar), Text: `"` + value + `"`}}
	}
	return nil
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
