package syntax

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/parallel"
	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

// Parse reads a file. It never fails on bad syntax, only at a limit. The trees of an earlier version, which may be nil,
// serve for the statements whose text is the same, and have no other effect on the result.
func Parse(grammar *Grammar, path, source string, earlier *File) (*File, error) {
	p := &parser{grammar: grammar, path: path, spare: map[string][]*Statement{}, failed: map[string]*Statement{}}
	if earlier == nil || earlier.Grammar != grammar || earlier.Path != path {
		earlier = nil
	} else {
		p.offer(earlier)
	}
	if grammar.IsData() {
		return p.parseData(source), nil
	}
	cuts := grammar.split(source, earlier)
	statements, err := p.parseAll(piecesOf(source, cuts))
	if err != nil {
		return nil, err
	}
	if statements, err = p.rejoin(statements); err != nil {
		return nil, err
	}
	size := 0
	for _, statement := range statements {
		size += statement.size
	}
	if size > cst.MaxNodes {
		return nil, cst.ErrTooManyNodes
	}
	file := newFile(grammar, path, source, statements)
	file.cuts, file.failed = cuts, p.failed
	return file, nil
}

func piecesOf(source string, cuts []cut) []string {
	pieces := make([]string, len(cuts))
	start := 0
	for i, one := range cuts {
		pieces[i] = source[start:one.end]
		start = one.end
	}
	return pieces
}

type parser struct {
	grammar *Grammar
	path    string
	// spare holds the earlier version's statements by their text. Each serves once.
	spare  map[string][]*Statement
	failed map[string]*Statement
}

func (p *parser) offer(earlier *File) {
	p.spare = make(map[string][]*Statement, len(earlier.Statements))
	for i, statement := range earlier.Statements {
		if same := p.spare[statement.Text]; same != nil {
			p.spare[statement.Text] = append(same, statement)
		} else {
			p.spare[statement.Text] = earlier.Statements[i : i+1 : i+1]
		}
	}
	for source, statement := range earlier.failed {
		p.spare[source] = append(p.spare[source], statement)
	}
}

func (p *parser) take(source string) *Statement {
	same := p.spare[source]
	if len(same) == 0 {
		return nil
	}
	p.spare[source] = same[1:]
	return same[0]
}

// batchSize is the number of statements that are worth a goroutine.
const batchSize = 32

func (p *parser) parseAll(sources []string) ([]*Statement, error) {
	statements := make([]*Statement, len(sources))
	var changed []int
	for i, source := range sources {
		if statements[i] = p.take(source); statements[i] == nil {
			changed = append(changed, i)
		}
	}
	batches := slices.Collect(slices.Chunk(changed, batchSize))
	return statements, parallel.Each(len(batches), func(number int) error {
		batch := batches[number]
		shown := make([]string, len(batch))
		for at, i := range batch {
			// The text is copied, or it would keep the whole of this version alive.
			statements[i] = &Statement{Path: p.path, Text: strings.Clone(sources[i])}
			shown[at] = text.WithLineFeeds(statements[i].Text)
		}
		trees, err := p.grammar.read(shown)
		for at, tree := range trees {
			p.grammar.fill(statements[batch[at]], tree, shown[at])
		}
		return err
	})
}

func (g *Grammar) fill(statement *Statement, tree *cst.Tree, shown string) {
	statement.comments, statement.size = g.commentsOf(tree, shown), tree.Size()
	statement.Root = g.Lower(&Builder{statement: statement}, tree.Root())
	statement.Root.Link()
}

// maxRejoinedAgain keeps a long chain of statements from being parsed once for each.
const maxRejoinedAgain = 2000

// rejoin undoes a cut that left a statement without its end, as when the body of an if is not indented.
func (p *parser) rejoin(statements []*Statement) ([]*Statement, error) {
	for i := 0; i+1 < len(statements); i++ {
		if !statements[i].Broken() || p.grammar.endsCall(statements[i].Text) {
			continue
		}
		joined, err := p.parseAll([]string{statements[i].Text + statements[i+1].Text})
		if err != nil {
			return nil, err
		}
		if joined[0].Broken() {
			p.failed[joined[0].Text] = joined[0]
		} else {
			statements = slices.Replace(statements, i, i+2, joined[0])
			if len(joined[0].Text) < maxRejoinedAgain { // the one before may have lacked just this
				i = max(i-2, -1)
			}
		}
	}
	return statements, nil
}

// endsCall reports whether a statement's last line only closes brackets, so that nothing after it can mend it.
func (g *Grammar) endsCall(source string) bool {
	code := strings.TrimSpace(source)
	last := code[text.LineStart(code, len(code)):]
	return strings.Trim(last, ")]};") == "" && (g.LinesEnd || strings.HasSuffix(last, ");"))
}

// commentsOf takes apart the lines that Mend has made one comment of.
func (g *Grammar) commentsOf(tree *cst.Tree, source string) (spans []text.Span) {
	for comment := range tree.Root().Comments() {
		if !strings.HasPrefix(comment.In(source), g.Comment) {
			spans = append(spans, comment)
			continue
		}
		start := comment.Start
		for line := range strings.Lines(comment.In(source)) {
			if words := strings.TrimLeft(line, " \t\f"); strings.HasPrefix(words, g.Comment) {
				spans = append(spans, text.Span{Start: start + len(line) - len(words), End: start + len(strings.TrimSuffix(line, "\n"))})
			}
			start += len(line)
		}
	}
	return spans
}
