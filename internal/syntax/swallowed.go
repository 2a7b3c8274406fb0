package syntax

import (
	"strings"

	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

// This file frees the statements that the parser takes for the rest of a half-typed line above them.

// maxSuspects bounds the lines that are left out on trial, since each costs a parse.
const maxSuspects = 3

// freeSwallowed gives the tree without one line, if that has no error and more of the other statements. Otherwise it gives nil.
func (f *finisher) freeSwallowed(tree *cst.Tree, source string) (*cst.Tree, error) {
	if !tree.HasError() {
		return nil, nil
	}
	before := statementStarts(tree)
	trials := 0
	for i := 0; i+1 < len(f.starts) && trials < maxSuspects; i++ {
		if !f.isSuspect(i, before) {
			continue
		}
		trials++
		cut := f.without(i)
		trees, err := f.Parser.Parse(cut.text)
		if err != nil {
			return nil, err
		}
		trees[0].Restore(source, cut.insertions)
		if !trees[0].HasError() && f.hasFurther(statementStarts(trees[0]), before, i) {
			return trees[0], nil
		}
	}
	return nil, nil
}

// isSuspect reports whether an inner statement is one line with no block below it, and it or the next is none in the tree.
func (f *finisher) isSuspect(position int, isStatement map[int]bool) bool {
	start, next := f.starts[position], f.starts[position+1]
	isOneLine := len(f.source)-len(f.NextCode(f.source[text.LineEnd(f.source, start):])) == next
	if !isOneLine || !f.mayStartStatement(f.source[start:]) || len(text.Indent(f.source, next)) > len(text.Indent(f.source, start)) {
		return false
	}
	return !isStatement[start] || !isStatement[next] && f.mayStartStatement(f.source[next:])
}

func (f *finisher) hasFurther(now, before map[int]bool, dropped int) bool {
	for i, start := range f.starts {
		if i != dropped && now[start] && !before[start] {
			return true
		}
	}
	return false
}

// statementStarts goes by the names that both grammars give their statements and the members of classes.
func statementStarts(tree *cst.Tree) map[int]bool {
	starts := map[int]bool{}
	for node := range tree.Nodes() {
		switch sort := node.Type(); sort[strings.LastIndexByte(sort, '_')+1:] {
		case "statement", "declaration", "definition", "signature":
			starts[node.Span().Start] = true
		}
	}
	return starts
}
