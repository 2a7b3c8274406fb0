package kustomization

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"pulumi-k8s-ls/internal/text"
)

type patch struct {
	Path, Patch string
	Target      *selector
	Options     map[string]any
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
		if mayLeaveOut := edits[i].sets("metadata", "annotations", LocalConfig); mayLeaveOut {
			edits[i].Reach = Anything
		}
		isName := func(set []string) bool { return slices.Equal(set, []string{"metadata", "name"}) }
		edits[i].Renames = len(p.Options) > 0 || slices.ContainsFunc(edits[i].Sets, isName)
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
func editOf(document any) (edit Edit) {
	switch document := document.(type) {
	case []any:
		edit.Reach = SetsAndLists
		for _, item := range document {
			operation, _ := item.(map[string]any)
			edit.addOperation(operation)
		}
	case map[string]any:
		metadata, _ := document["metadata"].(map[string]any)
		edit.Kind, _ = document["kind"].(string)
		edit.Name, _ = metadata["name"].(string)
		edit.Reach, edit.NamesVersion = SetsAndLists, true
		delete(document, "apiVersion")
		delete(document, "kind")
		delete(metadata, "name")
		if len(metadata) == 0 {
			delete(document, "metadata")
		}
		edit.addLeaves(document, nil)
	}
	return edit
}

func (e *Edit) addOperation(operation map[string]any) {
	pointer, _ := operation["path"].(string)
	e.addPointer(pointer)
	if from, _ := operation["from"].(string); operation["op"] == "move" {
		e.addPointer(from)
	}
}

func (e *Edit) addPointer(pointer string) {
	if isAppended := strings.HasSuffix(pointer, "/-"); !isAppended {
		e.Sets = append(e.Sets, keysInPointer(pointer))
	}
	steps := strings.Split(strings.TrimPrefix(pointer, "/"), "/")
	switch position := slices.IndexFunc(steps, isPosition); {
	case position == 0: // the whole object
		e.Reach = Anything
	case position > 0:
		e.Lists = append(e.Lists, keysInPointer(strings.Join(steps[:position], "/")))
	}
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

func (e *Edit) addLeaves(value any, path []string) {
	switch value := value.(type) {
	case map[string]any:
		e.addEntries(value, path)
	case []any:
		e.Lists = append(e.Lists, path)
		for _, item := range value {
			e.addLeaves(item, path)
		}
	default:
		e.Sets = append(e.Sets, path)
	}
}

func (e *Edit) addEntries(object map[string]any, path []string) {
	if _, isWhole := object["$patch"]; isWhole { // it goes, or is replaced
		e.Reach = Anything
		if path == nil {
			e.Sets = append(e.Sets, []string{"apiVersion"}, []string{"kind"}, []string{"metadata"}, []string{"spec"})
		} else {
			e.Sets = append(e.Sets, path)
		}
		return
	}
	if isOnlyMade := len(object) == 0 && path != nil; isOnlyMade && !e.isInList(path) {
		e.Reach = Anything
	}
	for key, inner := range object {
		if isDirective := strings.HasPrefix(key, "$"); isDirective {
			e.Reach = Anything
		}
		e.addLeaves(inner, append(slices.Clip(path), key))
	}
}

func (e *Edit) isInList(path []string) bool {
	return slices.ContainsFunc(e.Lists, func(list []string) bool { return text.PathStartsWith(path, list) })
}

// sets reports whether it sets a field, or one that holds it.
func (e *Edit) sets(field ...string) bool {
	return slices.ContainsFunc(e.Sets, func(set []string) bool { return text.PathStartsWith(field, set) })
}
