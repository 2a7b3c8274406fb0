package workspace

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/walk"
)

// file is one content of a file.
type file struct {
	path     string
	language *lang.Language
	stamp    walk.Stamp
	outline  func() *outline

	mu      sync.Mutex
	loaded  bool
	text    string
	err     error
	source  *lang.Source
	decoded any
	// earlier is a former content, whose trees serve for the statements that are the same.
	earlier *lang.Source
	// imported means that the runs of other files hold its trees.
	imported bool
}

// outline is what a file may import and be, as far as that can be told without parsing it.
type outline struct {
	specifiers []string
	// importsAny means that it computes the name of a module.
	importsAny bool
	// isLikeEntry means that, at the top of a Pulumi project, no other file has a reason to import it.
	isLikeEntry bool
	// reachesPulumi means that it may hand something to Pulumi by itself, and standsFree that it may name a kind without that.
	reachesPulumi, standsFree bool
	// generated marks code that Pulumi wrote, which stands for itself whoever imports it.
	generated bool
	// namesMaker means that it holds the address of an operator's chart or manifest.
	namesMaker bool
	// loads means that it may have the SDK read a file, a URL or a chart.
	loads bool
}

func fileOnDisk(path string) *file {
	f := &file{path: path, language: languages.OfFile(path), stamp: walk.StampOf(path)}
	f.outline = sync.OnceValue(func() *outline {
		f.mu.Lock()
		source, isLoaded := f.text, f.loaded
		f.mu.Unlock()
		if !isLoaded { // most files are only ever outlined, so their texts are not kept
			source, _ = f.readText()
		}
		return outlineOf(f.language, path, source)
	})
	return f
}

func outlineOf(language *lang.Language, path, source string) *outline {
	if language.Grammar.IsData() {
		return &outline{}
	}
	specifiers := language.Modules.Specifiers(source)
	importsAny := slices.Contains(specifiers, lang.AnyModule)
	specifiers = slices.DeleteFunc(specifiers, func(specifier string) bool { return specifier == lang.AnyModule })
	for i := range specifiers {
		specifiers[i] = strings.Clone(specifiers[i])
	}
	return &outline{
		specifiers:    specifiers,
		importsAny:    importsAny,
		isLikeEntry:   language.Modules.IsLikeEntry(path, source),
		reachesPulumi: resource.MayReachPulumi(source),
		standsFree:    resource.MayStandFree(source),
		generated:     lang.IsGenerated(source),
		namesMaker:    resource.MayNameOperator(source),
		loads:         resource.MayLoad(source),
	}
}

func (f *file) readText() (string, error) {
	if !filepath.IsAbs(f.path) {
		return "", fs.ErrNotExist
	}
	return walk.ReadText(f.path, syntax.MaxFileSize)
}

// load is called with the lock held.
func (f *file) load() {
	if !f.loaded {
		f.text, f.err = f.readText()
		f.loaded = true
	}
}

// content is empty for a file that cannot be read.
func (f *file) content() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.load()
	return f.text
}

func (f *file) has(source string, language *lang.Language) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.load()
	isUnreadable := f.err != nil && f.text == ""
	return !isUnreadable && f.text == source && f.language == language
}

// successor is the file with another text. It shares the outline if that is the same.
func (f *file) successor(source string, language *lang.Language) *file {
	own, old := outlineOf(language, f.path, source), f.outline()
	if reflect.DeepEqual(own, old) {
		own = old
	}
	next := &file{path: f.path, language: language, loaded: true, text: source, outline: func() *outline { return own }}
	f.mu.Lock()
	defer f.mu.Unlock()
	next.earlier = cmp.Or(f.source, f.earlier)
	return next
}

// parsed fails for a file that cannot be read, and at a limit.
func (f *file) parsed(isImport bool) (*lang.Source, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.load()
	f.imported = f.imported || isImport
	switch {
	case f.source != nil || f.err != nil:
	case len(f.text) > syntax.MaxFileSize:
		f.err = walk.TooLarge(syntax.MaxFileSize)
	default:
		f.source, f.err = f.language.Parse(f.path, f.text, f.earlier)
		f.earlier = nil
	}
	return f.source, f.err
}

func (f *file) decode(decode func(string) any) any {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.load()
	if f.decoded == nil {
		f.decoded = decode(f.text)
	}
	return f.decoded
}

// release frees the text and the trees of a file on disk, unless other files count on those very trees.
func (f *file) release() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.imported {
		f.loaded = false
		f.text = ""
		f.source = nil
	}
}
