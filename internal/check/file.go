package check

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"pulumi-k8s-ls/internal/analysis"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/report"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/walk"
	"pulumi-k8s-ls/internal/workspace"
)

var errNotLoaded = errors.New("not a Python, TypeScript or JavaScript file, nor one that a program loads")

// fileResult is what became of one file.
type fileResult struct {
	examined bool
	skipped  error
	findings []report.Finding
	unread   []report.Unread
	diff     string

	// After MakeFixes, findings are those that are left, and before those that stand if content is not saved.
	fixed     []report.Fixed
	before    []report.Finding
	content   []byte
	save      func() error
	unwritten bool
}

func (r *Run) file(path string) (fileResult, error) {
	data, err := walk.Read(path, syntax.MaxFileSize)
	if err != nil {
		return fileResult{skipped: err}, nil
	}
	result, err := r.examine(path, data)
	if result.content != nil {
		result.save = func() error { return replaceIfUnchanged(path, data, result.content) }
	}
	return result, err
}

// Input checks a stream as if it were the named file. It also returns the content, with the fixes that were made.
func (r *Run) Input(name string, input io.Reader) (*Outcome, []byte, error) {
	path := walk.Absolute(r.Folder, name)
	r.files = workspace.New()
	if languages.ByPath(path) == nil && r.loadedBelow(r.rootOf(filepath.Dir(path)))[path] == nil {
		return nil, nil, fmt.Errorf("%s: %w", name, errNotLoaded)
	}
	data, err := walk.ReadAll(input, 0, syntax.MaxFileSize)
	if err != nil {
		return nil, nil, fmt.Errorf("standard input: %w", err)
	}
	outcome := &Outcome{examined: map[string]bool{}}
	settings, problems := r.Workspace.SettingsFor(filepath.Dir(path))
	if err := r.describe(problems...); err != nil {
		return nil, nil, err
	}
	if r.ForceExclude && settings.Excludes(path) {
		return outcome, data, nil
	}
	result, err := r.examine(path, data)
	outcome.add(r.display(path), result)
	outcome.examined[path] = result.examined
	outcome.Diff = result.diff
	if result.content != nil {
		data = result.content
	}
	return outcome, data, err
}

func (r *Run) examine(path string, data []byte) (result fileResult, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			result = fileResult{skipped: fmt.Errorf("internal error: %v", cause)}
		}
	}()
	source, err := text.Decode(data)
	if err != nil {
		return fileResult{skipped: err}, nil
	}
	language := languages.OfFile(path)
	root := cmp.Or(r.loadedFrom[path], r.surroundingsOf(path, language).root)
	document := analysis.Document{Files: r.files.WithText(path, source, language), Root: root, Path: path, Language: language}
	runs, err := document.Parse(source)
	if runs == nil || runs.IsAlone() {
		defer r.files.Release(path)
	}
	if runs == nil {
		return fileResult{examined: err == nil, skipped: err}, nil
	}
	context, err := r.surroundingsOf(runs.Home().Path, runs.Home().Language).context()
	if err != nil {
		return fileResult{}, err
	}
	context = context.Shared(runs, func(program *lang.Source) analysis.Context {
		theirs, _ := r.surroundingsOf(program.Path, program.Language).context() // that program's own check names the problems
		return theirs
	})
	found := context.Judge(runs)
	name := r.display(path)
	result = fileResult{
		examined: true,
		findings: report.Locate(name, source, found.Findings, r.display),
		unread:   report.LocateUnread(name, found.Program),
	}
	if r.Fixes == nil {
		return result, nil
	}
	after, fixed := context.FixAll(document.Parse, found, r.Fixes.includesUnsafe())
	return r.Fixes.treat(r, result, mended{path: path, data: data, before: source, after: after, fixed: fixed}), nil
}
