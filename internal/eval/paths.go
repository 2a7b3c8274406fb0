package eval

import (
	"path/filepath"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// location is a text that names a file. It differs from machine to machine, so it is not known as a text.
type location struct {
	// path is relative to the working directory, unless it is absolute.
	path string
	// last is the text that was joined on last.
	last             Value
	isOpen, isFilled bool
	// hadSlash means that it was given with a slash at its end, which most functions on paths keep.
	hadSlash bool
	// isChanged means that it is an address of which the program has set some part.
	isChanged bool
}

func (m *Machine) locate(path string, last Value, node *syntax.Node) Value {
	located := reference(Text, &location{path: filepath.Clean(path), last: last}, node)
	located.partial = true
	return located
}

// ownPath is what a name such as __dirname stands for.
func (m *Machine) ownPath(name string, node *syntax.Node) (Value, bool) {
	isFolder, isOwn := m.semantics.OwnPaths[name]
	path := node.Statement.Path
	if !isOwn || !filepath.IsAbs(path) {
		return Value{}, false
	}
	if isFolder {
		path = filepath.Dir(path)
	}
	return m.locate(path, Value{}, node), true
}

// pathOf reads a text as a path. Last is the piece of it that is written out last.
func pathOf(v Value, depth int) (path string, last Value, known bool) {
	const maxDepth = 8
	if at := as[location](v); at != nil {
		return at.path, at.last, !at.isChanged
	}
	if symbol := v.Symbol(); symbol != nil && symbol.hole != "" {
		return symbol.hole, Value{}, true
	}
	origin := as[template](v)
	if v.isKnownText() || origin == nil || origin.pieces == nil || depth > maxDepth {
		return v.text, v, v.isKnownText()
	}
	for _, part := range origin.pieces {
		piece, end, known := pathOf(part, depth+1)
		if !known {
			return "", Value{}, false
		}
		if at := as[location](part); at != nil && at.hadSlash {
			piece += "/"
		}
		path += piece
		last = end
	}
	return path, last, true
}

func (m *Machine) performOnPath(operation lang.Operation, call *Call) Value {
	if call.More {
		return m.callUnknown(call)
	}
	switch operation {
	case lang.JoinPath, lang.ResolvePath:
		return m.joinPaths(call.Node, operation == lang.ResolvePath, call.Args...)
	case lang.WorkingFolder:
		return m.locate(".", Value{}, call.Node)
	case lang.ResolveURL:
		return m.resolveFrom(call.Arg(1), call)
	case lang.ResolveOwn:
		name := call.Arg(0).text
		if mayBeModule := !strings.HasPrefix(name, ".") || !slices.Contains(dataExtensions, filepath.Ext(name)); mayBeModule {
			return m.callUnknown(call)
		}
		return m.resolveFrom(m.locate(call.Node.Statement.Path, Value{}, call.Node), call)
	}
	return m.each(call.Arg(0), func(first Value) Value {
		if result, known := m.fileOperation(operation, first, call); known {
			return result
		}
		if call.Receiver.kind == Text {
			return m.resultOf(call.Node, call.Inputs()...)
		}
		return m.callUnknown(call)
	})
}

// resolveFrom reads a call's first argument as an address does: from a folder that ends in a slash, or else from beside a file.
func (m *Machine) resolveFrom(base Value, call *Call) Value {
	start := as[location](base)
	name, _, isKnown := pathOf(call.Arg(0), 0)
	if start == nil || !isKnown || name == "" || strings.ContainsAny(name, ":%?#") {
		return m.resultOf(call.Node, call.Inputs()...)
	}
	if !start.hadSlash {
		base = m.locate(filepath.Dir(start.path), Value{}, call.Node)
	}
	resolved := m.joinPath(call.Node, base, call.Arg(0), true)
	if at := as[location](resolved); at != nil && strings.HasSuffix(name, ".") {
		at.hadSlash = true
	}
	return resolved
}

func (m *Machine) fileOperation(operation lang.Operation, first Value, call *Call) (Value, bool) {
	if read := as[content](first); read != nil {
		return m.parsed(read, call), operation == lang.ParseData
	}
	path, last, known := pathOf(first, 0)
	switch {
	case !known:
	case strings.Contains(path, holeMark) && (operation == lang.ParentPath || operation == lang.SiblingPath): // a hole may hold several names
	case operation == lang.ParentPath && (endsInSlash(first) || first.text == "."): // the languages differ on these
	case operation == lang.ParentPath:
		return m.locate(filepath.Join(path, ".."), Value{}, call.Node), true
	case operation == lang.SiblingPath:
		return m.joinPaths(call.Node, true, m.locate(filepath.Join(path, ".."), Value{}, call.Node), call.Arg(1)), true
	case operation == lang.Extension && isListedName(first):
		return m.listedExtension(call.Node, first), true
	case operation == lang.SplitExtension && isListedName(first):
		return m.newList(call.Node, []item{{value: m.resultOf(call.Node, first)}, {value: m.listedExtension(call.Node, first)}}), true
	case operation == lang.OpenFile && isForReading(call):
		handle := m.locate(path, last, call.Node)
		as[location](handle).isOpen = true
		return handle, true
	case operation == lang.ReadFile:
		m.trace.FilesRead = append(m.trace.FilesRead, path)
		read := reference(Text, &content{of: first}, call.Node)
		read.partial = true
		return read, true
	case operation == lang.ParseData && first.isOpenFile():
		m.trace.FilesRead = append(m.trace.FilesRead, path)
		return m.parsed(&content{of: first}, call), true
	}
	return Value{}, false
}

// turnsSlashes reports whether a replacement only respells what Windows puts between the names of a path.
func turnsSlashes(call *Call) bool {
	isText := func(v Value, written string) bool { return v.isKnownText() && v.text == written }
	at := as[location](call.Arg(0))
	return at != nil && !strings.Contains(filepath.ToSlash(at.path), `\`) && isText(call.Arg(1), `\`) && isText(call.Arg(2), "/")
}

// noteHandedPaths remembers those that code out of sight is given, as it is to test for a file or to make it.
func (m *Machine) noteHandedPaths(call *Call) {
	for _, given := range append([]Value{call.Receiver}, call.Args...) {
		if at := as[location](given); at != nil {
			m.trace.PathsHandedOn = append(m.trace.PathsHandedOn, at.path)
		} else if given.isKnownText() && strings.Contains(given.text, "/") && filepath.Ext(given.text) != "" {
			m.trace.PathsHandedOn = append(m.trace.PathsHandedOn, given.text)
		}
	}
}

func (v Value) isOpenFile() bool {
	at := as[location](v)
	return at != nil && at.isOpen
}

func isForReading(call *Call) bool {
	if call.Keywords.HasKey("mode") {
		return false
	}
	mode := call.Arg(1)
	return mode.kind == Null || mode.isKnownText() && !strings.ContainsAny(mode.text, "wax+")
}

// joinPaths joins some values. With restarts, one that is absolute drops those before it.
func (m *Machine) joinPaths(node *syntax.Node, restarts bool, parts ...Value) Value {
	joined := m.locate(".", Value{}, node)
	for i, part := range parts {
		joined = m.each(joined, func(sofar Value) Value {
			return m.each(part, func(part Value) Value { return m.joinPath(node, sofar, part, restarts || i == 0) })
		})
	}
	return joined
}

func (m *Machine) joinPath(node *syntax.Node, sofar, part Value, restarts bool) Value {
	start := as[location](sofar)
	path, last, known := pathOf(part, 0)
	if start == nil || !known || strings.Contains(path, "://") {
		return m.resultOf(node, sofar, part)
	}
	hadSlash := endsInSlash(part)
	if !restarts || !filepath.IsAbs(path) {
		path = filepath.Join(start.path, path)
	}
	if last.kind == Unknown {
		last = start.last
	}
	joined := m.locate(path, last, node)
	as[location](joined).hadSlash = hadSlash
	return joined
}

func endsInSlash(v Value) bool {
	if at := as[location](v); at != nil {
		return at.hadSlash
	}
	path, _, _ := pathOf(v, 0)
	return path == "" || strings.HasSuffix(path, "/")
}

// pathMember follows the folders above a path, its extension, and the path in an address.
func (m *Machine) pathMember(owner Value, name string, node *syntax.Node) (Value, bool) {
	const mostParents = 8
	parent := func(level int) Value {
		return m.locate(filepath.Join(as[location](owner).path, strings.Repeat("../", level)), Value{}, node)
	}
	switch m.semantics.PathMembers[name] {
	case lang.Same:
		return owner, true
	case lang.ParentPath:
		return parent(1), true
	case lang.Extension:
		if isListedName(owner) {
			return m.listedExtension(node, owner), true
		}
	case lang.MakeList:
		parents := make([]item, mostParents, mostParents+1)
		for i := range parents {
			parents[i].value = parent(i + 1)
		}
		return m.newList(node, append(parents, item{value: m.suspect(node), many: true})), true
	}
	return Value{}, false
}

// Path reads a text as the name of a file. Last is the piece of it that is written out last, and may be absent.
func (v View) Path() (path string, last View, known bool) {
	path, end, known := pathOf(v.value, 0)
	if strings.ContainsAny(path, listed+holeMark) {
		return "", View{}, false
	}
	if known && end.kind == Text {
		last = v.inner(end, always, false)
	}
	return filepath.FromSlash(path), last, known
}

// IsPath reports whether a text was made by the language's functions on paths.
func (v View) IsPath() bool { return as[location](v.value) != nil }
