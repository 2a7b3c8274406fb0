package operators

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/workspace"
)

// reader reads what a run installs with the settings of one stack.
type reader struct {
	run   workspace.Run
	stack project.Stack
	// stacks are all those of the project.
	stacks []project.Stack
	root   string
}

func (r reader) read(isWanted func(call *syntax.Node) bool) []index.Installed {
	var found, withoutCRDs, certain []index.Installed
	for _, chart := range r.run.Charts {
		if !isWanted(chart.Call) {
			continue
		}
		installs := r.chart(chart)
		if chart.MaySkipCRDs() {
			withoutCRDs = append(withoutCRDs, installs...)
			continue
		}
		found = append(found, installs...)
		if len(installs) == 1 && isCertain(installs[0]) {
			certain = append(certain, installs[0])
		}
	}
	forgetSideBySide(found, certain)
	for _, download := range r.run.Downloads {
		if isWanted(download.Call) {
			found = append(found, r.download(download)...)
		}
	}
	// What installs the CRDs decides what is served.
	hasItsCRDs := func(one index.Installed) bool {
		return slices.ContainsFunc(found, func(other index.Installed) bool { return other.Operator == one.Operator })
	}
	return append(found, slices.DeleteFunc(withoutCRDs, hasItsCRDs)...)
}

func isCertain(one index.Installed) bool {
	return !one.Release.IsZero() && !one.IsDoubtful && !one.HasUnknownPeers
}

// forgetSideBySide takes two releases that one run surely installs for those of two clusters, so that neither is known to count.
func forgetSideBySide(found, certain []index.Installed) {
	for _, one := range certain {
		isOfOperator := func(other index.Installed) bool { return other.Operator == one.Operator }
		differs := func(other index.Installed) bool {
			return isOfOperator(other) && other.Release.Minor() != one.Release.Minor()
		}
		if !slices.ContainsFunc(certain, differs) {
			continue
		}
		for i := range found {
			if isOfOperator(found[i]) {
				found[i].Release = index.OperatorRelease{}
			}
		}
	}
}

func (r reader) chart(call *resource.Chart) []index.Installed {
	operator, chart := index.ChartAt(call.Repository, call.Name)
	if chart == nil {
		return nil
	}
	like := index.Installed{Operator: operator.Name, Stack: r.stack.Name, Origin: "its chart at " + r.place(call.Call)}
	versions, isDoubtful := r.stack.Texts(call.Version)
	if versions == nil {
		return []index.Installed{like}
	}
	like.IsDoubtful, like.HasUnknownPeers = isDoubtful, r.run.MayDoWithout(call.Call)
	var found []index.Installed
	for _, written := range versions {
		installed := like
		if version, isPinned := chartVersion(written); isPinned {
			installed.Release, installed.IsFloor = chart.Installs(version)
		}
		if call.MayRevive(chart.Revives) && !installed.Release.Before(chart.Revives.Since) {
			installed.Revived = chart.Revives
		}
		found = append(found, installed)
	}
	return found
}

// chartVersion also takes a range that stays within one minor release, as ~1.14.2 and 1.14.x do.
func chartVersion(written string) (index.OperatorRelease, bool) {
	exact, isRange := strings.CutPrefix(strings.TrimSpace(written), "~")
	version, err := index.ParseOperatorRelease(strings.TrimPrefix(exact, "="))
	if isRange {
		version = version.Minor()
	}
	return version, err == nil
}

func (r reader) download(download resource.Download) []index.Installed {
	var found []index.Installed
	urls, isDoubtful := r.stack.Texts(download.URL)
	for _, url := range urls {
		if operator, release := index.ManifestAt(url); operator != nil {
			found = append(found, index.Installed{
				Operator: operator.Name, Release: release, Stack: r.stack.Name, Origin: "its manifest at " + r.place(download.Call),
				IsDoubtful: isDoubtful, HasUnknownPeers: r.run.MayDoWithout(download.Call),
			})
		}
	}
	if len(found) == 0 || len(found) < len(urls) {
		found = append(found, r.ofUnknownRelease(download)...)
	}
	return found
}

// ofUnknownRelease takes a URL that says nothing for the operators that the same call installs in other stacks, or on other conditions.
func (r reader) ofUnknownRelease(download resource.Download) (found []index.Installed) {
	for _, stack := range r.stacks {
		urls, _ := stack.Texts(download.URL)
		for _, url := range urls {
			if operator, _ := index.ManifestAt(url); operator != nil {
				found = append(found, index.Installed{Operator: operator.Name, Stack: r.stack.Name, Origin: "its manifest at " + r.place(download.Call)})
			}
		}
	}
	return found
}

func (r reader) place(call *syntax.Node) string {
	path, err := filepath.Rel(r.root, call.Statement.Path)
	if err != nil {
		path = filepath.Base(call.Statement.Path)
	}
	return fmt.Sprintf("%s:%d", filepath.ToSlash(path), r.run.Line(call))
}
