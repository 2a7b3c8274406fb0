package edit

// Expr is a value to write: a Str, a Blank, a bool, Code, Taken, Entries, Exprs or a Construct.
type Expr any

type (
	// Str is written as a string literal.
	Str string
	// Blank is written between quotes as it is.
	Blank string
	// Code is written as it is.
	Code string
	// Exprs is written as a list.
	Exprs []Expr
	// Entries is written as an object.
	Entries []KeyValue
	// KeyValue is one of Entries. Its key is in camelCase.
	KeyValue struct {
		Key   string
		Value Expr
	}
	// Construct is written as a call. Keywords exist only in a language that has them.
	Construct struct {
		Callee    string
		Arguments Exprs
		Keywords  Entries
	}
)
