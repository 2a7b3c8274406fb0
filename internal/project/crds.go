package project

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/parallel"
	"pulumi-k8s-ls/internal/source/crdfile"
	"pulumi-k8s-ls/internal/source/pulumifile"
	"pulumi-k8s-ls/internal/walk"
)

// The limits of the search for CRDs.
const (
	maxDataSize = crdfile.MaxSize
	maxSearched = 200_000
)

// search is the CRDs that the settings name, and those below a root. All searches of one root share the latter.
type search struct {
	paths      []string
	named, all job[*crdSet]
	layers     sync.Map
}

func (w *Workspace) search(root string, paths []string) *search {
	w.mu.Lock()
	defer w.mu.Unlock()
	reading := func(work func() *crdSet) job[*crdSet] {
		return newJob(w, task[*crdSet]{work: work, value: &crdSet{}, same: sameCRDs})
	}
	if w.trees[root] == nil {
		w.trees[root] = reading(func() *crdSet { return w.readTree(root) })
	}
	key := strings.Join(append([]string{root}, paths...), "\x00")
	if w.searches[key] == nil {
		w.searches[key] = &search{paths: paths, named: reading(func() *crdSet { return w.readNamed(paths) }), all: w.trees[root]}
	}
	return w.searches[key]
}

// ForgetCRDs has them searched for anew, as they must be after a fix where no watcher tells of it.
func (w *Workspace) ForgetCRDs() {
	w.mu.Lock()
	defer w.mu.Unlock()
	clear(w.trees)
	clear(w.searches)
}

type cachedLayer struct {
	named, all *crdSet
	get        func() *index.Layer
}

// layer holds the CRDs that apply in a folder. Those of another Pulumi project do not: it may run on another cluster.
func (s *search) layer(folder string) *index.Layer {
	named, all := s.named.Result(), s.all.Result()
	own := all.projectOf(folder)
	fresh := &cachedLayer{named, all, sync.OnceValue(func() *index.Layer {
		return index.NewProjectLayer(named.definitions).Over(all.layerIn(own))
	})}
	stored, _ := s.layers.LoadOrStore(own, fresh)
	if cached, _ := stored.(*cachedLayer); cached.named == named && cached.all == all {
		return cached.get()
	}
	s.layers.Store(own, fresh)
	return fresh.get()
}

func mayHoldCRDs(path string) bool {
	return languages.OfData(path, "") != nil || languages.ByPath(path) != nil
}

// readTree searches a root. What cannot be read is passed over: most of it is some other YAML, or a template.
func (w *Workspace) readTree(root string) *crdSet {
	set := &crdSet{stamps: map[string]walk.Stamp{}}
	if root == "" {
		return set
	}
	if w.Searching != nil {
		defer w.Searching(root)()
	}
	var files []string
	seen := 0
	walk.Tree(root, walk.Visitor{
		Stop: func() bool {
			seen++
			if seen > maxSearched {
				w.notice(fmt.Sprintf("the search for CRDs in %s stopped at the limit of %d files; name their folders under crds",
					root, maxSearched))
			}
			return seen > maxSearched
		},
		File: func(path string) {
			if slices.Contains(pulumifile.ProjectNames, filepath.Base(path)) {
				set.projects = append(set.projects, filepath.Dir(path))
			} else if mayHoldCRDs(path) {
				files = append(files, path)
			}
		},
	})
	slices.Sort(set.projects)
	set.definitions, _ = w.readFiles(files, set.stamps)
	return set
}

func (w *Workspace) readNamed(paths []string) *crdSet {
	set := &crdSet{stamps: map[string]walk.Stamp{}}
	for _, path := range paths {
		set.stamps[path] = walk.StampOf(path)
		files := []string{path}
		info, err := os.Stat(path)
		if err != nil {
			set.problems = append(set.problems, &FileError{path, fmt.Errorf("%w (it is named in crds)", walk.Cause(err))})
			continue
		}
		if info.IsDir() {
			files = nil
			walk.Tree(path, walk.Visitor{File: func(file string) {
				if mayHoldCRDs(file) {
					files = append(files, file)
				}
			}})
		}
		definitions, problems := w.readFiles(files, set.stamps)
		if len(definitions) == 0 && len(problems) == 0 {
			problems = append(problems, &FileError{path, errors.New("named in crds, but holds no CustomResourceDefinition")})
		}
		set.definitions = append(set.definitions, definitions...)
		set.problems = append(set.problems, problems...)
	}
	return set
}

// readFiles adds the stamps of the files that hold a definition.
func (w *Workspace) readFiles(paths []string, stamps map[string]walk.Stamp) ([]index.Definition, []error) {
	definitions := make([][]index.Definition, len(paths))
	problems := make([]error, len(paths))
	fault := parallel.Each(len(paths), func(i int) error {
		var err error
		if definitions[i], err = w.crdFiles.load(paths[i], readCRDs); err != nil {
			problems[i] = &FileError{paths[i], err}
		}
		return nil
	})
	for i, path := range paths {
		if len(definitions[i]) > 0 {
			stamps[path] = w.crdFiles.stampOf(path)
		}
	}
	return slices.Concat(definitions...), slices.DeleteFunc(append(problems, fault), func(err error) bool { return err == nil })
}
