package resource

import (
	"slices"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang/yaml"
	"pulumi-k8s-ls/internal/source/kustomization"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// This file finds the sites of a file of YAML, as the calls that load it send them.

// Malformed is a document that cannot be read.
type Malformed struct {
	Span    text.Span
	Message string
	// Resource stands for the call that loads it.
	Resource *Resource
}

// Headless is a document that has metadata, and only one of apiVersion and kind.
type Headless struct {
	// Node is the key that it has.
	Node     *syntax.Node
	Lacks    string
	Resource *Resource
}

// Repeat is a key that its mapping has had before.
type Repeat struct {
	Key      *syntax.Node
	IsAtTop  bool
	Resource *Resource
}

// loadsOfFile takes each call from the first run that makes it, or from all that are the entries of programs.
func (f *finder) loadsOfFile(runs *Runs) []*load {
	if runs.download != nil {
		return []*load{runs.download}
	}
	var loads []*load
	owners := map[*syntax.Node]*Recording{}
	for _, recording := range runs.Importers {
		for _, s := range recording.sends {
			if s.named == nil || owners[s.node] != nil && owners[s.node].Source(recording.Path()) != nil && owners[s.node] != recording {
				continue
			}
			for _, one := range s.named.loads {
				if one.path == f.File.Path && len(loads) < maxLoads {
					loads, owners[s.node] = append(loads, one), recording
				}
			}
		}
	}
	return loads
}

// maxLoads bounds the times that one file is gone through.
const maxLoads = 16

func (f *finder) file(loads []*load) {
	for _, statement := range f.File.Statements {
		host := statement.Root.Items[0]
		unfolded := yaml.Unfold(f.File.Grammar, host, nil)
		documents, failure := f.documentsIn(unfolded)
		caller := &Resource{Maker: Nothing{}, send: loads[0].send}
		if failure != nil {
			f.Malformed = append(f.Malformed, Malformed{failure.Span.Shift(f.File.Offset(statement)), failure.Message, caller})
		}
		for _, document := range documents {
			if key := firstRepeat(document); key != nil {
				f.Repeats = append(f.Repeats, Repeat{key, key.Parent.Parent == document, caller})
			}
		}
		for _, one := range loads {
			for _, document := range documents {
				f.document(one, one.value.Data(document))
			}
		}
	}
}

// firstRepeat passes over a key that is repeated with the same value, since nothing is lost by it.
func firstRepeat(document *syntax.Node) (key *syntax.Node) {
	written := func(entry *syntax.Node) string { return entry.Local.Span.In(entry.Statement.Text) }
	document.Walk(func(node *syntax.Node) {
		if key != nil || !node.Is(syntax.Object) {
			return
		}
		seen := map[string]*syntax.Node{}
		for _, entry := range node.Items {
			if !entry.Is(syntax.Entry) || !entry.Head.Is(syntax.String) {
				continue
			}
			if earlier := seen[entry.Text]; earlier != nil && written(earlier) != written(entry) {
				key = entry.Head
				return
			}
			seen[entry.Text] = entry
		}
	})
	return key
}

func (f *finder) document(one *load, data eval.View) {
	switch one.role {
	case kustomizationRole:
		f.links(one, data.Literal())
	case valuesRole:
		f.valuesFile(one, data)
	default:
		if one.role == patchRole && isDeletion(data.Literal()) {
			return // nothing of it is sent
		}
		if one.role == manifestRole && !one.mayChange {
			f.noteHeadless(one, data.Fields())
		}
		class := one.send.classes[0]
		maker := Group{Aliased: class.Module == "yaml" || class.Module == "kustomize"}
		f.manifests(data, Resource{Maker: maker, send: one.send, text: one.value, Patch: one.role == patchRole, load: one})
	}
}

func isDeletion(patch *syntax.Node) bool {
	return patch.Is(syntax.Object) && slices.ContainsFunc(patch.Items, func(entry *syntax.Node) bool {
		return entry.Text == "$patch" && entry.Value.Text == "delete"
	})
}

func (f *finder) noteHeadless(one *load, fields eval.Fields) {
	if fields.Open || !fields.Get("metadata").Value.Exists() {
		return
	}
	for has, lacks := range map[string]string{"apiVersion": "kind", "kind": "apiVersion"} {
		if own := fields.Get(has); own.Value.Exists() && !fields.Get(lacks).Value.Exists() {
			f.Headless = append(f.Headless, Headless{own.KeyNode, lacks, &Resource{Maker: Nothing{}, send: one.send}})
		}
	}
}

// links finds where a kustomization writes each of its paths.
func (f *finder) links(one *load, document *syntax.Node) {
	caller := &Resource{Maker: Nothing{}, send: one.send}
	document.Walk(func(node *syntax.Node) {
		i := slices.IndexFunc(one.links, func(link Path) bool { return link.Written == node.Text })
		switch {
		case !node.Is(syntax.String) || node.Parent.Head == node:
		case node.Parent.Text == "name" && node.Enclosing(syntax.List) != nil && node.Enclosing(syntax.List).Parent.Text == "helmCharts":
			f.Unread = append(f.Unread, Unread{Node: node, What: node.Text, Reason: "a kustomization's charts are not read"})
		case i < 0 || node.Parent.Is(syntax.Entry) && node.Parent.Text != "path":
		case one.links[i].Target == "":
			f.Unread = append(f.Unread, Unread{Node: node, What: node.Text, Reason: "a kustomization's remote parts are not read"})
		default:
			link := one.links[i]
			link.Node, link.Last, link.Resource = node, one.value.Data(node), caller
			f.Paths = append(f.Paths, link)
		}
	})
}

// applyEdits has a resource in a file go through what its kustomizations, or the program that read it, may do to it.
func (r *Resource) applyEdits() {
	if r.load == nil {
		return
	}
	kind, _ := r.Body.Get("kind").Value.Text()
	name, _ := r.Body.Get("metadata").Value.Fields().Get("name").Value.Text()
	edited, mayChange := &transformer{}, r.load.mayChange
	r.IsNamedByPatch, r.replaced = r.load.role == patchRole, edited
	for _, key := range r.load.overwritten {
		edited.changes = append(edited.changes, change{path: []string{key}})
	}
	for _, one := range r.load.edits {
		if !one.Fits(kind, name) {
			continue
		}
		mayChange, r.IsNamedByPatch = mayChange || !one.IsExact, r.IsNamedByPatch || one.NamesVersion
		r.upsert = r.upsert || addsFields(one)
		for _, path := range one.Sets {
			edited.changes = append(edited.changes, change{path: path})
		}
	}
	if mayChange {
		own := *r.send
		own.transformers, r.send = append(slices.Clip(own.transformers), edited), &own
	}
}

// addsFields reports whether an exact edit may supply what a body lacks.
func addsFields(edit kustomization.Edit) bool {
	return slices.ContainsFunc(edit.Sets, func(path []string) bool { return len(path) > 1 && path[1] == "selector" })
}
