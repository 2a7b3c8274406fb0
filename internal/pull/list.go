package pull

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/operators"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/walk"
	"pulumi-k8s-ls/internal/workspace"
)

// List is what the programs at a path use.
type List struct {
	// Unnamed says what cannot be downloaded, since it is not known what or where it is.
	Unnamed []string

	items map[string]Item
}

// Items are in the order of their names.
func (l *List) Items() []Item {
	return slices.SortedFunc(maps.Values(l.items), func(a, b Item) int { return cmp.Compare(a.String(), b.String()) })
}

func (l *List) add(item Item) { l.items[item.String()] = item }

// Find evaluates the programs in a file or a folder, and contacts nothing. The place is that of its folder.
func Find(projects *project.Workspace, place project.Place, path string) (*List, []error) {
	list, files, top := &List{items: map[string]Item{}}, workspace.New(), projects.Open(place)
	root := cmp.Or(top.SearchRoot, place.Folder)
	folders := map[string]bool{place.Folder: true}
	for _, run := range files.Installers(root) {
		if walk.Contains(path, run.Path) || run.Source(path) != nil {
			folders[filepath.Dir(run.Path)] = true
			list.addRun(run, top.Outside())
		}
	}
	survey := files.Survey(root, "")
	for folder := range folders {
		p := projects.Open(project.Place{Folder: folder, Top: place.Top})
		if len(p.Problems) > 0 {
			return nil, p.Problems
		}
		list.addOperators(operators.Survey(p, survey).Releases.WithStated(p))
	}
	slices.Sort(list.Unnamed)
	list.Unnamed = slices.Compact(list.Unnamed)
	return list, nil
}

func (l *List) addRun(run workspace.Run, outside *project.Outside) {
	for _, call := range run.Charts {
		source, isRemote := call.Source.(resource.RemoteChart)
		if !isRemote {
			continue
		}
		charts, _, reason := outside.Remote(call.Program, source)
		for _, chart := range charts {
			l.add(chartItem{chart})
		}
		// A helper alone does not know the arguments that its callers give it.
		if charts == nil && run.IsEntry {
			l.Unnamed = append(l.Unnamed, fmt.Sprintf("%s: %s", source, reason))
		}
	}
	for _, download := range run.Downloads {
		if download.IsKustomization {
			continue
		}
		for _, url := range outside.URLs(download) {
			l.add(manifestItem(url))
		}
	}
}

func (l *List) addOperators(releases []index.Installed) {
	for _, installed := range releases {
		if !installed.IsDoubtful && installed.CRDFiles() != nil {
			l.add(crdsItem{&installed})
		}
	}
}
