package resource

import (
	"slices"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang/yaml"
	"pulumi-k8s-ls/internal/source/kustomization"
	"pulumi-k8s-ls/internal/spelling"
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

// Headless is a document that has metadata, and lacks apiVersion, kind or both.
type Headless struct {
	// Node is the first of those keys that it has, in any spelling.
	Node     *syntax.Node
	Lacks    []string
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
			owner := owners[s.node]
			isPartOfEarlierRun := owner != nil && owner != recording && owner.Source(recording.Path()) != nil
			if s.named == nil || isPartOfEarlierRun {
				continue
			}
			for _, one := range s.named.loads {
				if one.path == f.File.Path && len(loads) < maxLoads {
					loads = append(loads, one)
					owners[s.node] = recording
				}
			}
		}
	}
	return loads
}

// maxLoads bounds the times that one file is gone through.
const maxLoads = 16

func (f *finder) file(loads []*load) {
	isTemplate := !slices.ContainsFunc(loads, func(one *load) bool { return !one.isTemplate })
	mayBePassedOver := !slices.ContainsFunc(loads, func(one *load) bool { return !one.mayBePassedOver })
	for _, statement := range f.File.Statements {
		host := statement.Root.Items[0]
		unfolded := yaml.Unfold(f.File.Grammar, host, nil)
		documents, failure := f.documentsIn(unfolded)
		caller := loads[0].send.asCaller()
		switch {
		case failure == nil:
		case isTemplate:
			f.Unread = append(f.Unread, Unread{Node: host, What: "a template", Reason: "it is not YAML until the program has filled it in"})
		case mayBePassedOver:
			f.Unread = append(f.Unread, Unread{Node: host, What: "a document", Reason: "it is not YAML, and the program may pass over its file"})
		default:
			f.Malformed = append(f.Malformed, Malformed{failure.Span.Shift(f.File.Offset(statement)), failure.Message, caller})
		}
		for _, document := range documents {
			if key := firstRepeat(document); key != nil && !isTemplate && !mayBePassedOver {
				f.Repeats = append(f.Repeats, Repeat{key, key.Parent.Parent == document, caller})
			}
		}
		for _, one := range loads {
			for _, document := range documents {
				one.holds.find(f, one, one.value.Data(document))
			}
		}
	}
	f.doubtSeveralDocuments()
}

// firstRepeat passes over a key that is repeated with the same value, since nothing is lost by it.
func firstRepeat(document *syntax.Node) (key *syntax.Node) {
	document.Walk(func(node *syntax.Node) {
		if key != nil || !node.Is(syntax.Object) {
			return
		}
		seen := map[string]*syntax.Node{}
		for _, entry := range node.Items {
			if !entry.Is(syntax.Entry) || !entry.Head.Is(syntax.String) {
				continue
			}
			if earlier := seen[entry.Text]; earlier != nil && !isSameValue(earlier.Value, entry.Value) {
				key = entry.Head
				return
			}
			seen[entry.Text] = entry
		}
	})
	return key
}

func isSameValue(a, b *syntax.Node) bool {
	if a.Is(syntax.String) && b.Is(syntax.String) {
		return a.Text == b.Text
	}
	if a == nil || b == nil {
		return a == b
	}
	return a.Written() == b.Written()
}

func (manifests) find(f *finder, one *load, document eval.View) {
	if one.leavesOut(document) {
		return
	}
	if one.isParsed && document.Literal().Contains(yaml.IsAmbiguous) {
		unsure := *one
		unsure.mayChange = true
		one = &unsure
	}
	if !one.mayChange {
		f.noteHeadless(one, document.Fields())
	}
	f.manifests(document, one.resource())
}

func (patches) find(f *finder, one *load, document eval.View) {
	if !isDeletion(document.Literal()) && !one.leavesOut(document) {
		f.manifests(document, one.resource())
	}
}

// leavesOut reports whether nothing of a document is sent.
func (l *load) leavesOut(document eval.View) bool {
	isUnderMark := slices.ContainsFunc(l.edits, func(edit kustomization.Edit) bool { return edit.LeavesOut })
	return isUnderMark || l.send.classes[0].isKustomization() && isLocalConfig(document)
}

// resource is what all the objects of a load have in common.
func (l *load) resource() Resource {
	_, isPatch := l.holds.(patches)
	return Resource{Maker: Group{Aliased: l.send.classes[0].isOlderLoader()}, send: l.send, text: l.value, Patch: isPatch, load: l}
}

func isDeletion(patch *syntax.Node) bool {
	return patch.Is(syntax.Object) && slices.ContainsFunc(patch.Items, func(entry *syntax.Node) bool {
		return entry.Text == "$patch" && entry.Value.Is(syntax.String) && entry.Value.Text == "delete"
	})
}

func (f *finder) noteHeadless(one *load, fields eval.Fields) {
	if fields.Open || !fields.Get("metadata").Value.Exists() {
		return
	}
	lacks := slices.DeleteFunc([]string{"apiVersion", "kind"}, func(key string) bool { return fields.Get(key).Value.Exists() })
	at := slices.IndexFunc(fields.All, func(field eval.Field) bool {
		return spelling.SameLetters(field.Key, "apiVersion") || spelling.SameLetters(field.Key, "kind")
	})
	if len(lacks) > 0 && at >= 0 {
		f.Headless = append(f.Headless, Headless{fields.All[at].KeyNode, lacks, one.send.asCaller()})
	}
}
