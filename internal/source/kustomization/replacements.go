package kustomization

import (
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

// replacement copies a value from one object into others. One with a Path stands for those in a file.
type replacement struct {
	Path    string
	Source  selector
	Targets []struct {
		Select     selector
		Reject     []selector
		FieldPaths []string
	}
}

// replacements gives the edits of those and of vars, which may set any field.
func (w *walker) replacements(k file, link func(written string) string) []Edit {
	if k.Replacements == nil && k.Vars == nil {
		return nil
	}
	all := slices.Clone(k.Replacements)
	for _, one := range k.Replacements {
		if one.Path != "" {
			all = append(all, w.replacementsIn(link(one.Path))...)
		}
	}
	var selectors []selector
	edits := []Edit{{}}
	for _, one := range all {
		selectors = append(selectors, one.Source)
		for _, target := range one.Targets {
			selectors = append(append(selectors, target.Select), target.Reject...)
			edit := Edit{Kind: target.Select.Kind, Name: target.Select.Name}
			for _, written := range target.FieldPaths {
				edit.Sets = append(edit.Sets, keysIn(written))
			}
			edits = append(edits, edit)
		}
	}
	for _, one := range k.Vars {
		selectors = append(selectors, one.ObjRef)
	}
	for _, one := range selectors {
		if one.namesVersion() {
			edits = append(edits, Edit{Kind: one.Kind, Name: one.Name, NamesVersion: true})
		}
	}
	return edits
}

// pathStep is a key, which has brackets around it if it has dots.
var pathStep = regexp.MustCompile(`\[[^\]]*\]|[^.]+`)

// keysIn leaves out the steps of a field path that choose among a list's items, such as 0, * and [name=web].
func keysIn(fieldPath string) (keys []string) {
	for _, step := range pathStep.FindAllString(fieldPath, -1) {
		if !isPosition(step) && step != "*" && !strings.Contains(step, "=") {
			keys = append(keys, strings.Trim(step, "[]"))
		}
	}
	return keys
}

// replacementsIn reads a file, which has one or a list of them.
func (w *walker) replacementsIn(path string) []replacement {
	if !w.IsFile(path) {
		return nil
	}
	source := []byte(w.Text(path))
	var all []replacement
	if yaml.Unmarshal(source, &all) != nil {
		all = make([]replacement, 1)
		_ = yaml.Unmarshal(source, &all[0]) // kustomize says what is wrong with it
	}
	return all
}
