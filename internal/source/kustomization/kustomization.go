// Package kustomization follows a kustomization to the files that it is built from. It builds nothing.
package kustomization

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/walk"

	"sigs.k8s.io/yaml"
)

// Files is what a kustomization is read from.
type Files interface {
	IsFile(path string) bool
	// Text is empty for a file that cannot be read.
	Text(path string) string
}

// Role says what a file is to a kustomization.
type Role int

// The roles.
const (
	Resource Role = iota
	// Patch is merged into the object that it names, and TargetedPatch into others, whatever it names.
	Patch
	TargetedPatch
	Kustomization
)

// Member is a file that a kustomization is built from.
type Member struct {
	Path string
	Role Role
	// Edits are those that the kustomizations above a resource make, or that follow the patches in a file.
	Edits []Edit
	// Links are the paths and URLs that a Kustomization names.
	Links []Link
}

// Link is an entry that names something else.
type Link struct {
	// Entry is Written, or that after a generator's key.
	Entry, Written string
	// Path is empty for a URL.
	Path string
}

// file is what matters of a kustomization.yaml. As in kustomize, the case of its keys does not.
type file struct {
	Resources, Bases, Components        []string
	Patches, PatchesJSON6902            []patch
	PatchesStrategicMerge               []string
	ConfigMapGenerator, SecretGenerator []generator

	Namespace, NamePrefix, NameSuffix string
	CommonLabels, CommonAnnotations   map[string]any
	Labels                            []labels
	Replicas, Images, ImageTags       []any

	Replacements []replacement
	Vars         []struct{ ObjRef selector }
	// Each of these is a path, or is written out.
	Transformers, Generators, Validators []string
	CRDs, Configurations                 []string
	OpenAPI                              struct{ Path string }
}

type generator struct {
	Name, Behavior, Env string
	Files, Envs         []string
}

// otherLinks lists the files and folders that it needs, and that hold no resource and no patch.
func (k *file) otherLinks() []Link {
	entries := slices.Concat(k.Transformers, k.Generators, k.Validators, k.CRDs, k.Configurations, []string{k.OpenAPI.Path})
	var links []Link
	for _, one := range slices.Concat(k.ConfigMapGenerator, k.SecretGenerator) {
		entries = slices.Concat(entries, one.Envs, []string{one.Env})
		for _, entry := range one.Files {
			links = append(links, Link{Entry: entry, Written: entry[strings.Index(entry, "=")+1:]})
		}
	}
	for _, entry := range entries {
		links = append(links, Link{Entry: entry, Written: entry})
	}
	return slices.DeleteFunc(links, func(link Link) bool { return link.Written == "" || isInline(link.Written) })
}

func isInline(entry string) bool {
	return strings.Contains(entry, "\n") || strings.HasPrefix(entry, "{")
}

// Find is the path of a folder's kustomization, or empty.
func Find(files Files, folder string) string {
	for _, name := range []string{"kustomization.yaml", "kustomization.yml", "Kustomization"} {
		if path := filepath.Join(folder, name); files.IsFile(path) {
			return path
		}
	}
	return ""
}

// maxMembers bounds the files of one kustomization, in which a base comes once for each way to it.
const maxMembers = 10_000

// Members lists the files of the kustomization at a path, with that one first.
func Members(files Files, path string) []Member {
	w := &walker{Files: files}
	w.kustomization(path, nil, nil)
	return w.members
}

type walker struct {
	Files
	members []Member
}

// kustomization gives the edits that it makes itself, since those of a component apply to the resources beside it.
func (w *walker) kustomization(path string, above []Edit, within []string) []Edit {
	if slices.Contains(within, path) || len(w.members) > maxMembers {
		return nil
	}
	var k file
	var own []Edit
	if yaml.Unmarshal([]byte(w.Text(path)), &k) != nil { // what could be read is still followed
		own = []Edit{unknownEdit}
	}
	self, within := len(w.members), append(slices.Clip(within), path)
	w.members = append(w.members, Member{Path: path, Role: Kustomization})
	link := func(written string) string { return w.addLink(self, Link{Entry: written, Written: written}) }
	patches := w.patches(k, link)
	afterPatches := slices.Concat(k.edits(), w.replacements(k, link))
	overPatches := onlySetting(slices.Concat(above, afterPatches))
	for i := self; i < len(w.members); i++ {
		w.members[i].Edits = overPatches
	}
	own = slices.Concat(own, patches, afterPatches)
	for _, other := range k.otherLinks() {
		w.addLink(self, other)
	}
	ofComponents := len(w.members)
	for _, component := range k.Components {
		earlier, edits := len(w.members), []Edit{unknownEdit}
		if target := link(component); target != "" {
			edits = w.entry(target, slices.Concat(above, own), within)
		}
		for i := ofComponents; i < earlier; i++ {
			if member := &w.members[i]; member.Role == Resource {
				member.Edits = slices.Concat(member.Edits, edits)
			}
		}
		own = append(own, edits...)
	}
	for _, resource := range slices.Concat(k.Resources, k.Bases) {
		if target := link(resource); target != "" {
			w.entry(target, slices.Concat(above, own), within)
		}
	}
	return own
}

// addLink gives a member one more, and returns its path.
func (w *walker) addLink(member int, link Link) string {
	owner := &w.members[member]
	if !IsRemote(link.Written) {
		link.Path = walk.Absolute(filepath.Dir(owner.Path), link.Written)
	}
	owner.Links = append(owner.Links, link)
	return link.Path
}

func (w *walker) entry(path string, edits []Edit, within []string) []Edit {
	if inner := Find(w, path); inner != "" {
		return w.kustomization(inner, edits, within)
	}
	if w.IsFile(path) {
		w.members = append(w.members, Member{Path: path, Role: Resource, Edits: edits})
	}
	return nil
}

var remote = regexp.MustCompile(`://|\?ref=|^github\.com[/:]|^git@|^[\w.-]+@[\w.-]+:`)

// IsRemote reports whether kustomize fetches what a text names.
func IsRemote(written string) bool { return remote.MatchString(written) }
