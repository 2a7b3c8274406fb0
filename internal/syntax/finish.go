package syntax

import (
	"cmp"
	"regexp"
	"slices"
	"sort"
	"strings"

	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

// finisher completes a half-typed statement, which tree-sitter would often lose as a whole. Indentation shows where a bracket
// was meant to close.
type finisher struct {
	lexer
	// text is the source, without the strings that are still open.
	text       []byte
	insertions []cst.Insertion
	brackets   []bracket
	// lacking counts the closers that the text is short of, by their sort.
	lacking map[byte]int
	// indent is that of the line at hand.
	indent int
	// starts lists where the inner statements start.
	starts []int
}

type bracket struct {
	closer byte
	indent int
	// holdsItems means that commas part what it holds, as they do not in a block.
	holdsItems bool
}

// blank stands for a name or a value that is not typed yet.
const blank = "_"

var closerOf = map[byte]byte{'(': ')', '[': ']', '{': '}'}

// attempt is a text to parse in a statement's place.
type attempt struct {
	text       string
	insertions []cst.Insertion
	// dropped counts the bytes of code that it leaves out.
	dropped int
}

// finish goes through a statement, and notes what it lacks.
func (g *Grammar) finish(source string) *finisher {
	source, hadOpenString := g.withoutOpenLongString(source)
	f := &finisher{lexer: lexer{Grammar: g, source: source}, text: []byte(source), lacking: g.lackingIn(source)}
	for at := 0; at < len(source); {
		at = f.token(at)
	}
	f.fillBlank()
	f.closeWhile(func(bracket) bool { return true })
	if hadOpenString {
		f.insert(" ")
	}
	return f
}

// completed lacks a text if nothing was seen to be missing, as withoutTrouble does.
func (f *finisher) completed() attempt {
	if f.insertions == nil {
		return attempt{}
	}
	return attemptOf(f.text, f.insertions)
}

// withoutTrouble leaves out the inner statement in which the trouble starts.
func (f *finisher) withoutTrouble() attempt {
	if f.insertions == nil {
		return attempt{}
	}
	next := sort.SearchInts(f.starts, f.insertions[0].At)
	if next == 0 {
		return attempt{}
	}
	return f.without(next - 1)
}

// changedName finds the variable that a statement may be about to change.
var changedName = regexp.MustCompile(`^([\w$]+) *(?:[.\[]|[+|]?=)`)

// without has a blank in the place of the inner statement of some position. If that may change a variable, the blank is
// a call that is given it, so that its value is no longer sure.
func (f *finisher) without(position int) attempt {
	start, end := f.starts[position], len(f.text)
	if position+1 < len(f.starts) {
		end = text.LineStart(f.source, f.starts[position+1]) - 1
	}
	kept, added := start, []cst.Insertion{{At: start, Text: blank}}
	if match := changedName.FindStringSubmatch(f.source[start:end]); match != nil {
		kept += len(match[1])
		added = []cst.Insertion{{At: start, Text: blank + "("}, {At: kept, Text: ")"}}
	}
	blanked := slices.Clone(f.text)
	copy(blanked[kept:], strings.Repeat(" ", end-kept))
	insertions := slices.DeleteFunc(slices.Clone(f.insertions), func(one cst.Insertion) bool { return start <= one.At && one.At <= end })
	earlier := sort.Search(len(insertions), func(i int) bool { return insertions[i].At > start })
	cut := attemptOf(blanked, slices.Insert(insertions, earlier, added...))
	cut.dropped = end - start
	return cut
}

func attemptOf(source []byte, insertions []cst.Insertion) attempt {
	var edits []text.Edit
	for _, one := range insertions {
		edits = append(edits, text.Edit{Span: text.At(one.At), Text: one.Text})
	}
	return attempt{text: text.Apply(string(source), edits), insertions: insertions}
}

// indentedCode is lineOfCode at any depth.
var indentedCode = regexp.MustCompile(`(?m)^[ \t]*(?:\}$|` + startOfCode + `)`)

// withoutOpenLongString blanks a string that would run to the end of the text, as far as its lines do not look like code.
func (g *Grammar) withoutOpenLongString(source string) (string, bool) {
	quote := g.scan(source).quote
	if !slices.Contains(g.LongQuotes, quote) {
		return source, false
	}
	start := strings.LastIndex(source, quote)
	end := cmp.Or(codeAfter(indentedCode, source, start), len(source))
	return source[:start] + strings.Repeat(" ", end-start-1) + "\n" + source[end:], true
}

func (g *Grammar) lackingIn(source string) map[byte]int {
	l, lacking := lexer{Grammar: g, source: source}, map[byte]int{}
	for at := 0; at < len(source); at = l.step(at) {
		if closer, opens := closerOf[source[at]]; opens {
			lacking[closer]++
		} else if isCloser(source[at]) && !l.endsHole(at) {
			lacking[source[at]]--
		}
	}
	return lacking
}

// token handles the token at an offset, and returns the offset after it.
func (f *finisher) token(at int) int {
	c, last := f.source[at], f.last
	if strings.IndexByte(" \t\r\n", c) >= 0 || f.skipComment(at) > at {
		return f.step(at)
	}
	if strings.Contains(f.source[last:at], "\n") || last == 0 {
		f.startLine(at)
		if !f.isInItems() {
			f.starts = append(f.starts, at)
		}
	}
	f.punctuate(at)
	f.cutShort = false
	end := f.step(at)
	if isOpenString := f.cutShort || f.quote != ""; isOpenString && c != '}' {
		copy(f.text[at:], strings.Repeat(" ", end-at))
		f.last = last
		f.insert(" ")
	}
	return end
}

// punctuate handles a bracket or a comma, if there is one at an offset.
func (f *finisher) punctuate(at int) {
	c := f.source[at]
	closer, opens := closerOf[c]
	switch {
	case opens:
		f.brackets = append(f.brackets, bracket{closer: closer, indent: f.indent, holdsItems: c != '{' || f.braceOpensObject()})
	case isCloser(c) && !f.endsHole(at):
		if isStray := !f.close(c); isStray {
			f.text[at] = ' '
			f.insert(" ")
		}
	case c == ',' && f.endsWith(":="):
		f.insert(blank)
	}
}

// braceOpensObject tells an object from a block, by the code before the brace.
func (f *finisher) braceOpensObject() bool {
	if !f.Slashes {
		return true
	}
	followsArrow := f.endsWith(">")
	return f.expectsValue() && !followsArrow
}

var startsEntry = regexp.MustCompile(`^(?:"[^"]*"|'[^']*'|\w+) ?[:=][^=]`)

// startLine ends what the lines above have left open, unless this one is indented as a part of it.
func (f *finisher) startLine(at int) {
	indent, above := len(text.Indent(f.source, at)), f.indent
	f.indent = indent
	if f.last == 0 || indent > above {
		return
	}
	f.fillBlank()
	startsWithCloser := isCloser(f.source[at])
	before := len(f.insertions)
	f.closeWhile(func(b bracket) bool { return b.indent > indent || b.indent == indent && !startsWithCloser })
	hasClosed := len(f.insertions) > before && !startsWithCloser
	lacksComma := !f.endsWith(",([{?") && startsEntry.MatchString(f.source[at:text.LineEnd(f.source, at)])
	switch {
	case f.isInItems() && (hasClosed || lacksComma):
		f.insert(",")
	case hasClosed && f.Slashes:
		f.insert(";")
	}
}

// close handles a closer that is written. One that is out of turn first closes what is open within its pair.
// It reports false for one too many.
func (f *finisher) close(closer byte) bool {
	f.fillBlank()
	if isSurplus := f.lacking[closer] < 0 && !f.awaits(closer); isSurplus {
		f.lacking[closer]++
		return false
	}
	f.closeWhile(func(b bracket) bool { return b.closer != closer })
	if f.awaits(closer) {
		f.brackets = f.brackets[:len(f.brackets)-1]
	}
	return true
}

// awaits reports whether a closer is that of the innermost bracket.
func (f *finisher) awaits(closer byte) bool {
	return len(f.brackets) > 0 && f.brackets[len(f.brackets)-1].closer == closer
}

func (f *finisher) closeWhile(isDue func(bracket) bool) {
	for _, b := range slices.Backward(f.brackets) {
		if f.lacking[b.closer] <= 0 || !isDue(b) {
			return
		}
		f.lacking[b.closer]--
		f.brackets = f.brackets[:len(f.brackets)-1]
		f.insert(string(b.closer))
	}
}

// fillBlank supplies what the last token waits for.
func (f *finisher) fillBlank() {
	isEllipsis := strings.HasSuffix(f.source[:f.last], "...")
	lacksOperand := f.endsWith(".=") && !isEllipsis
	lacksValue := f.endsWith(":") && f.isInItems()
	if (lacksOperand || lacksValue) && !f.isFilled() {
		f.insert(blank)
	}
}

// isFilled reports whether some code has been inserted after the last token.
func (f *finisher) isFilled() bool {
	if len(f.insertions) == 0 {
		return false
	}
	latest := f.insertions[len(f.insertions)-1]
	return latest.At == f.last && latest.Text != " "
}

func (f *finisher) isInItems() bool {
	return len(f.brackets) > 0 && f.brackets[len(f.brackets)-1].holdsItems
}

func (f *finisher) endsWith(marks string) bool {
	return f.last > 0 && strings.IndexByte(marks, f.source[f.last-1]) >= 0
}

func (f *finisher) insert(added string) {
	f.insertions = append(f.insertions, cst.Insertion{At: f.last, Text: added})
}
