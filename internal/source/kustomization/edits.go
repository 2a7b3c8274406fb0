package kustomization

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// Edit is a change that a kustomization makes to some objects. The zero Edit may change anything in any.
type Edit struct {
	// Kind and Name choose the objects. An empty one fits any.
	Kind, Name string
	// Sets lists the fields that get another value. Lists take no step.
	Sets [][]string
	// Lists are those in which a patch may add, drop and merge items.
	Lists [][]string
	Reach Reach
	// Renames means that it may give an object another name, which the references in other objects then follow.
	Renames bool
	// NamesVersion means that it would no longer find an object that had moved to another apiVersion.
	NamesVersion bool
	// LeavesOut means that no object under it is built.
	LeavesOut bool
}

// Reach says what an edit may change.
type Reach int

// The reaches, from the widest.
const (
	Anything Reach = iota
	SetsAndLists
	OnlySets
)

// unknownEdit stands for what cannot be read.
var unknownEdit = Edit{NamesVersion: true}

// selector chooses objects.
type selector struct{ APIVersion, Version, Kind, Name string }

func (s selector) namesVersion() bool { return s.APIVersion != "" || s.Version != "" }

// plainName is one in which only a dot may be meant as part of a regular expression.
var plainName = regexp.MustCompile(`^[\w.-]*$`)

// Fits reports whether the edit may apply to an object. A name may have gained a prefix or a suffix on its way.
func (e Edit) Fits(kind, name string) bool {
	fitsKind := e.Kind == "" || kind == "" || e.Kind == kind || !plainName.MatchString(e.Kind)
	return fitsKind && e.fitsName(name)
}

func (e Edit) fitsName(name string) bool {
	if e.Name == "" || strings.Contains(e.Name, name) || !plainName.MatchString(e.Name) {
		return true
	}
	isMatch, _ := path.Match(strings.ReplaceAll(e.Name, ".", "?"), name)
	return isMatch
}

// LocalConfig is the annotation of an object that kustomize leaves out of what it builds.
const LocalConfig = "config.kubernetes.io/local-config"

// onlySetting keeps what some edits are seen to set. What a patch writes beside that is meant as it is.
func onlySetting(edits []Edit) []Edit {
	exact := slices.Clone(edits)
	for i := range exact {
		exact[i].Reach = OnlySets
	}
	return exact
}

// setting is the edit that sets some fields, which are written with dots, in the objects of a kind or of any.
func setting(kind string, fields ...string) Edit {
	edit := Edit{Kind: kind, Reach: OnlySets}
	for _, field := range fields {
		edit.Sets = append(edit.Sets, strings.Split(field, "."))
	}
	return edit
}

// adding is the edit that puts some entries into the maps at some fields.
func adding(entries map[string]any, fields ...string) Edit {
	edit := Edit{Reach: OnlySets}
	for _, field := range fields {
		for key := range entries {
			edit.Sets = append(edit.Sets, append(strings.Split(field, "."), key))
		}
	}
	return edit
}

// edits are those of its plain settings.
func (k *file) edits() []Edit {
	edits := []Edit{adding(k.CommonAnnotations, inTemplates("annotations")...)}
	if mark, isMarked := k.CommonAnnotations[LocalConfig]; isMarked && mark != "false" {
		edits[0].LeavesOut = true
	}
	for _, one := range append(slices.Clip(k.Labels), labels{Pairs: k.CommonLabels, IncludeSelectors: true}) {
		edits = append(edits, one.edit())
	}
	if k.Namespace != "" {
		edits = append(edits, setting("Namespace", "metadata.name"), setting("", namespaceFields...))
	}
	if k.NamePrefix != "" || k.NameSuffix != "" {
		// A subject that follows a renamed account gets that account's namespace too.
		edits = append(edits, setting("", "metadata.name", "subjects.namespace"))
	}
	if k.Replicas != nil {
		edits = append(edits, setting("", "spec.replicas"))
	}
	if k.Images != nil || k.ImageTags != nil {
		edits = append(edits, setting("", imageFields()...))
	}
	if k.Transformers != nil || k.Configurations != nil {
		edits = append(edits, unknownEdit)
	}
	return slices.Concat(edits, merges("ConfigMap", k.ConfigMapGenerator), merges("Secret", k.SecretGenerator))
}

// namespaceFields has those of the references to accounts and Services too.
var namespaceFields = []string{
	"metadata.namespace", "subjects.namespace", "webhooks.clientConfig.service.namespace", "spec.service.namespace",
	"spec.conversion.webhook.clientConfig.service.namespace",
}

func imageFields() (fields []string) {
	for _, owner := range []string{"", "template.", "spec.template.", "spec.jobTemplate.spec.template."} {
		fields = append(fields, owner+"spec.containers.image", owner+"spec.initContainers.image")
	}
	return fields
}

// inTemplates lists a field of the metadata, in an object and in its templates.
func inTemplates(field string) []string {
	var fields []string
	for _, owner := range []string{"", "spec.template.", "spec.jobTemplate.", "spec.jobTemplate.spec.template."} {
		fields = append(fields, owner+"metadata."+field)
	}
	return fields
}

type labels struct {
	Pairs                              map[string]any
	IncludeSelectors, IncludeTemplates bool
	Fields                             []any
}

func (l labels) edit() Edit {
	switch {
	case l.Fields != nil:
		return unknownEdit
	case l.IncludeSelectors:
		selectors := []string{"spec.selector", "spec.selector.matchLabels", "spec.jobTemplate.spec.selector.matchLabels"}
		return adding(l.Pairs, append(inTemplates("labels"), selectors...)...)
	case l.IncludeTemplates:
		return adding(l.Pairs, inTemplates("labels")...)
	}
	return adding(l.Pairs, "metadata.labels")
}

// merges are the edits of the generators that go into an object which is there already.
func merges(kind string, generators []generator) []Edit {
	var edits []Edit
	for _, one := range generators {
		if one.Behavior == "merge" || one.Behavior == "replace" {
			edit := setting(kind, "data", "binaryData", "type")
			edit.Name = one.Name
			edits = append(edits, edit)
		}
	}
	return edits
}
