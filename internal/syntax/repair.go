package syntax

import (
	"path/filepath"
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
	// Opener and Closer must stand around what is written there: the quote that ends an open string, or a blank that YAML needs.
	Opener, Closer string
	// AddsComma means that the line above the cursor lacks its comma.
	AddsComma bool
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

// placeholder is the word that a repair writes where a key or a value is still missing. It must not look like a template's __field__.
const placeholder = "__cursor"

// tails are what may have to follow the token at the cursor.
var tails = []string{"", ",", ": 0", ": 0,"}

// Repairs lists ways to mend the text at a cursor, the least intrusive first. InYAML means that it is in a text that is read as YAML.
func (f *File) Repairs(cursor int, inYAML bool) []Repair {
	g, source := f.Grammar, f.Source
	switch {
	case g.IsData() && filepath.Ext(f.Path) == ".json":
		return g.jsonRepairs(source, cursor)
	case g.IsData():
		return yamlRepairs(source, cursor)
	}
	state := g.scan(source[:cursor])
	isPastQuote := state.quote != "" && !strings.HasSuffix(source[:cursor], state.quote) // or it may be within a long one
	switch {
	case state.inComment:
		return nil
	case slices.Contains(g.LongQuotes, state.quote) && strings.Contains(source[cursor:], state.quote):
		return yamlRepairs(source, cursor)
	case inYAML && isPastQuote:
		return append(yamlRepairs(source, cursor), g.codeRepairs(source, cursor, state)...)
	}
	return g.codeRepairs(source, cursor, state)
}

func (g *Grammar) codeRepairs(source string, cursor int, state *lexer) []Repair {
	end := endOfToken(source, cursor, state.quote)
	var repairs []Repair
	line := text.LineStart(source, cursor)
	lacksComma := len(state.open) > 0 && line < cursor && g.lacksCommaBefore(source, line)
	for _, tail := range tails {
		repair := end.followedBy(tail, source)
		repairs = append(repairs, repair)
		if lacksComma { // it takes the place of a blank, so that nothing moves
			repair.Source, repair.AddsComma = repair.Source[:line]+","+repair.Source[line+1:], true
			repairs = append(repairs, repair)
		}
	}
	for _, tail := range tails {
		repair := end.followedBy(tail, source)
		repairs = append(repairs, g.closedAt(repair, endOfBlock(repair.Source, repair.At+repair.Added)))
	}
	for _, tail := range tails {
		repair := end.followedBy(tail, source)
		repairs = append(repairs, g.closedAt(repair, repair.At+repair.Added))
	}
	return repairs
}

// tokenEnd is where the token at a cursor ends, and what it lacks there.
type tokenEnd struct {
	at int
	// stem finishes the token. If it is the quote of an open string, it is the closer too.
	stem, closer string
}

// endOfToken is given the quote of the string that the cursor is in, if it is in one.
func endOfToken(source string, cursor int, quote string) tokenEnd {
	if quote == "" {
		at := endOfWord(source, cursor)
		if at == cursor && !endsWord(source[:cursor]) {
			return tokenEnd{at: at, stem: placeholder}
		}
		return tokenEnd{at: at}
	}
	rest := strings.TrimLeftFunc(source[cursor:], func(r rune) bool { return text.IsWordPart(r) || strings.ContainsRune("./-:", r) })
	at := len(source) - len(rest)
	if strings.HasPrefix(rest, quote) {
		return tokenEnd{at: at + len(quote)}
	}
	if at > cursor && source[at-1] == ':' { // it follows a key
		at--
	}
	return tokenEnd{at: at, stem: quote, closer: quote}
}

func (e tokenEnd) followedBy(tail, source string) Repair {
	added := e.stem + tail
	return Repair{Source: source[:e.at] + added + source[e.at:], At: e.at, Added: len(added), Closer: e.closer}
}

// closedAt drops the mended text from an offset on, and closes all that is open there.
func (g *Grammar) closedAt(repair Repair, offset int) Repair {
	kept := repair.Source[:offset]
	repair.Source = kept + g.scan(kept).closers()
	repair.closed = offset
	return repair
}

// lacksCommaBefore reports whether a line is indented, and the code above it ends without one.
func (g *Grammar) lacksCommaBefore(source string, line int) bool {
	last := g.scan(source[:line]).last
	return text.Indent(source, line) != "" && last > 0 && !strings.ContainsAny(source[last-1:last], ",([{:")
}

func endOfWord(source string, offset int) int { return offset + len(firstWord(source[offset:])) }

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
