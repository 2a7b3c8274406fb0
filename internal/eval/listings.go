package eval

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/lang"
)

// This file follows the functions that list a folder. Nothing is read: one path with wildcards stands for all that they give.

// listed marks such a path, through whatever it is joined to. No file has it in its name.
const listed = "\x00"

func (m *Machine) listFolder(operation lang.Operation, call *Call) Value {
	pattern, known := patternOf(operation, call)
	if !known {
		return m.resultOf(call.Node, call.Inputs()...)
	}
	each := m.locate(strings.Replace(pattern, "*", listed+"*", 1), Value{}, call.Node)
	return m.newList(call.Node, []item{{value: each, many: true}})
}

// patternOf is not known where some option may change what is listed.
func patternOf(operation lang.Operation, call *Call) (pattern string, known bool) {
	var paths []string
	for _, argument := range call.Args {
		path, _, known := pathOf(argument, 0)
		if !known || strings.Contains(path, listed) {
			return "", false
		}
		paths = append(paths, path)
	}
	hasOptions := call.Keywords.kind == Object && (len(as[object](call.Keywords).writes) > 1 || !call.Keywords.HasKey("recursive"))
	switch {
	case call.More || hasOptions || paths == nil:
		return "", false
	case operation == lang.ListNames:
		return "*", len(paths) == 1
	case operation == lang.ListPaths:
		paths = append(paths, "*")
	case operation == lang.GlobBelow:
		paths = slices.Insert(paths, 1, "**")
	}
	pattern = filepath.Join(paths...)
	return pattern, strings.Contains(pattern, "*")
}

var extension = regexp.MustCompile(`^\.\w+$`)

// testsExtension reports whether a call only asks what sort of file a listed one is, which may come out either way.
func (m *Machine) testsExtension(call *Call) bool {
	if path, _, _ := pathOf(call.Arg(0), 0); !strings.HasSuffix(path, listed+"*") {
		return false
	}
	endings, isList := m.exact(call.Arg(1))
	if !isList {
		endings = []Value{call.Arg(1)}
	}
	return !slices.ContainsFunc(endings, func(ending Value) bool { return !ending.isKnownText() || !extension.MatchString(ending.text) })
}

// Pattern reads a text as each of the paths that the program has listed. It has wildcards for their names.
func (v View) Pattern() (pattern string, isListed bool) {
	path, _, known := pathOf(v.value, 0)
	return filepath.FromSlash(strings.ReplaceAll(path, listed, "")), known && strings.Count(path, listed) == 1
}

// Listed gives the items of a list that holds only such paths.
func (v View) Listed() (items []View) {
	l := as[list](v.value)
	if l == nil || v.isLoose(&l.container) {
		return nil
	}
	for _, it := range l.current() {
		inner := v.inner(it.value, it.when, false)
		if _, isListed := inner.Pattern(); !isListed {
			return nil
		}
		items = append(items, inner)
	}
	return items
}
