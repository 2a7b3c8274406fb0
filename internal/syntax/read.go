package syntax

import (
	"strings"

	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

// read parses one statement. If that is half typed, it also tries it with what is open closed.
func (g *Grammar) read(trees *cst.Parser, source string) (*cst.Tree, error) {
	if err := g.estimate(source); err != nil {
		return nil, err
	}
	readable := source
	if g.Mend != nil {
		readable = g.Mend(source)
	}
	tree, err := trees.Parse(readable)
	if err != nil {
		return nil, err
	}
	tree.Restore(source, nil)
	if !tree.Root().Broken() && !g.hasLooseDot(source) {
		return tree, nil
	}
	completed, cut := g.finish(readable)
	if tree, err = completed.improve(trees, tree, source); err != nil {
		return nil, err
	}
	// Dropping the inner statement pays only if the parser has lost more than that.
	if lost := tree.Unreadable(); lost > cut.dropped {
		return cut.improve(trees, tree, source)
	}
	return tree, nil
}

// improve gives the attempt's tree, unless that has lost more than an earlier one.
func (a attempt) improve(trees *cst.Parser, earlier *cst.Tree, source string) (*cst.Tree, error) {
	if a.text == "" {
		return earlier, nil
	}
	tree, err := trees.Parse(a.text)
	if err != nil {
		return nil, err
	}
	tree.Restore(source, a.insertions)
	if lost := earlier.Unreadable(); lost > 0 && tree.Unreadable() > lost {
		return earlier, nil
	}
	return tree, nil
}

// hasLooseDot finds a member that lacks its name. tree-sitter would take that from the next line, where Python does not.
func (g *Grammar) hasLooseDot(source string) bool {
	if !g.LinesEnd || !strings.Contains(source, ".\n") && !strings.Contains(source, ".\r") {
		return false
	}
	l := lexer{Grammar: g, source: source}
	for at := 0; at < len(source); at = l.step(at) {
		if source[at] != '.' || len(l.open) > 0 || !text.EndsLine(source, at+1) {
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
