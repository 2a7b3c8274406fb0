package syntax

import (
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

// read parses some statements.
func (g *Grammar) read(sources []string) ([]*cst.Tree, error) {
	readable := slices.Clone(sources)
	for i, source := range sources {
		if err := g.estimate(source); err != nil {
			return nil, err
		}
		if g.Mend != nil {
			readable[i] = g.Mend(source)
		}
	}
	trees, err := g.Parser.Parse(readable...)
	if err != nil {
		return nil, err
	}
	for i, source := range sources {
		if trees[i], err = g.bestTree(trees[i], source, readable[i]); err != nil {
			return nil, err
		}
	}
	return trees, nil
}

// bestTree tries a statement that is half typed again, with what is open closed.
func (g *Grammar) bestTree(tree *cst.Tree, source, readable string) (*cst.Tree, error) {
	tree.Restore(source, nil)
	if !tree.Root().Broken() && !g.hasLooseDot(source) {
		return tree, nil
	}
	if g.LinesEnd && tree.HasError() {
		if whole, err := g.withoutFalseDedents(readable, source); whole != nil || err != nil {
			return whole, err
		}
	}
	finished := g.finish(readable)
	tree, err := finished.completed().improve(g.Parser, tree, source)
	if err != nil {
		return nil, err
	}
	if freed, err := finished.freeSwallowed(tree, source); freed != nil || err != nil {
		return freed, err
	}
	// Dropping the inner statement pays only if the parser has lost more than that.
	if lost := tree.Unreadable(); lost > 0 {
		if cut := finished.withoutTrouble(); lost > cut.dropped {
			return cut.improve(g.Parser, tree, source)
		}
	}
	return tree, nil
}

// improve gives the attempt's tree, unless that has lost more than an earlier one.
func (a attempt) improve(grammar *cst.Grammar, earlier *cst.Tree, source string) (*cst.Tree, error) {
	if a.text == "" {
		return earlier, nil
	}
	trees, err := grammar.Parse(a.text)
	if err != nil {
		return nil, err
	}
	tree := trees[0]
	tree.Restore(source, a.insertions)
	if lost := earlier.Unreadable(); lost > 0 && tree.Unreadable() > lost {
		return earlier, nil
	}
	return tree, nil
}

// hasLooseDot finds a member that lacks its name, which tree-sitter would take from the next line. A language whose
// statements go on past a line's end allows that, and its authors then indent that line.
func (g *Grammar) hasLooseDot(source string) bool {
	if !strings.Contains(source, ".\n") && !strings.Contains(source, ".\r") {
		return false
	}
	l := lexer{Grammar: g, source: source}
	for at := 0; at < len(source); at = l.step(at) {
		if source[at] != '.' || !text.EndsLine(source, at+1) || g.goesOnAfter(l, at) {
			continue
		}
		before := source[len(strings.TrimRightFunc(source[:at], text.IsWordPart)):at]
		if isNumberOrEllipsis := strings.Trim(before, "0123456789_") == ""; !isNumberOrEllipsis {
			return true
		}
	}
	return false
}

// estimate refuses what is far past a limit, since the parser would grow large before the exact check.
// It counts only code, and leaves a wide margin.
func (g *Grammar) estimate(source string) error {
	const farTooDeep = 10 * cst.MaxDepth
	if len(source) < farTooDeep {
		return nil
	}
	l, marks := lexer{Grammar: g, source: source}, 0
	for at := 0; at < len(source); at = l.step(at) {
		if strings.IndexByte("([{,;.=+", source[at]) >= 0 {
			marks++
		}
		switch {
		case len(l.open) > farTooDeep:
			return cst.ErrTooDeep
		case marks > cst.MaxNodes/2: // each is a node, and has another beside it
			return cst.ErrTooManyNodes
		}
	}
	return nil
}

// startsOtherStatement tells a line from the last part of a chain of members.
var startsOtherStatement = regexp.MustCompile(`^(?:[\w$]+(?:\.[\w$]| +[^ (])|\})`)

func (g *Grammar) goesOnAfter(l lexer, dot int) bool {
	if g.LinesEnd {
		return len(l.open) > 0
	}
	if isInBlock := len(l.open) == 0 || l.open[len(l.open)-1] == '}'; !isInBlock {
		return true
	}
	rest := g.NextCode(l.source[dot+1:])
	isIndented := len(text.Indent(l.source, len(l.source)-len(rest))) > len(text.Indent(l.source, dot))
	followsDot := strings.HasSuffix(strings.TrimRight(l.source[:text.LineStart(l.source, dot)], " \t\r\n"), ".")
	return isIndented || followsDot || !startsOtherStatement.MatchString(rest)
}
