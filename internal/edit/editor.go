// Package edit writes changes to a file in the manner of the code around them. It knows which declaration a name
// belongs to, so that imports can follow an edit, and nothing of values.
package edit

import (
	"sync"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// Spelling is how a language writes what edits add.
type Spelling struct {
	True, False string
	// BareKeys means that an object's keys need no quotes, and that its braces are padded.
	BareKeys bool
	// SnakeCase means that keyword arguments are in snake_case, and Reserved lists the words that cannot be one.
	SnakeCase bool
	Reserved  []string
	// QuotedTypes means that a string may stand for a type.
	QuotedTypes bool
	// TypeTests names the functions that only ask whether a value is of a class.
	TypeTests []string
	// ModuleSeparator stands between the parts of a module's path.
	ModuleSeparator string
	// Import writes an import statement.
	Import func(NewImport) string
}

// NewImport describes a statement to write.
type NewImport struct {
	Module []string
	// If there are no Members, Local names the module itself.
	Members  []NewMember
	Local    string
	TypeOnly bool
	// Like is the text of a statement whose manner the new one follows.
	Like string
}

// NewMember is a name in such a statement.
type NewMember struct {
	Name, Local string
	TypeOnly    bool
}

// Editor makes edits to one version of a file. It gives none for a node of another file.
type Editor struct {
	*syntax.File
	*Spelling
	// YAMLComments holds what seem to be the comments in the file's YAML.
	YAMLComments []text.Span

	names      func() *names
	fills      func(code *syntax.Node) bool
	isImported func(name string) bool
}

// New makes an editor. Fills reports whether code sets a member or adds to one, and isImported whether another file takes a name from this one.
func New(file *syntax.File, spelling *Spelling, fills func(code *syntax.Node) bool, isImported func(name string) bool) *Editor {
	names := sync.OnceValue(func() *names { return readNames(file, isImported) })
	return &Editor{File: file, Spelling: spelling, fills: fills, isImported: isImported, names: names}
}
