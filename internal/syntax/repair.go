package syntax

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/text"
)

// Repair is a text that is likelier to parse than one that is half typed. With an open string or bracket,
// tree-sitter often loses the enclosing call, which is just when completion is asked for.
type Repair struct {
	Source string
	// Added bytes were inserted at the offset At, which is not before the cursor.
	At, Added int
	// Closer is the quote that was inserted to end an open string.
	Closer string
	// closed is where the closers start that a repair put in the place of the text's end, or 0.
	closed int
}

// Undo maps a span of the mended text back to the original.
func (r Repair) Undo(span text.Span) text.Span {
	back := func(offset int) int {
		if r.closed > 0 {
			offset = min(offset, r.closed)
		}
		return max(min(offset, r.At), offset-r.Added)
	}
	return text.Span{Start: back(span.Start), End: back(span.End)}
}

// Placeholder is the word that a repair writes where a key or a value is still missing.
const Placeholder = "__cursor__"

// Repairs lists ways to mend the text at a cursor, the least intrusive first.
func (g *Grammar) Repairs(source string, cursor int) []Repair {
	if g.IsData() {
		return embeddedRepairs(source, cursor)
	}
	state := g.scan(source[:cursor])
	if state.inComment {
		return nil
	}
	// A stem finishes the token at the cursor, and a tail what has to follow it.
	var at int
	var stem, closer string
	switch rest := source[cursor:]; {
	case state.quote == "":
		if at = len(source) - len(strings.TrimLeftFunc(rest, text.IsWordPart)); at == cursor && !endsWord(source[:cursor]) {
			stem = Placeholder
		}
	case slices.Contains(g.LongQuotes, state.quote) && strings.Contains(rest, state.quote):
		return embeddedRepairs(source, cursor)
	default:
		word := strings.TrimLeftFunc(rest, func(r rune) bool { return text.IsWordPart(r) || strings.ContainsRune("./-:", r) })
		if at = len(source) - len(word); strings.HasPrefix(word, state.quote) {
			at += len(state.quote)
		} else {
			stem, closer = state.quote, state.quote
		}
	}
	var repairs []Repair
	for _, cut := range []func(string, int) int{nil, endOfBlock, func(_ string, at int) int { return at }} {
		for _, tail := range []string{"", ",", ": 0", ": 0,"} {
			added := stem + tail
			mended, closed := source[:at]+added+source[at:], 0
			if cut != nil {
				closed = cut(mended, at+len(added))
				mended = mended[:closed]
				mended += g.scan(mended).closers()
			}
			repairs = append(repairs, Repair{mended, at, len(added), closer, closed})
			if withComma := commaBefore(mended, cursor); withComma != mended && len(state.open) > 0 && cut == nil {
				repairs = append(repairs, Repair{withComma, at, len(added), closer, 0})
			}
		}
	}
	return repairs
}

// commaBefore supplies the comma that the line above the cursor lacks, in the place of a blank so that nothing moves.
func commaBefore(source string, cursor int) string {
	line := text.LineStart(source, cursor)
	above := strings.TrimRight(source[:line], " \t\r\n")
	if above == "" || line == cursor || text.Indent(source, line) == "" || strings.ContainsAny(above[len(above)-1:], ",([{:") {
		return source
	}
	return source[:line] + "," + source[line+1:]
}

// embeddedRepairs mends YAML in a string, where a key or a value may be missing or lack its colon.
func embeddedRepairs(source string, cursor int) []Repair {
	at := len(source) - len(strings.TrimLeftFunc(source[cursor:], text.IsWordPart))
	var repairs []Repair
	for _, added := range []string{": 0", "x", "x: 0"} {
		if strings.HasPrefix(added, "x") != (at > cursor || endsWord(source[:cursor])) {
			repairs = append(repairs, Repair{Source: source[:at] + added + source[at:], At: at, Added: len(added)})
		}
	}
	return repairs
}

func endsWord(prefix string) bool { return strings.TrimRightFunc(prefix, text.IsWordPart) != prefix }

// endOfBlock is the end of the lines after offset that are indented at least as far as its own.
func endOfBlock(source string, offset int) int {
	indent, end := len(text.Indent(source, offset)), text.LineEnd(source, offset)
	for indent > 0 && end < len(source) {
		next := text.NextLine(source, end)
		if !text.EndsLine(source, next) && len(text.Indent(source, next)) < indent {
			break
		}
		end = text.LineEnd(source, next)
	}
	return end
}

// NextCode skips blanks and comments.
func (g *Grammar) NextCode(source string) string {
	for {
		source = strings.TrimLeft(source, " \t\r\n")
		switch {
		case strings.HasPrefix(source, g.Comment):
			source = source[text.LineEnd(source, 0):]
		case g.Slashes && strings.HasPrefix(source, "/*"):
			_, source, _ = strings.Cut(source[len("/*"):], "*/")
		default:
			return source
		}
	}
}

// EndsItem reports whether an item of an object or a call needs no comma before the text that follows it.
func (g *Grammar) EndsItem(rest string) bool {
	rest = g.NextCode(rest)
	return rest == "" || strings.ContainsAny(rest[:1], ",})")
}
