package text

import (
	"strings"
	"unicode"
)

// LineStart is the offset of the line that holds offset.
func LineStart(source string, offset int) int {
	return strings.LastIndexAny(source[:offset], "\r\n") + 1
}

// LineEnd is the offset of the line break at or after offset, or the end of the source.
func LineEnd(source string, offset int) int {
	if i := strings.IndexAny(source[offset:], "\r\n"); i >= 0 {
		return offset + i
	}
	return len(source)
}

// NextLine is the offset of the line after the one that holds offset, or the end of the source.
func NextLine(source string, offset int) int {
	end := LineEnd(source, offset)
	if strings.HasPrefix(source[end:], "\r\n") {
		return end + 2
	}
	return min(end+1, len(source))
}

// LineNumber is that of the line that holds offset, from 1. For many offsets a Mapper is quicker.
func LineNumber(source string, offset int) int {
	return strings.Count(WithLineFeeds(source[:offset]), "\n") + 1
}

// Indent is the white space that starts the line that holds offset.
func Indent(source string, offset int) string {
	line := source[LineStart(source, offset):]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// StartsLine reports whether only white space comes before offset on its line.
func StartsLine(source string, offset int) bool {
	before := strings.TrimRight(source[:offset], " \t")
	return before == "" || before[len(before)-1] == '\n' || before[len(before)-1] == '\r'
}

// EndsLine reports whether only white space comes after offset on its line.
func EndsLine(source string, offset int) bool {
	after := strings.TrimLeft(source[offset:], " \t")
	return after == "" || after[0] == '\n' || after[0] == '\r'
}

// IsWordPart reports whether a character can be part of a plain name.
func IsWordPart(r rune) bool {
	return r == '_' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
}

// Newline is the line break that the source uses.
func Newline(source string) string {
	if i := strings.IndexByte(source, '\n'); i > 0 && source[i-1] == '\r' {
		return "\r\n"
	} else if i < 0 && strings.Contains(source, "\r") {
		return "\r"
	}
	return "\n"
}

// WithLineFeeds makes each lone CR an LF, which is what the grammars know. Offsets stay as they are.
func WithLineFeeds(source string) string {
	if strings.Count(source, "\r") == strings.Count(source, "\r\n") {
		return source
	}
	return loneReturns.Replace(source)
}

var loneReturns = strings.NewReplacer("\r\n", "\r\n", "\r", "\n")

// IsPrintable reports whether a text is safe to show as it is.
func IsPrintable(untrusted string) bool { return Printable(untrusted) == untrusted }

// Printable replaces each character that could steer a terminal, or reorder text, with a visible one.
func Printable(untrusted string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return unicode.ReplacementChar
		}
		return r
	}, untrusted)
}

// EndsInWord reports whether the last character of a text is part of a word.
func EndsInWord(source string) bool {
	return source != "" && IsWordPart(rune(source[len(source)-1]))
}
