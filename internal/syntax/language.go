package syntax

import (
	"sync"

	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

// Language is all that differs between the languages.
type Language struct {
	Name    string
	Grammar *cst.Grammar
	// Lower turns the root of a parse into the model, or one of its Units.
	Lower func(*Builder, cst.Node) *Node
	// Units names the grammar's nodes that become an Object or a Call in the same way wherever they stand.
	Units []string

	// Comment starts a comment that runs to the end of the line, and CommentGap sets it off from code.
	Comment, CommentGap string
	// LongQuotes open and close strings that may span lines.
	LongQuotes []string
	// Slashes means that a slash may start a block comment or a regular expression.
	Slashes bool

	// KeywordArguments means that calls take name=value, with names in snake_case.
	KeywordArguments bool
	// Reserved lists the words that cannot be such a name.
	Reserved []string
	// QuotedTypes means that a string may stand for a type.
	QuotedTypes bool
	// BareKeys means that an object's keys need no quotes, and that its braces are padded.
	BareKeys    bool
	True, False string
	// ModuleSeparator stands between the parts of a module's path.
	ModuleSeparator string
	// Import writes an import statement.
	Import func(NewImport) string
}

// MaxFileSize is three times the largest generated file that is known.
const MaxFileSize = 10 << 20

// File is a program in the model. Reading it is safe for concurrent use.
type File struct {
	Language *Language
	Source   string
	Root     *Node
	Comments []text.Span
	Imports  []*ImportStatement
	top      *scope

	indexNames sync.Once
	names      map[string][]*Node
}

// uses lists where a name is written, in whatever scope.
func (f *File) uses(name string) []*Node {
	f.indexNames.Do(func() {
		f.names = map[string][]*Node{}
		f.Root.Walk(func(node *Node) {
			if node.Kind == Name {
				f.names[node.Text] = append(f.names[node.Text], node)
			}
		})
	})
	return f.names[name]
}

// Broken reports whether the file has a syntax error.
func (f *File) Broken() bool { return f.Root.Has(Incomplete) }
