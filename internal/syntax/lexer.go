package syntax

import (
	"slices"
	"strings"
)

// lexer follows strings, comments and brackets, which is all it takes to tell where statements start.
// A short string ends with its line, so a slip stays local.
type lexer struct {
	*Grammar
	source string
	// open holds the closer of each open bracket. That of a template's hole is holeEnd.
	open []byte
	// last is the offset after the last character of code.
	last int
	// quote is the opener of the string that the text ends in.
	quote     string
	inComment bool
	// stray means that a bracket was closed out of turn.
	stray bool
	// cutShort means that the last string ended with its line.
	cutShort bool
}

const holeEnd = '`'

// step reads the token at an offset, and returns the offset after it.
func (l *lexer) step(at int) int {
	end := at + 1
	switch c := l.source[at]; c {
	case ' ', '\t', '\r', '\n':
		return end
	case '(':
		l.open = append(l.open, ')')
	case '[':
		l.open = append(l.open, ']')
	case '{':
		l.open = append(l.open, '}')
	case ')', ']', '}':
		end = l.closeBracket(at)
	case '"', '\'', '`':
		end = l.skipString(at)
	case '#', '/':
		if after := l.skipComment(at); after > at {
			return after
		}
		if c == '/' && l.Slashes && l.expectsValue() {
			end = l.skipPattern(at)
		}
	}
	l.last = end
	return end
}

func isCloser(c byte) bool { return c == ')' || c == ']' || c == '}' }

func (l *lexer) endsHole(at int) bool {
	return l.source[at] == '}' && len(l.open) > 0 && l.open[len(l.open)-1] == holeEnd
}

func (l *lexer) closeBracket(at int) int {
	const reach = 3
	top := len(l.open) - 1
	if l.endsHole(at) {
		l.open = l.open[:top]
		return l.skipContent(at+1, string(holeEnd))
	}
	for i := top; i >= 0 && i > top-reach; i-- {
		if l.open[i] == l.source[at] {
			l.stray = l.stray || i != top
			l.open = l.open[:i]
			return at + 1
		}
	}
	l.stray = true
	return at + 1
}

func (l *lexer) skipString(at int) int {
	for _, quote := range l.LongQuotes {
		if strings.HasPrefix(l.source[at:], quote) {
			return l.skipContent(at+len(quote), quote)
		}
	}
	if l.source[at] == '`' {
		return at + 1
	}
	return l.skipContent(at+1, l.source[at:at+1])
}

// skipContent returns the offset after a string's closing quote, or after the mark that opens a hole in it.
func (l *lexer) skipContent(from int, quote string) int {
	isLong := slices.Contains(l.LongQuotes, quote)
	for at := from; at < len(l.source); at++ {
		switch c := l.source[at]; {
		case c == quote[0] && strings.HasPrefix(l.source[at:], quote):
			return at + len(quote)
		case c == '\\' && strings.HasPrefix(l.source[at+1:], "\r\n"):
			at += 2
		case c == '\\':
			at++
		case (c == '\n' || c == '\r') && !isLong:
			l.cutShort = true
			return at
		case c == '$' && isLong && l.Hole != "" && strings.HasPrefix(l.source[at:], l.Hole):
			l.open = append(l.open, holeEnd)
			return at + len(l.Hole)
		}
	}
	l.quote = quote
	return len(l.source)
}

// skipComment returns the offset itself if no comment starts there.
func (l *lexer) skipComment(at int) int {
	rest, length := l.source[at:], 0
	switch {
	case strings.HasPrefix(rest, l.Comment):
		length = strings.IndexAny(rest, "\r\n")
	case l.Slashes && strings.HasPrefix(rest, "/*"):
		if length = strings.Index(rest[len("/*"):], "*/"); length >= 0 {
			length += len("/**/")
		}
	}
	if length < 0 {
		l.inComment = true
		return len(l.source)
	}
	return at + length
}

// expectsValue tells the slash that starts a regular expression from one that divides.
func (l *lexer) expectsValue() bool {
	before := l.source[:l.last]
	if operand, isAsserted := strings.CutSuffix(before, "!"); isAsserted && (endsWord(operand) || strings.HasSuffix(operand, ")")) {
		before = operand
	}
	if before == "" || strings.HasSuffix(before, "return") || strings.HasSuffix(before, "=>") {
		return true
	}
	return strings.IndexByte("=(,:[!&|?{;", before[len(before)-1]) >= 0
}

// skipPattern steps over a regular expression, or only over the slash if its line holds none.
func (l *lexer) skipPattern(start int) int {
	inClass := false
	for at := start + 1; at < len(l.source) && l.source[at] != '\n'; at++ {
		switch c := l.source[at]; {
		case c == '\\':
			at++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			return at + 1
		}
	}
	return start + 1
}

// scan reads a whole text, and so finds what is open at its end.
func (g *Grammar) scan(source string) *lexer {
	l := &lexer{Grammar: g, source: source}
	for at := 0; at < len(source); {
		at = l.step(at)
	}
	return l
}

// closers is the text that closes all that is open.
func (l *lexer) closers() string {
	closers := l.quote
	if l.inComment {
		closers = "\n"
	}
	for _, closer := range slices.Backward(l.open) {
		if closer == holeEnd {
			closers += "}"
		}
		closers += string(closer)
	}
	return closers
}
