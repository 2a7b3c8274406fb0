// Package operators works out which release of each operator a program is judged against, from what the repository installs.
package operators

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/workspace"
)

// Releases holds the releases of each operator, the newest first. There are several where stacks differ.
type Releases map[string][]index.Installed

// WithStated lists them all, and those that a project's settings state, in no order.
func (r Releases) WithStated(p *project.Project) []index.Installed {
	all := slices.Collect(maps.Values(p.Operators))
	for _, releases := range r {
		all = append(all, releases...)
	}
	return all
}

// maxReleases bounds those of one operator, since a file is judged once for each.
const maxReleases = 6

// sighting is what one call installs in one stack. Its release is none if that cannot be known.
type sighting struct {
	index.Installed
	project string
}

// findReleases gives those that apply in a project's folder, besides those that its settings state.
func findReleases(p *project.Project, survey *workspace.Survey) Releases {
	own, others := map[string][]sighting{}, map[string][]sighting{}
	home := project.PulumiProject(p.Folder)
	for _, seen := range sightings(p, survey) {
		if _, isStated := p.Operators[seen.Operator]; isStated {
			continue
		}
		if seen.project == home && (home != "" || !p.HasPulumiProjects()) {
			own[seen.Operator] = append(own[seen.Operator], seen)
		} else {
			others[seen.Operator] = append(others[seen.Operator], seen)
		}
	}
	releases := Releases{}
	for name, seen := range others {
		releases[name] = agreed(seen)
	}
	for name, seen := range own {
		releases[name] = byStack(seen)
	}
	maps.DeleteFunc(releases, func(_ string, found []index.Installed) bool { return found == nil })
	return releases
}

// sightings takes a call from the runs of the programs' entries if they reach it, since they know its arguments.
func sightings(p *project.Project, survey *workspace.Survey) []sighting {
	var all []sighting
	reached := map[*syntax.Node]bool{}
	for _, run := range survey.Runs {
		if len(run.Charts)+len(run.Downloads) == 0 {
			continue
		}
		folder := filepath.Dir(run.Path)
		home := project.PulumiProject(folder)
		isNew := func(call *syntax.Node) bool { return !reached[call] || run.IsEntry }
		for _, stack := range p.Stacks(folder) {
			for _, installed := range (reader{run, stack, p.SearchRoot}).read(isNew) {
				all = append(all, sighting{installed, home})
			}
		}
		for _, chart := range run.Charts {
			reached[chart.Call] = true
		}
		for _, download := range run.Downloads {
			reached[download.Call] = true
		}
	}
	return all
}

// agreed is the one release that other projects install. It is nil if they differ, or one cannot be known.
func agreed(seen []sighting) []index.Installed {
	first := seen[0].Installed
	if slices.ContainsFunc(seen, func(other sighting) bool {
		return other.Release.IsZero() || other.Release.Minor() != first.Release.Minor()
	}) {
		return nil
	}
	first.Stack, first.IsDoubtful = "", true
	first.Origin += " in another project"
	return []index.Installed{first}
}

// byStack joins the stacks that have the same release. Where one stack may have several, each is in doubt.
func byStack(seen []sighting) []index.Installed {
	var releases []index.Installed
	stacks := map[index.OperatorRelease][]string{}
	for _, one := range seen {
		if one.Release.IsZero() {
			continue
		}
		if stacks[one.Release] == nil {
			releases = append(releases, one.Installed)
		}
		if !slices.Contains(stacks[one.Release], one.Stack) {
			stacks[one.Release] = append(stacks[one.Release], one.Stack)
		}
	}
	for i := range releases {
		release := &releases[i]
		isRival := func(other sighting) bool {
			return slices.Contains(stacks[release.Release], other.Stack) && other.Release.Minor() != release.Release.Minor()
		}
		isElsewhere := func(other sighting) bool { return !slices.Contains(stacks[release.Release], other.Stack) }
		release.IsDoubtful, release.Stack = release.IsDoubtful || slices.ContainsFunc(seen, isRival), ""
		release.HasUnknownPeers = slices.ContainsFunc(seen, func(other sighting) bool { return other.Release.IsZero() })
		if slices.ContainsFunc(seen, isElsewhere) {
			release.Stack = strings.Join(stacks[release.Release], ", ")
		}
	}
	slices.SortStableFunc(releases, func(a, b index.Installed) int { return b.Release.Compare(a.Release) })
	return releases[:min(len(releases), maxReleases)]
}
