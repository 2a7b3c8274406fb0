package edit

import (
	"fmt"
	"strings"
)

// This file spells what looks alike in every manner.

// punctuation is the language's spelling, and the quote that opens and closes strings.
type punctuation struct {
	spelling *Spelling
	quote    string
}

func (p punctuation) HasQuotes() bool { return p.quote != "" }

// write leaves the parts of a list or an object to a manner.
func (p punctuation) write(value Expr, inner Manner) string {
	switch value := value.(type) {
	case Str:
		return p.quote + Escape(string(value)) + p.quote
	case Blank:
		return p.quote + string(value) + p.quote
	case Taken:
		return strings.TrimSpace(value.text)
	case Exprs:
		return "[" + strings.Join(writeAll(inner, value), ", ") + "]"
	case Entries:
		entries := strings.Join(writeEntries(inner, value), ", ")
		if p.spelling.BareKeys && entries != "" {
			return "{ " + entries + " }"
		}
		return "{" + entries + "}"
	}
	return fmt.Sprint(value)
}

func writeAll(m Manner, values Exprs) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = m.Write(value)
	}
	return texts
}

func writeEntries(m Manner, entries Entries) []string {
	texts := make([]string, len(entries))
	for i, entry := range entries {
		texts[i] = m.Key(entry.Key) + m.Write(entry.Value)
	}
	return texts
}
