package resource

import (
	"cmp"
	"path/filepath"
	"slices"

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
	// IsCompiled reports whether a program's project says that Pulumi does not run its TypeScript.
	IsCompiled(program string) bool
	// IsMain reports whether Pulumi would start a program from a file.
	IsMain(path string) bool
	// IsTemplate reports whether a program's project is one from which others are made, as by `pulumi new`.
	IsTemplate(program string) bool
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
	strayPaths  []StrayPath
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
	// listed holds the places of the paths that a listing has given. A callback that few files may reach is also run without its file.
	listed []*syntax.Node
}

// computedPaths says which loaders a program gives a path that is not known.
type computedPaths struct{ ofKustomization, ofNewerLoader bool }

func (r *Recording) follow(files Files) {
	var f *follower
	var loads []*load
	for _, s := range r.sends {
		if len(s.classes) == 0 || s.read {
			continue
		}
		parsed := s.parsedManifest()
		if !s.classes[0].isComponent() && !parsed.Exists() {
			continue
		}
		if f == nil {
			f = &follower{Recording: r, files: files}
			f.folder, f.isGuess = files.WorkingFolder(r.Path())
		}
		f.send, f.named = s, &named{}
		if parsed.Exists() {
			f.load(parsed, load{holds: manifests{}, isHandedOver: true, mayChange: true})
		} else {
			for _, body := range s.bodies() {
				f.call(s.classes[0], body)
			}
		}
		s.named = f.named
		loads = append(loads, f.named.loads...)
	}
	if f != nil {
		f.noteOtherReaders(loads)
	}
}

func (f *follower) noteOtherReaders(loads []*load) {
	reads, handedOver := map[string]int{}, map[string]int{}
	for _, path := range f.FilesRead {
		reads[walk.Absolute(f.folder, path)]++
	}
	for _, one := range loads {
		if one.isHandedOver {
			handedOver[one.path]++
		}
	}
	for _, one := range loads {
		one.computed = f.computed
		if one.isHandedOver {
			one.isReadByProgram = one.isReadByProgram || reads[one.path] > handedOver[one.path]
		} else {
			one.isReadByProgram = reads[one.path] > 0
		}
	}
}

func (f *follower) call(class Mention, body eval.Fields) {
	switch {
	case class.isOfHelm():
		f.chart(body)
	case class.isKustomization():
		f.each(body.Get("directory", "path").Value, true, f.kustomizations)
	case class.Name == "ConfigFile":
		file := body.Get("file", "path").Value
		name, _ := f.send.name.Text()
		takesNameForPath := class.isOlderLoader() && !file.Exists() && !body.Open
		if takesNameForPath && filepath.Ext(name) != "" {
			file = f.send.name
		}
		f.each(file, false, func(path eval.View) { f.load(path, load{holds: manifests{}}) })
	default:
		f.groupFiles(body.Get("files").Value)
		texts := OneOrMany(body.Get("yaml").Value)
		for _, given := range texts {
			f.noteIfStrayPath(given, false)
		}
		f.readByProgram(append(texts, OneOrMany(body.Get("objs").Value)...))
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
		urls := f.urlsIn(item)
		if urls != nil {
			f.named.downloads = append(f.named.downloads, Download{
				Call: f.send.node, Program: f.Path(), URL: urls, IsKustomization: isKustomization, send: f.send, value: item,
			})
		}
		for arm := range item.Arms() {
			if arm.Kind() != eval.Null && (urls == nil || f.isSurelyPath(arm)) {
				visit(arm)
			}
		}
	}
}

// urlsIn lists the wordings of a value, if any is a URL. One that is unsure is no path either, and is worth pulling.
func (f *follower) urlsIn(value eval.View) []Wording {
	wordings := f.wordings(value, 0)
	for arm := range value.Arms() {
		if written, _ := arm.Text(); arm.Unsure() && kustomization.IsRemote(written) {
			wordings = append(wordings, Wording{{Text: written, IsKnown: true}})
		}
	}
	if !slices.ContainsFunc(wordings, Wording.isURL) {
		return nil
	}
	return wordings
}

func (f *follower) isSurelyPath(arm eval.View) bool {
	_, _, isKnown := arm.Path()
	return isKnown && f.urlsIn(arm) == nil
}

func (w Wording) isURL() bool {
	return len(w) > 0 && kustomization.IsRemote(w[0].Text)
}

func (f *follower) unread(value eval.View, what, reason string) {
	f.named.unread = append(f.named.unread, Unread{Node: cmp.Or(value.At(), f.send.node), What: what, Reason: reason})
}

func (f *follower) noteComputed(value eval.View, what, reason string) {
	if slices.Contains(f.listed, value.At()) {
		return
	}
	f.unread(value, what, reason)
	f.noteUnseenLoads()
}

// noteUnseenLoads notes that the call at hand may load files other than those that are followed.
func (f *follower) noteUnseenLoads() {
	class := f.send.classes[0]
	f.computed.ofKustomization = f.computed.ofKustomization || class.isKustomization()
	f.computed.ofNewerLoader = f.computed.ofNewerLoader || class.isNewerLoader()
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
	if like.path = f.existing(path, wantedFile, f.files.IsFile); like.path != "" {
		like.send, like.value = f.send, path
		f.named.loads = append(f.named.loads, &like)
	}
}

// Loaded visits the files that the run has the SDK read, with the calls that name them.
func (r *Recording) Loaded(visit func(path string, call *syntax.Node)) {
	for one := range r.loads {
		visit(one.path, one.send.node)
	}
}

func (r *Recording) loads(yield func(*load) bool) {
	for _, s := range r.sends {
		if s.named == nil {
			continue
		}
		for _, one := range s.named.loads {
			if !yield(one) {
				return
			}
		}
	}
}
