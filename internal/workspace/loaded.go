package workspace

import (
	"path/filepath"
	"slices"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/source/pulumifile"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/walk"
)

// This file serves the files of YAML that programs name.

func (q *query) Text(path string) string { return ask[*file](q, aboutContent, path).content() }

func (q *query) IsIgnored(path string) bool { return walk.IsIgnored(path) }

// WorkingFolder is that of the Pulumi project, or of its main program if it names one.
func (q *query) WorkingFolder(program string) (folder string, isGuess bool) {
	if !filepath.IsAbs(program) {
		return "", false
	}
	main := q.mainAbove(program)
	switch {
	case main == "":
		return filepath.Dir(program), true
	case q.IsFile(main) || languages.ByPath(main) != nil && q.Entries(main) == nil: // it may be compiled, and not yet there
		return filepath.Dir(main), false
	}
	return main, false
}

// mainAbove is the file or the folder that the nearest Pulumi project starts from. It is empty if there is no project.
func (q *query) mainAbove(program string) string {
	path := q.projectAbove(program)
	if path == "" {
		return ""
	}
	return walk.Absolute(filepath.Dir(path), lang.Parsed(q, path, parsePulumiFile).Main)
}

// projectAbove is the path of the nearest Pulumi project's file, or empty.
func (q *query) projectAbove(program string) string {
	for at := range walk.Upward(filepath.Dir(program)) {
		for _, name := range pulumifile.ProjectNames {
			if path := filepath.Join(at, name); q.IsFile(path) {
				return path
			}
		}
		if at == q.root {
			break
		}
	}
	return ""
}

// pulumiFile holds what could be read of one, even if it is broken.
type pulumiFile struct {
	*pulumifile.File
	isBroken bool
}

func parsePulumiFile(source string) pulumiFile {
	if len(source) > pulumifile.MaxSize {
		return pulumiFile{&pulumifile.File{}, true}
	}
	file, err := pulumifile.Parse(source)
	return pulumiFile{file, err != nil}
}

func (q *query) PulumiFile(path string) *pulumifile.File {
	if read := lang.Parsed(q, path, parsePulumiFile); !read.isBroken {
		return read.File
	}
	return nil
}

func (q *query) Stacks(program string) []pulumifile.Stack {
	if path := q.projectAbove(program); path != "" {
		return pulumifile.Stacks(q, path)
	}
	return nil
}

// Loaded holds the runs that load each file.
type Loaded map[string][]*resource.Recording

// ByAny reports whether a call that loads a file is written in one of some programs, or made by a run of one.
func (l Loaded) ByAny(file string, isAmong func(program string) bool) (found bool) {
	for _, loader := range l[file] {
		loader.Loaded(func(path string, call *syntax.Node) {
			found = found || path == file && (isAmong(loader.Path()) || isAmong(call.Statement.Path))
		})
	}
	return found
}

func (q *query) loaded() Loaded {
	return memo(q, resultKey{what: "loaded"}, func(q *query) Loaded {
		loaded := Loaded{}
		for _, run := range q.runsFrom(func(g *graph) []string { return g.loading }) {
			run.Loaded(func(path string, _ *syntax.Node) {
				if !slices.Contains(loaded[path], run.Recording) {
					loaded[path] = append(loaded[path], run.Recording)
				}
			})
		}
		return loaded
	})
}

// Loaded lists the files that the programs below a root have the SDK read.
func (s *Snapshot) Loaded(root string) Loaded {
	s.results.roots.Store(root, true)
	return s.newQuery(root).loaded()
}

// readData gives a file of YAML the runs that load it.
func (q *query) readData(own *file) *Reading {
	reading := &Reading{depends: q.result}
	loaders := q.loaded()[own.path]
	if loaders == nil {
		return reading
	}
	source, err := own.parsed(false)
	if err != nil {
		reading.Err = err
		return reading
	}
	reading.Runs = resource.Alone(source)
	reading.Runs.Importers = loaders
	reading.Runs.Text = reading.textIn(q.snapshot)
	return reading
}
