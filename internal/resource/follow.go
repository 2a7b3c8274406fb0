package resource

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/source/kustomization"
	"pulumi-k8s-ls/internal/source/pulumifile"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/walk"
)

// This file follows the calls that hold only a path, a URL or the name of a chart.

// Files is the project's files, as a run would find them.
type Files interface {
	kustomization.Files
	// Entries lists the names in a folder.
	Entries(folder string) []string
	// IsIgnored reports whether git leaves a path out, so that a checkout lacks it.
	IsIgnored(path string) bool
	// WorkingFolder is where a program runs. It is empty if that is not known, and a guess if there is no Pulumi project.
	WorkingFolder(program string) (folder string, isGuess bool)
	// Stacks lists those of the Pulumi project that holds a program.
	Stacks(program string) []pulumifile.Stack
}

// named is what one call points at.
type named struct {
	loads     []*load
	paths     []Path
	charts    []*Chart
	downloads []Download
	// remoteParts are the URLs that its kustomizations name.
	remoteParts []Download
	unread      []Unread
}

type role int

const (
	manifestRole role = iota
	patchRole
	kustomizationRole
	valuesRole
)

// load is a file that a call has the SDK read.
type load struct {
	send *send
	// value is the call's path, which says on what condition it is loaded.
	value eval.View
	path  string
	role  role
	// stack is set if the path is that of one stack.
	stack string
	// mayChange means that the program has the file's data in its hands first, or that the file's names are not the objects'.
	mayChange bool
	// isTemplate means that the program rewrites the file's text, which need not be YAML before that.
	isTemplate bool
	// mayBePassedOver means that the program picks among some files by means that are not followed.
	mayBePassedOver bool
	edits           []kustomization.Edit
	// isHandedOver means that the program reads the file for the call, and isReadByProgram that it does so for some other end.
	isHandedOver, isReadByProgram bool
	// computed says what else the program loads, which may be this file again or a patch for it.
	computed computedPaths
	// overwritten lists the keys at a document's top that may be sent with other values.
	overwritten []string
	// links are those of a kustomization, and chart the one that values are for.
	links []Path
	chart *Chart
}

func (l *load) takeRole(in kustomization.Role) {
	switch in {
	case kustomization.Patch:
		l.role = patchRole
	case kustomization.TargetedPatch:
		l.role, l.mayChange, l.overwritten = patchRole, true, []string{"apiVersion", "kind"}
	case kustomization.Kustomization:
		l.role = kustomizationRole
	}
}

// Download is a call that loads manifests from a URL.
type Download struct {
	Call *syntax.Node
	// Program is the file whose run makes the call.
	Program string
	URL     []Wording
	// IsKustomization means that the URL is that of a repository to build.
	IsKustomization bool
	// Stack is set if only that one loads it.
	Stack string

	send  *send
	value eval.View
}

// follower follows one call.
type follower struct {
	*Recording
	files   Files
	folder  string
	isGuess bool
	send    *send
	named   *named
	// computed covers all the calls so far.
	computed computedPaths
}

// computedPaths says which loaders a program gives a path that is not known.
type computedPaths struct{ ofKustomization, ofNewerLoader bool }

func (r *Recording) follow(files Files) {
	var f *follower
	var loads []*load
	for _, s := range r.sends {
		if len(s.classes) == 0 || s.read || !isComponent(s.classes[0]) {
			continue
		}
		if f == nil {
			f = &follower{Recording: r, files: files}
			f.folder, f.isGuess = files.WorkingFolder(r.Path())
		}
		f.send, f.named = s, &named{}
		for _, body := range s.bodies() {
			f.call(s.classes[0], body)
		}
		s.named = f.named
		loads = append(loads, f.named.loads...)
	}
	if f != nil {
		f.noteOtherReaders(loads)
	}
}

func (f *follower) noteOtherReaders(loads []*load) {
	isRead := map[string]bool{}
	for _, path := range f.FilesRead {
		isRead[walk.Absolute(f.folder, path)] = true
	}
	for _, one := range loads {
		one.computed = f.computed
		one.isReadByProgram = isRead[one.path] && !one.isHandedOver
	}
}

func (f *follower) call(class Mention, body eval.Fields) {
	switch {
	case strings.HasPrefix(class.Module, "helm"):
		f.chart(body)
	case class.Name == "Directory":
		f.each(body.Get("directory", "path").Value, true, f.kustomizations)
	case class.Name == "ConfigFile":
		file := body.Get("file", "path").Value
		name, _ := f.send.name.Text()
		takesNameForPath := class.Module == "yaml" && !file.Exists() && !body.Open
		if takesNameForPath && filepath.Ext(name) != "" {
			file = f.send.name
		}
		f.each(file, false, func(path eval.View) { f.load(path, load{}) })
	default:
		f.each(body.Get("files").Value, false, f.globs)
		f.readByProgram(append(OneOrMany(body.Get("yaml").Value), OneOrMany(body.Get("objs").Value)...))
	}
}

