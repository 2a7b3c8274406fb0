package resource

import (
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang/yaml"
	"pulumi-k8s-ls/internal/source/kustomization"
	"pulumi-k8s-ls/internal/syntax"
)

// This file finds the sites of a kustomization.

// StrayKey is a key in a kustomization that kustomize is not known to have there.
type StrayKey struct {
	Node *syntax.Node
	// Free lists the known keys that its object does not use.
	Free []string
	// Homes lists the keys of its object under which objects have such a key. BelongsAbove means that the object around its own does.
	Homes        []string
	BelongsAbove bool
	Resource     *Resource
}

// Setup is a value in a kustomization, with the form that kustomize takes there. Key is the nearest above it.
type Setup struct {
	Value    eval.View
	Key      string
	Form     *index.Schema
	Resource *Resource
	// around is the form of the object that it is in, or nil.
	around *index.Schema
}

var setupKind = &index.Kind{Pair: index.Pair{Kind: "kustomization"}, Origin: index.FromKustomize}

func (s setup) find(f *finder, one *load, document eval.View) {
	f.links(s.links, one, document.Literal())
	if isFirst := f.Setups == nil; isFirst { // kustomize reads no other
		f.setup(Setup{Value: document, Key: "a kustomization", Form: kustomization.Form, Resource: one.send.asCaller()})
		mayBeSetAgain := one.send.isTransformed() || document.Fields().Get("replacements", "transformers", "vars").Exists()
		if s.isOutermost && !mayBeSetAgain {
			f.SetupNamespace = Setup{Value: document.Fields().Get("namespace").Value, Resource: one.send.asCaller()}
		}
		top := &Part{Value: document, Fields: document.Fields(), Schema: kustomization.Form, Kind: setupKind, Untyped: true, index: f.Index}
		f.setupParts = top.withAllInner()
	}
	f.inlinePatches(one, document.Fields())
}

func (f *finder) setup(one Setup) {
	f.Setups = append(f.Setups, one)
	switch kind := one.Value.Kind(); {
	case one.Value.At().Is(syntax.Alias): // what it stands for is gone through where that is written
	case kind == eval.List && one.Form.Type == index.Array:
		items, _ := one.Value.Items()
		for _, item := range items {
			f.setup(Setup{item, one.Key, one.Form.Items, one.Resource, one.around})
		}
	case kind == eval.Object && one.Form.Type == index.Object:
		f.setupKeys(one)
	}
}

func (f *finder) setupKeys(owner Setup) {
	for _, field := range owner.Value.Fields().All {
		if form := kustomization.FormOfKey(owner.Form, field.Key); form != nil {
			f.setup(Setup{field.Value, field.Key, form, owner.Resource, owner.Form})
		} else if field.KeyNode != nil {
			f.StrayKeys = append(f.StrayKeys, owner.stray(field))
		}
	}
}

func (s Setup) stray(field eval.Field) StrayKey {
	has := func(form *index.Schema) bool { return form != nil && form.Fields[field.Key] != nil }
	stray, fields := StrayKey{Node: field.KeyNode, BelongsAbove: has(s.around), Resource: s.Resource}, s.Value.Fields()
	for _, key := range s.Form.FieldNames() {
		isWritten := fields.Get(key).Exists()
		if !isWritten {
			stray.Free = append(stray.Free, key)
		}
		// The top has too many objects for one that is not written to be meant.
		if mayBeMeant := isWritten || s.around != nil; mayBeMeant && has(s.Form.Fields[key].Element()) {
			stray.Homes = append(stray.Homes, key)
		}
	}
	return stray
}

// inlinePatches finds the patches that are written in a kustomization itself.
func (f *finder) inlinePatches(one *load, fields eval.Fields) {
	merged, _ := fields.Get("patchesStrategicMerge").Value.Items()
	for _, patch := range merged {
		f.inlinePatch(*one, patch.Literal(), kustomization.Patch)
	}
	listed, _ := fields.Get("patches").Value.Items()
	for _, item := range listed {
		role := kustomization.Patch
		if item.Fields().Get("target").Exists() {
			role = kustomization.TargetedPatch
		}
		f.inlinePatch(*one, item.Fields().Get("patch").Value.Literal(), role)
	}
}

func (f *finder) inlinePatch(patch load, block *syntax.Node, role kustomization.Role) {
	unfolded := yaml.UnfoldBlock(f.File.Grammar, block)
	if unfolded == nil {
		return
	}
	patch.asPatch(role)
	documents, _ := f.documentsIn(unfolded) // kustomize says what is wrong with one that is no YAML
	for _, document := range documents {
		patch.holds.find(f, &patch, patch.value.Data(document))
	}
}

// links finds where a kustomization writes each of its paths.
func (f *finder) links(links []Path, one *load, document *syntax.Node) {
	caller := one.send.asCaller()
	document.Walk(func(node *syntax.Node) {
		isValue := node.Is(syntax.String) && node.Parent.Head != node
		if !isValue {
			return
		}
		i := slices.IndexFunc(links, func(link Path) bool { return link.entry == node.Text })
		standsForPath := !node.Parent.Is(syntax.Entry) || node.Parent.Text == "path" || node.Parent.Text == "env"
		switch {
		case isChartName(node):
			f.Unread = append(f.Unread, Unread{Node: node, What: node.Text, Reason: "a kustomization's charts are not read"})
		case i < 0 || !standsForPath:
		case links[i].Target == "":
			f.Unread = append(f.Unread, Unread{Node: node, What: node.Text, Reason: "a kustomization's remote parts are not read"})
		default:
			link := links[i]
			link.Node, link.Last, link.Resource = node, one.value.Data(node), caller
			f.Paths = append(f.Paths, link)
		}
	})
}

func isChartName(value *syntax.Node) bool {
	list := value.Enclosing(syntax.List)
	return value.Parent.Text == "name" && list != nil && list.Parent.Text == "helmCharts"
}

// isLocalConfig reports whether kustomize leaves a document out of what it builds.
func isLocalConfig(document eval.View) bool {
	annotations := document.Fields().At("metadata", "annotations")
	mark := annotations.Fields().Get(kustomization.LocalConfig).Value
	return mark.Exists() && mark.Written() != "false"
}
