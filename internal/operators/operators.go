// Package operators works out which release of each operator a program is judged against, from what the repository installs.
package operators

import (
	"maps"
	"path/filepath"
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/resource"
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
	project, stack string
	mayBeUnused    bool
}

// repository is what all its projects install. It is worked out once, and not for each of them.
type repository struct {
	// own and installs are by project, and agreed by operator.
	own      map[string][]sighting
	installs map[string][]resource.Installs
	agreed   Releases
}

func readRepository(p *project.Project, survey *workspace.Survey) *repository {
	r := &repository{own: map[string][]sighting{}, installs: map[string][]resource.Installs{}, agreed: Releases{}}
	all := sightings(p, survey)
	for _, seen := range all {
		r.own[seen.project] = append(r.own[seen.project], seen)
	}
	for name, seen := range byOperator(all) {
		r.agreed[name] = agreed(seen)
	}
	for _, run := range survey.Runs {
		if len(run.Charts)+len(run.Downloads) > 0 {
			home := project.PulumiProject(filepath.Dir(run.Path))
			r.installs[home] = append(r.installs[home], run.Installs)
		}
	}
	return r
}

func byOperator(all []sighting) map[string][]sighting {
	grouped := map[string][]sighting{}
	for _, seen := range all {
		grouped[seen.Operator] = append(grouped[seen.Operator], seen)
	}
	return grouped
}

// releasesIn gives those that apply in a Pulumi project.
func (r *repository) releasesIn(p *project.Project, home string) Releases {
	releases := maps.Clone(r.agreed)
	if home != "" || r.own[home] != nil && !p.HasPulumiProjects() {
		for name, seen := range byOperator(r.own[home]) {
			releases[name] = byStack(surelyUsed(seen))
		}
	}
	maps.DeleteFunc(releases, func(_ string, found []index.Installed) bool { return found == nil })
	return releases
}

// sightings takes a call from the runs of the programs' entries if they reach it, since they know its arguments.
func sightings(p *project.Project, survey *workspace.Survey) []sighting {
	var all []sighting
	reached := map[*syntax.Node]bool{}
	for _, run := range mainsFirst(p, survey.Runs) {
		folder := filepath.Dir(run.Path)
		home := project.PulumiProject(folder)
		isOnlyImported := !run.IsEntry && p.MainBeside(run.Path) != run.Path
		mayNeverRun := isOnlyImported || lacksMain(p, run)
		isNew := func(call *syntax.Node) bool { return !reached[call] || run.IsEntry && !mayNeverRun }
		stacks := p.Stacks(folder)
		for _, stack := range stacks {
			for _, installed := range (reader{run, stack, stacks, p.SearchRoot}).read(isNew) {
				mayBeUnused := mayNeverRun || stack.IsModel()
				installed.IsDoubtful = installed.IsDoubtful || mayBeUnused
				all = append(all, sighting{installed, home, stack.Name, mayBeUnused})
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

// surelyUsed leaves out what tests, old files and the models of stacks install, unless that is all. No fix is safe where they differ.
func surelyUsed(seen []sighting) []sighting {
	own := slices.DeleteFunc(slices.Clone(seen), func(one sighting) bool { return one.mayBeUnused })
	if len(own) == 0 {
		return seen
	}
	for i := range own {
		differs := func(other sighting) bool { return other.mayBeUnused && other.Release.Minor() != own[i].Release.Minor() }
		own[i].HasUnknownPeers = own[i].HasUnknownPeers || slices.ContainsFunc(seen, differs)
	}
	return own
}

// mainsFirst lists the runs that install something, with the tests and scripts beside a program after its entry.
func mainsFirst(p *project.Project, runs []workspace.Run) []workspace.Run {
	var mains, others []workspace.Run
	for _, run := range runs {
		switch {
		case len(run.Charts)+len(run.Downloads) == 0:
		case run.IsEntry && !lacksMain(p, run):
			mains = append(mains, run)
		default:
			others = append(others, run)
		}
	}
	return append(mains, others...)
}

// lacksMain reports whether a run's Pulumi project starts from a file that is no part of it.
func lacksMain(p *project.Project, run workspace.Run) bool {
	main := p.MainBeside(run.Path)
	return main != "" && run.Source(main) == nil
}

// agreed is the one release that other projects install. It is nil if they differ, or one cannot be known.
func agreed(seen []sighting) []index.Installed {
	first := seen[0].Installed
	if slices.ContainsFunc(seen, func(other sighting) bool {
		return other.Release.IsZero() || other.Release.Minor() != first.Release.Minor()
	}) {
		return nil
	}
	first.IsDoubtful = true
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
		if !slices.Contains(stacks[one.Release], one.stack) {
			stacks[one.Release] = append(stacks[one.Release], one.stack)
		}
	}
	for i := range releases {
		release := &releases[i]
		isRival := func(other sighting) bool {
			return slices.Contains(stacks[release.Release], other.stack) && other.Release.Minor() != release.Release.Minor()
		}
		isElsewhere := func(other sighting) bool { return !slices.Contains(stacks[release.Release], other.stack) }
		sure := stacksSureOf(release.Release, seen)
		release.IsDoubtful = len(sure) == 0 || slices.ContainsFunc(seen, isRival)
		release.HasUnknownPeers = slices.ContainsFunc(seen, func(other sighting) bool { return other.Release.IsZero() || other.HasUnknownPeers })
		release.HasUnknownPeers = release.HasUnknownPeers || len(sure) > 0 && len(sure) < len(stacks[release.Release])
		if slices.ContainsFunc(seen, isElsewhere) {
			release.Stacks = stacks[release.Release]
		}
	}
	slices.SortStableFunc(releases, func(a, b index.Installed) int { return b.Release.Compare(a.Release) })
	return newestAndOldest(releases)
}

// newestAndOldest leaves out those in the middle, where there are too many. No fix then counts as safe for all.
func newestAndOldest(releases []index.Installed) []index.Installed {
	if len(releases) <= maxReleases {
		return releases
	}
	releases = slices.Delete(releases, maxReleases-1, len(releases)-1)
	for i := range releases {
		releases[i].HasUnknownPeers = true
	}
	return releases
}

func stacksSureOf(release index.OperatorRelease, seen []sighting) map[string]bool {
	stacks := map[string]bool{}
	for _, one := range seen {
		if one.Release == release && !one.IsDoubtful {
			stacks[one.stack] = true
		}
	}
	return stacks
}