// each visits the paths in a value or a list, and notes the URLs.
func (f *follower) each(value eval.View, isKustomization bool, visit func(path eval.View)) {
	items, isWhole := value.Only().Items()
	if value.Only().Kind() != eval.List {
		items, isWhole = []eval.View{value}, true
	} else if listed := value.Only().Listed(); listed != nil {
		items, isWhole = listed, true
	}
	if !isWhole {
		f.noteComputed(value, "some files", "their paths are computed")
	}
	for _, item := range items {
		if wordings := f.wordings(item, 0); slices.ContainsFunc(wordings, Wording.isURL) {
			f.named.downloads = append(f.named.downloads, Download{
				Call: f.send.node, Program: f.Path(), URL: wordings, IsKustomization: isKustomization, send: f.send, value: item,
			})
			continue
		}
		for arm := range item.Arms() {
			if arm.Kind() != eval.Null {
				visit(arm)
			}
		}
	}
}

func (w Wording) isURL() bool {
	return len(w) > 0 && (strings.Contains(w[0].Text, "://") || strings.HasPrefix(w[0].Text, "github.com/"))
}

func (f *follower) unread(value eval.View, what, reason string) {
	f.named.unread = append(f.named.unread, Unread{Node: cmp.Or(value.At(), f.send.node), What: what, Reason: reason})
}

func (f *follower) noteComputed(value eval.View, what, reason string) {
	f.unread(value, what, reason)
	f.noteUnseenLoads()
}

// noteUnseenLoads notes that the call at hand may load files other than those that are followed.
func (f *follower) noteUnseenLoads() {
	class := f.send.classes[0]
	f.computed.ofKustomization = f.computed.ofKustomization || class.Name == "Directory"
	f.computed.ofNewerLoader = f.computed.ofNewerLoader || class.Module == "yaml/v2"
}

func (f *follower) load(path eval.View, like load) {
	for _, one := range f.inEachStack(path) {
		like.stack = one.stack
		f.loadOne(one.View, like)
	}
}

func (f *follower) loadOne(path eval.View, like load) {
	if pattern, isListed := path.Pattern(); isListed {
		f.loadListed(path, pattern, like)
		return
	}
	if like.path = f.existing(path, "file", f.files.IsFile); like.path != "" {
		like.send, like.value = f.send, path
		f.named.loads = append(f.named.loads, &like)
	}
}

func (f *follower) kustomizations(value eval.View) {
	for _, one := range f.inEachStack(value) {
		f.kustomization(one)
	}
}

func (f *follower) kustomization(path stackPath) {
	folder := f.existing(path.View, "kustomization", func(folder string) bool { return kustomization.Find(f.files, folder) != "" })
	if folder == "" {
		return
	}
	top := kustomization.Find(f.files, folder)
	f.named.paths[len(f.named.paths)-1].Target = top
	for _, member := range kustomization.Members(f.files, top) {
		one := &load{send: f.send, value: path.View, stack: path.stack, path: member.Path, edits: member.Edits}
		one.takeRole(member.Role)
		if member.Role == kustomization.Kustomization {
			one.links = f.links(member.Links)
			f.noteRemoteParts(member.Links, path)
		}
		f.named.loads = append(f.named.loads, one)
	}
}

// noteRemoteParts keeps the URLs in a kustomization, which may install an operator, if it is known which stacks build it.
func (f *follower) noteRemoteParts(links []kustomization.Link, path stackPath) {
	if path.stack == "" && !path.IsAlwaysThere() {
		return
	}
	for _, link := range links {
		if link.Path == "" {
			f.named.remoteParts = append(f.named.remoteParts, Download{
				Call: f.send.node, Program: f.Path(), URL: []Wording{{{Text: link.Written, IsKnown: true}}}, IsKustomization: true, Stack: path.stack,
			})
		}
	}
}

// links has a Path without a Target for each URL.
func (f *follower) links(links []kustomization.Link) []Path {
	paths := make([]Path, len(links))
	for i, link := range links {
		paths[i] = Path{Written: link.Written, Noun: "file or kustomization", Target: cmp.Or(kustomization.Find(f.files, link.Path), link.Path)}
		if link.Path == "" {
			paths[i].Target = ""
		} else if !f.files.IsFile(paths[i].Target) {
			paths[i].IsMissing, paths[i].Slip = !f.isFilledLater(link.Path), f.slipIn(link.Path)
		}
	}
	return paths
}

// Loaded visits the files that the run has the SDK read, with the calls that name them.
func (r *Recording) Loaded(visit func(path string, call *syntax.Node)) {
	for _, s := range r.sends {
		if s.named == nil {
			continue
		}
		for _, one := range s.named.loads {
			visit(one.path, s.node)
		}
	}
}
