package kustomization

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

type patch struct {
	Path, Patch string
	Target      *selector
}

func (w *walker) patches(k file, link func(written string) string) []Edit {
	all := slices.Concat(k.Patches, k.PatchesJSON6902)
	for _, entry := range k.PatchesStrategicMerge {
		if isInline(entry) {
			all = append(all, patch{Patch: entry})
		} else {
			all = append(all, patch{Path: entry})
		}
	}
	var edits []Edit
	for _, one := range all {
		if one.Path != "" {
			one.Patch = w.patchFile(link(one.Path), one.Target != nil)
		}
		edits = append(edits, one.edits()...)
	}
	return edits
}

func (w *walker) patchFile(path string, hasTarget bool) string {
	if !w.IsFile(path) {
		return ""
	}
	role := Patch
	if hasTarget {
		role = TargetedPatch
	}
	w.members = append(w.members, Member{Path: path, Role: role})
	return w.Text(path)
}

func (p patch) edits() []Edit {
	var edits []Edit
	decoder := yaml.NewDecoder(strings.NewReader(p.Patch))
	for document := any(nil); decoder.Decode(&document) == nil; document = nil {
		for _, one := range patchesIn(document) {
			edits = append(edits, editOf(one))
		}
	}
	if edits == nil {
		edits = []Edit{{}}
	}
	for i := range edits {
		if p.Target != nil {
			edits[i].Kind, edits[i].Name, edits[i].NamesVersion = p.Target.Kind, p.Target.Name, p.Target.namesVersion()
		}
	}
	return edits
}

// patchesIn takes a List apart.
func patchesIn(document any) []any {
	object, _ := document.(map[string]any)
	kind, _ := object["kind"].(string)
	if items, hasItems := object["items"].([]any); hasItems && strings.HasSuffix(kind, "List") {
		return items
	}
	if document == nil {
		return nil
	}
	return []any{document}
}

// editOf reads a strategic merge patch, or the operations of a JSON patch.
func editOf(document any) Edit {
	var edit Edit
	operations, _ := document.([]any)
	for _, item := range operations {
		operation, _ := item.(map[string]any)
		if pointer, _ := operation["path"].(string); !strings.HasSuffix(pointer, "/-") {
			edit.Sets = append(edit.Sets, keysInPointer(pointer))
		}
		if from, _ := operation["from"].(string); operation["op"] == "move" {
			edit.Sets = append(edit.Sets, keysInPointer(from))
		}
	}
	if object, isMerge := document.(map[string]any); isMerge {
		metadata, _ := object["metadata"].(map[string]any)
		edit.Kind, _ = object["kind"].(string)
		edit.Name, _ = metadata["name"].(string)
		edit.NamesVersion = true
		delete(object, "apiVersion")
		delete(object, "kind")
		delete(metadata, "name")
		edit.Sets = leaves(object, nil)
	}
	return edit
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

func keysInPointer(pointer string) (keys []string) {
	for step := range strings.SplitSeq(pointer, "/") {
		if !isPosition(step) {
			keys = append(keys, pointerEscapes.Replace(step))
		}
	}
	return keys
}

func isPosition(step string) bool {
	_, err := strconv.Atoi(step)
	return err == nil || step == "-" || step == ""
}

func leaves(value any, path []string) [][]string {
	var paths [][]string
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			if key == "$patch" && path == nil { // the whole object goes, or is replaced
				return [][]string{{"apiVersion"}, {"kind"}, {"metadata"}, {"spec"}}
			} else if key == "$patch" {
				return [][]string{path}
			}
			paths = append(paths, leaves(inner, append(slices.Clip(path), key))...)
		}
	case []any:
		for _, item := range value {
			paths = append(paths, leaves(item, path)...)
		}
	default:
		paths = [][]string{path}
	}
	return paths
}
