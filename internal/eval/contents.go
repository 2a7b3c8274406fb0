package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

// content is the text of a file, or what was made from it.
type content struct {
	of Value
	// isRewritten means that the text has gone through some calls, which were also given the texts in with.
	isRewritten bool
	with        []string
}

func contentOf(v Value) *content {
	if symbol := v.Symbol(); symbol != nil {
		return symbol.madeFrom
	}
	return as[content](v)
}

// parsed counts a parser's further arguments as code that has seen the data.
func (m *Machine) parsed(file *content, call *Call) Value {
	data := &Symbol{isSuspect: true, madeFrom: file}
	data.exposed.looked = len(call.Inputs()) > 1
	return reference(Unknown, data, call.Node)
}

func (v Value) isParsed() bool {
	return v.Symbol() != nil && contentOf(v) != nil && !contentOf(v).isRewritten
}

// isItemOfFile reports whether a symbol stands for each item of a file's parsed data, such as its documents.
func (s *Symbol) isItemOfFile() bool { return s.Key == "" && s.Owner != nil && s.Owner.madeFrom != nil }

// maxRewrites bounds the texts that are noted of one file.
const maxRewrites = 64

// rewrittenBy is what a call makes of a file's text that it is given. It is nil if it is given none.
func rewrittenBy(call *Call) *content {
	source := call.Receiver
	if contentOf(source) == nil {
		source = call.Arg(0)
	}
	earlier := contentOf(source)
	if earlier == nil || source.isParsed() {
		return nil
	}
	later := &content{of: earlier.of, isRewritten: true, with: slices.Clip(earlier.with)}
	for _, input := range call.Args {
		switch {
		case len(later.with) >= maxRewrites:
		case input.isKnownText():
			later.with = append(later.with, input.text)
		case input.literal.Is(syntax.Other): // such as a regular expression
			later.with = append(later.with, input.literal.Written())
		}
	}
	return later
}

// File is the path of the file whose text the value is. With isParsed, it is the data in that, which code may have changed since.
func (v View) File() (path View, isParsed bool) {
	read := contentOf(v.value)
	if read == nil || read.isRewritten {
		return View{}, false
	}
	return v.inner(read.of, always, false), v.value.isParsed()
}

// InFile is the path of the file in whose parsed data the value lies, and the keys that lead to it.
func (v View) InFile() (path View, keys []string) {
	if v.Symbol() == nil {
		return View{}, nil
	}
	root, keys := v.Symbol().Root()
	if root.madeFrom == nil || root.madeFrom.isRewritten || root.exposed.escaped {
		return View{}, nil
	}
	return v.inner(root.madeFrom.of, always, false), keys
}

// RewrittenFile is the path of the file from whose text some calls made the value, with the other texts that they were given.
func (v View) RewrittenFile() (path View, with []string) {
	read := contentOf(v.value)
	if read == nil || !read.isRewritten {
		return View{}, nil
	}
	return v.inner(read.of, always, false), read.with
}
