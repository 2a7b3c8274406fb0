package eval

import (
	"encoding/hex"
	"path/filepath"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// This file follows the functions that list a folder. Nothing is read: one path with wildcards stands for all that they give.

// listed stands twice before the first wildcard of such a path, whatever that is joined to. No file has it in its name.
// For bare names, the folder that they are from is between the two, in a form without slashes.
const listed = "\x00"

func (m *Machine) listFolder(operation lang.Operation, call *Call) Value {
	paths, known := listedPaths(call)
	folder := ""
	switch {
	case !known:
	case operation == lang.ListNames:
		folder, known = filepath.Clean(paths[0]), len(paths) == 1
		paths = []string{"*"}
	case operation == lang.ListPaths:
		paths = append(paths, "*")
	case operation == lang.GlobBelow:
		paths = slices.Insert(paths, 1, "**")
	case operation == lang.ShallowGlob && m.truth(m.keyword(call, "recursive")) != always:
		paths[0] = strings.ReplaceAll(paths[0], "**", "*")
	}
	before, after, hasWildcard := strings.Cut(filepath.Join(paths...), "*")
	if !known || !hasWildcard {
		return m.resultOf(call.Node, call.Inputs()...)
	}
	each := m.locate(before+listed+hex.EncodeToString([]byte(folder))+listed+"*"+after, Value{}, call.Node)
	return m.newList(call.Node, []item{{value: each, many: true}})
}

// listedPaths reads the arguments. They are not known where some option may change what is listed.
func listedPaths(call *Call) (paths []string, known bool) {
	for _, argument := range call.Args {
		path, _, known := pathOf(argument, 0)
		if !known || isListed(argument) || strings.Contains(path, holeMark) {
			return nil, false
		}
		paths = append(paths, path)
	}
	hasOptions := call.Keywords.kind == Object && (len(as[object](call.Keywords).writes) > 1 || !call.Keywords.HasKey("recursive"))
	return paths, paths != nil && !call.More && !hasOptions
}

// isListed reports whether a text is the path of a listed file, or is read from one.
func isListed(v Value) bool {
	if read := contentOf(v); read != nil {
		v = read.of
	}
	path, _, _ := pathOf(v, 0)
	return strings.Contains(path, listed)
}

// isListedName reports whether a text ends with the name of a listed file.
func isListedName(v Value) bool {
	path, _, _ := pathOf(v, 0)
	return strings.Contains(path, listed) && strings.Contains(filepath.Base(path), "*")
}

// endingTest is the condition on which the name of a listed file has one of some endings.
type endingTest struct {
	endings []string
	holds   cond
}

// testEnding follows a call that asks how the name of a listed file ends.
func (m *Machine) testEnding(call *Call) (result Value, isFollowed bool) {
	if !isListedName(call.Arg(0)) || len(call.Args) != 2 {
		return Value{}, false
	}
	endings, isList := m.exact(call.Arg(1))
	if !isList {
		endings = call.Args[1:]
	}
	var texts []string
	for _, ending := range endings {
		if !ending.isKnownText() {
			return Value{}, false
		}
		texts = append(texts, ending.text)
	}
	return m.boolean(m.endsWithOneOf(texts...), call.Node), true
}

func (m *Machine) endsWithOneOf(endings ...string) cond {
	test := endingTest{endings, m.atom(false)}
	m.trace.endingTests = append(m.trace.endingTests, test)
	return test.holds
}

var dataExtensions = []string{".json", ".yml", ".yaml"}

// listedExtension has an arm for each extension that a file of data may have, so that any test of it picks among the files.
func (m *Machine) listedExtension(node *syntax.Node, path Value) Value {
	extension := m.resultOf(node, path)
	for _, usual := range dataExtensions {
		extension = m.choose(m.endsWithOneOf(usual), scalar(Text, usual, node), extension)
	}
	return extension
}

// Named shows a listed path where it is that of a file of some name, if that passes the tests on the way.
func (v View) Named(name string) (narrowed View, mayPass bool) {
	for _, test := range v.moment.trace.endingTests {
		outcome := test.holds
		if !slices.ContainsFunc(test.endings, func(ending string) bool { return strings.HasSuffix(name, ending) }) {
			outcome = outcome.not()
		}
		v.when = v.logic().and(v.when, outcome)
	}
	return v, v.isPossible()
}

// Pattern reads a text as each of the paths that the program has listed. It has wildcards for their names.
func (v View) Pattern() (pattern string, isListed bool) {
	path, _, _ := pathOf(v.value, 0)
	pieces := strings.Split(filepath.FromSlash(path), listed)
	if len(pieces) != 3 {
		return "", false
	}
	folder, _ := hex.DecodeString(pieces[1])
	isInItsFolder := len(folder) == 0 || filepath.Dir(pieces[0]+"*") == string(folder)
	return pieces[0] + pieces[2], isInItsFolder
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
