package syntax

import (
	"slices"
	"sync"

	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

// MaxFileSize is three times the largest generated file that is known.
const MaxFileSize = 10 << 20

// Grammar is how a language is read.
type Grammar struct {
	Parser *cst.Grammar
	// Lower turns the root of a parse into a Block.
	Lower func(*Builder, cst.Node) *Node
	// Mend, if set, rewords what the parser does not know yet or is slow on, without moving anything.
	Mend func(source string) string

	// Documents is set, in the place of those three, for a language of data. It cuts a text into its documents.
	Documents func(source string) []string

	// Comment starts a comment that runs to the end of the line.
	Comment string
	// LongQuotes open and close strings that may span lines.
	LongQuotes []string
	// Slashes means that a slash may start a block comment or a regular expression.
	Slashes bool
	// Hole opens an expression inside a long string, if the language has such a mark.
	Hole string
	// Continuations are the words with which a line goes on with the statement above it.
	Continuations []string
	// Declarations are the words with which a line starts a statement, whatever stands above it.
	Declarations []string
	// LinesEnd means that a line break outside brackets ends a statement.
	LinesEnd bool
	// Unfinished are the characters after which a statement goes on in the next line.
	Unfinished string
}

// Statement is a statement at the top of a file, with the comments that follow it. It is parsed on its own,
// so a syntax error costs no other.
type Statement struct {
	// Path is that of its file.
	Path string
	Text string
	Root *Node

	comments []text.Span
	size     int
	hasClass bool
	memo     sync.Map
}

// Broken reports whether the statement has a syntax error.
func (s *Statement) Broken() bool { return s.Root.Has(Incomplete) }

// HasClass reports whether there is a Class anywhere in the statement.
func (s *Statement) HasClass() bool { return s.hasClass }

// Memo keeps what was worked out from a statement alone, for every version of the file that has it.
func Memo[T any](statement *Statement, key any, work func() T) T {
	stored, known := statement.memo.Load(key)
	if !known {
		stored, _ = statement.memo.LoadOrStore(key, work())
	}
	result, _ := stored.(T)
	return result
}

// File is one version of a program.
type File struct {
	Grammar      *Grammar
	Path, Source string
	Statements   []*Statement
	// Comments are in the order of the file.
	Comments []text.Span

	offsets map[*Statement]int
	cuts    []cut
	// failed holds the texts that were parsed in vain, so that the next version need not try again.
	failed map[string]*Statement
}

func newFile(grammar *Grammar, path, source string, statements []*Statement) *File {
	file := &File{Grammar: grammar, Path: path, Source: source, Statements: statements, offsets: make(map[*Statement]int, len(statements))}
	offset := 0
	for _, statement := range statements {
		file.offsets[statement] = offset
		for _, comment := range statement.comments {
			file.Comments = append(file.Comments, comment.Shift(offset))
		}
		offset += len(statement.Text)
	}
	return file
}

// Holds reports whether a node is written in this file.
func (f *File) Holds(node *Node) bool {
	if node == nil {
		return false
	}
	_, held := f.offsets[node.Statement]
	return held
}

// Offset is where one of the file's statements starts.
func (f *File) Offset(statement *Statement) int { return f.offsets[statement] }

// Span is where a node of the file is written.
func (f *File) Span(node *Node) text.Span { return node.Local.Span.Shift(f.offsets[node.Statement]) }

// Outer is Span with the parentheses and casts around the node.
func (f *File) Outer(node *Node) text.Span { return node.Local.Outer.Shift(f.offsets[node.Statement]) }

// Inner is where a string's content is written.
func (f *File) Inner(node *Node) text.Span { return node.Local.Inner.Shift(f.offsets[node.Statement]) }

// Touches reports whether a node is written in this file, at a cursor.
func (f *File) Touches(node *Node, offset int) bool {
	return f.Holds(node) && f.Span(node).Touches(offset)
}

// Walk visits every node, parents first.
func (f *File) Walk(visit func(*Node)) {
	for _, statement := range f.Statements {
		statement.Root.Walk(visit)
	}
}

// Broken reports whether the file has a syntax error.
func (f *File) Broken() bool { return slices.ContainsFunc(f.Statements, (*Statement).Broken) }
