package syntax

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/text"
)

// maxPasses bounds how often a text is read again because a bracket is never closed. What is left then stays in one piece.
const maxPasses = 20

// cut is where a statement ends, and how far the text had to be read to know that.
type cut struct{ end, read int }

// split cuts a text before each line that starts a statement at the margin. It reads only what differs from
// an earlier version, which may be nil.
func (g *Grammar) split(source string, earlier *File) []cut {
	var cuts, old []cut
	var former, current text.Span
	if earlier != nil {
		old = earlier.cuts
		former, current = text.Difference(earlier.Source, source)
	}
	for len(old) > 0 && old[0].read < former.Start {
		cuts = append(cuts, old[0])
		old = old[1:]
	}
	growth := current.Len() - former.Len()
	start := 0
	if len(cuts) > 0 {
		start = cuts[len(cuts)-1].end
	}
	for budget := maxPasses * len(source); start < len(source); {
		end, read := len(source)-start, len(source)-start
		if budget > 0 {
			end, read = g.firstStatement(source[start:])
		}
		cuts = append(cuts, cut{start + end, text.LineEnd(source, start+read)})
		start += end
		budget -= read
		for len(old) > 0 && old[0].end+growth < start {
			old = old[1:]
		}
		if isInStep := len(old) > 0 && old[0].end+growth == start && start >= current.End; isInStep {
			for _, same := range old[1:] {
				cuts = append(cuts, cut{same.end + growth, same.read + growth})
			}
			break
		}
	}
	return cuts
}

// firstStatement finds where a text's first statement ends, and says how far it had to read. One whose brackets
// do not close ends at the first line that looks like another.
func (g *Grammar) firstStatement(source string) (end, read int) {
	l := lexer{Grammar: g, source: source, open: make([]byte, 0, 32)}
	likely := 0 // the first line within open brackets that looks like a statement
	token := 0  // where the last token starts
	decorating := false
	for at := 0; at < len(source); token, at = at, l.step(at) {
		atMargin := at == 0 || source[at-1] == '\n' || source[at-1] == '\r'
		if !atMargin || !g.mayStartStatement(source[at:]) {
			continue
		}
		goesOn := decorating || l.last == 0
		decorating = source[at] == '@' || decorating && len(l.open) > 0
		switch {
		case goesOn:
		case len(l.open) == 0 && !l.stray:
			if !g.isUnfinished(source[:l.last]) || slices.Contains(g.Declarations, firstWord(source[at:])) {
				return at, at
			}
		case l.stray:
			return cmp.Or(likely, at), at
		case likely == 0:
			likely = at
		}
	}
	if likely == 0 && slices.Contains(g.LongQuotes, l.quote) {
		likely = codeAfter(lineOfCode, source, token)
	}
	isUnbalanced := len(l.open) > 0 || l.stray || l.quote != ""
	if likely > 0 && isUnbalanced {
		return likely, len(source)
	}
	return len(source), len(source)
}

// startOfCode tells a statement from a line of prose or of YAML.
const startOfCode = `(?:\w+ )*[\w.]+(?:\(| =)`

var lineOfCode = regexp.MustCompile(`(?m)^` + startOfCode)

// codeAfter finds where the code goes on after a string that is never closed, or gives 0.
func codeAfter(code *regexp.Regexp, source string, quote int) int {
	next := text.NextLine(source, quote)
	if match := code.FindStringIndex(source[next:]); match != nil {
		return next + match[0]
	}
	return 0
}

func firstWord(line string) string {
	return line[:len(line)-len(strings.TrimLeftFunc(line, text.IsWordPart))]
}

func (g *Grammar) mayStartStatement(line string) bool {
	word := firstWord(line)
	return line[0] == '@' || word != "" && !slices.Contains(g.Continuations, word)
}

func (g *Grammar) isUnfinished(code string) bool {
	before := strings.TrimRightFunc(code, text.IsWordPart)
	endsInKeyword := slices.Contains(g.Continuations, code[len(before):]) && !strings.HasSuffix(before, ".")
	return endsInKeyword || strings.IndexByte(g.Unfinished, code[len(code)-1]) >= 0
}
