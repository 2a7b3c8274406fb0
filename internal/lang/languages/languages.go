// Package languages says which language a file is in.
package languages

import (
	"cmp"
	"path/filepath"
	"slices"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/lang/python"
	"pulumi-k8s-ls/internal/lang/typescript"
	"pulumi-k8s-ls/internal/lang/yaml"
)

var ofSources = []*lang.Language{python.Language, typescript.Language, typescript.WithJSX}

// Extensions lists those of all programs and data.
func Extensions() []string {
	all := slices.Clone(yaml.Language.Extensions)
	for _, language := range ofSources {
		all = append(all, language.Extensions...)
	}
	return all
}

// ByPath goes by a file's extension. It returns nil for anything that is not source.
func ByPath(path string) *lang.Language {
	for _, language := range ofSources {
		if language.Names(path) {
			return language
		}
	}
	return nil
}

// ByID goes by an editor's name for a language. It returns nil for any other.
func ByID(id string) *lang.Language {
	switch id {
	case "python":
		return python.Language
	case "typescript":
		return typescript.Language
	case "typescriptreact", "javascript", "javascriptreact", "tsx", "jsx":
		return typescript.WithJSX
	}
	return nil
}

// OfData gives YAML for a file of that or of JSON, going by its name or by an editor's name for its language. It returns nil for any other.
func OfData(path, id string) *lang.Language {
	isDataToEditor := filepath.IsAbs(path) && (id == "yaml" || id == "json")
	if yaml.Language.Names(path) || isDataToEditor {
		return yaml.Language
	}
	return nil
}

// Manifests are the names of the files that the languages look for in a whole repository.
var Manifests = []string{"package.json", "pyproject.toml", "setup.py"}

// All lists the languages that have an SDK of their own.
var All = []*lang.Language{python.Language, typescript.Language}

// OfFile takes any file that is no program for YAML, as a loader does.
func OfFile(path string) *lang.Language { return cmp.Or(ByPath(path), yaml.Language) }
