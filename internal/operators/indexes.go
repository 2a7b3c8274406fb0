package operators

import (
	"maps"
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/workspace"
)

// Installation is what a project's cluster has besides Kubernetes, as far as the repository shows it.
type Installation struct {
	Releases Releases
	// outranked holds what is installed of the operators whose release is stated.
	outranked Releases
	outside   *project.Outside
	// layers holds the CRDs of the project's own charts and manifests.
	layers []*index.Layer
}

// Survey works that out for a project's folder.
func Survey(p *project.Project, survey *workspace.Survey) *Installation {
	all := workspace.Summed(survey, p.Changes(), func() *repository { return readRepository(p, survey) })
	home := project.PulumiProject(p.Folder)
	found := &Installation{Releases: all.releasesIn(p, home), outranked: Releases{}, outside: p.Outside()}
	for name := range p.Operators {
		found.outranked[name] = found.Releases[name]
		delete(found.Releases, name)
	}
	for _, installs := range all.installs[home] {
		found.layers = append(found.layers, found.outside.Layers(installs)...)
	}
	return found
}

// StillLacking finds a release that the project installs, in place of the stated one, and that does not serve a kind. It may be nil.
func (i *Installation) StillLacking(kind *index.Kind) *index.Installed {
	if life := kind.Life(); life != nil {
		for _, installed := range i.outranked[life.Operator] {
			if life.StatusAt(installed.Release) > index.Deprecated {
				return &installed
			}
		}
	}
	return nil
}

// WithStated has the releases that a project's settings state too, for an index that is another project's.
func (i *Installation) WithStated(p *project.Project) *Installation {
	wider := *i
	wider.Releases = maps.Clone(i.Releases)
	for name, stated := range p.Operators {
		wider.Releases[name] = []index.Installed{stated}
	}
	return &wider
}

// Indexes gives an index at each release of the operators of some groups, so that every release is in one. The first has the newest.
// Near is what the runs of the file itself install.
func (i *Installation) Indexes(ix *index.Index, groups []string, near resource.Installs) []*index.Index {
	var names []string
	for _, group := range groups {
		names = append(names, index.OperatorsOf(group)...)
	}
	most := 1
	for _, name := range names {
		most = max(most, len(i.Releases[name]))
	}
	indexes := make([]*index.Index, most)
	for nth := range indexes {
		indexes[nth] = i.nth(ix, names, nth, near)
	}
	return indexes
}

func (i *Installation) nth(ix *index.Index, names []string, nth int, near resource.Installs) *index.Index {
	var chosen []index.Installed
	for _, name := range names {
		if releases := i.Releases[name]; releases != nil {
			chosen = append(chosen, releases[min(nth, len(releases)-1)])
		}
	}
	ix = ix.At(chosen)
	var stated, installed []*index.Layer
	for _, name := range names {
		if release := ix.Installed(name); release != nil && release.IsStated {
			stated = append(stated, i.outside.OperatorLayer(release))
		} else {
			installed = append(installed, i.outside.OperatorLayer(release))
		}
	}
	named := slices.Concat(i.outside.Layers(near), i.layers)
	return ix.WithPulled(slices.Concat(stated, []*index.Layer{index.Disputed(named)}, named, installed)...)
}

// Newest is an index at the newest release of every operator. Only the CRDs of some groups' operators are read from the cache.
func (i *Installation) Newest(ix *index.Index, groups []string, near resource.Installs) *index.Index {
	var newest []index.Installed
	for releases := range maps.Values(i.Releases) {
		newest = append(newest, releases[0])
	}
	return i.Indexes(ix.At(newest), groups, near)[0]
}
