package resource

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// Mention is a use of one of the SDK's names.
type Mention struct {
	Node *syntax.Node
	// Path is what the node stands for, and Path[At] the first part of Module.
	Path []string
	At   int
	// Module is "batch/v1" or "apiextensions", and Name is "CronJob" or "CustomResource".
	Module, Name string
}

// TypeName is the schema's name of an input class: CronJobSpecPatchArgs gives CronJobSpec.
func (m Mention) TypeName() string {
	name := m.Name
	for _, suffix := range []string{"Dict", "Args", "Init", "Patch"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return name
}

// PublicPath is a path to the same sort of name, without the file that defines the class.
func (m Mention) PublicPath(path []string) []string {
	file := m.At + strings.Count(m.Module, "/") + 1
	if len(path) == file+2 && path[file] != "outputs" {
		return slices.Delete(slices.Clone(path), file, file+1)
	}
	return path
}

// mentionsIn reads the paths that end at a class of the SDK.
func mentionsIn(sdk *lang.SDK, paths [][]string) []Mention {
	var mentions []Mention
	for _, path := range paths {
		if path[0] != sdk.Kubernetes || len(path) < 3 {
			continue
		}
		found := Mention{Path: path, At: 1, Name: path[len(path)-1]}
		if path[1] == "types" && len(path) > 4 {
			found.At = 3 // types.input.batch.v1.CronJob
		}
		found.Module = path[found.At]
		rest := path[found.At+1 : len(path)-1]
		if len(rest) > 0 && index.IsVersion(rest[0]) {
			found.Module, rest = found.Module+"/"+rest[0], rest[1:]
		}
		if isClassName(found.Name) && isAtMostFileOf(found.Name, rest) {
			mentions = append(mentions, found)
		}
	}
	return mentions
}

// isAtMostFileOf reports whether what stands between a module and a class is nothing, or the file that defines the class.
func isAtMostFileOf(class string, between []string) bool {
	if len(between) != 1 {
		return len(between) == 0
	}
	return !isClassName(between[0]) || strings.HasPrefix(class, between[0])
}

// choose picks what a name means. Under several wildcard imports that is the first that exists.
func choose(ix *index.Index, candidates []Mention) (Mention, bool) {
	for _, found := range candidates {
		if len(candidates) == 1 || found.existsIn(ix) {
			return found, true
		}
	}
	return Mention{}, false
}

func (m Mention) existsIn(ix *index.Index) bool {
	_, isClass := ix.Class(m.Module, m.Name)
	return isClass || m.isCustom() || m.isCollection() || ix.InputType(m.Module, m.TypeName()) != nil
}

func (m Mention) isCustom() bool {
	return m.Module == "apiextensions" && strings.TrimSuffix(m.Name, "Patch") == "CustomResource"
}

func isInputClass(name string) bool {
	return strings.HasSuffix(name, "Args") || strings.HasSuffix(name, "ArgsDict") || strings.HasSuffix(name, "Opts")
}

func isClassName(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }
