package workspace

import (
	"path/filepath"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/source/pulumifile"
	"pulumi-k8s-ls/internal/walk"
)

// This file finds the Pulumi project of a program.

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

func (q *query) IsCompiled(program string) bool {
	path := q.projectAbove(program)
	return path != "" && lang.Parsed(q, path, parsePulumiFile).IsCompiled
}

func (q *query) IsTemplate(program string) bool {
	path := q.projectAbove(program)
	return path != "" && lang.Parsed(q, path, parsePulumiFile).IsTemplate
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
