package operators

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/source/pulumifile"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/workspace"
)

// reader reads what a run installs with the settings of one stack.
type reader struct {
	run   workspace.Run
	stack pulumifile.Stack
	// stacks are all those of the project.
	stacks []pulumifile.Stack
	root   string
}

// call is what one call installs. Chart is empty for a manifest.
type call struct {
	node      *syntax.Node
	installs  []index.Installed
	chart     string
	skipsCRDs bool
	// elsewhere counts the custom resources that go to another provider, and here the others.
	elsewhere, here int
}

func (r reader) read(isWanted func(call *syntax.Node) bool) []index.Installed {
	var calls []call
	for _, chart := range r.run.Charts {
		if !isWanted(chart.Call) {
			continue
		}
		source, isRemote := chart.Source.(resource.RemoteChart)
		if !isRemote {
			continue
		}
		if installs := r.chart(chart, source); installs != nil {
			elsewhere, here := chart.Beside()
			calls = append(calls, call{chart.Call, installs, source.Name, chart.MaySkipCRDs(), elsewhere, here})
		}
	}
	for _, download := range r.run.Downloads {
		if isOwn := download.Stack == "" || download.Stack == r.stack.Name; isOwn && isWanted(download.Call) {
			elsewhere, here := download.Beside()
			calls = append(calls, call{node: download.Call, installs: r.download(download), elsewhere: elsewhere, here: here})
		}
	}
	calls = slices.DeleteFunc(calls, func(one call) bool { return one.installs == nil })
	var found []index.Installed
	for _, one := range calls {
		switch {
		case slices.ContainsFunc(calls, one.leavesCRDsTo):
		case r.mayNotApply(one, calls):
			unknown := one.installs[0]
			unknown.Release = index.OperatorRelease{}
			found = append(found, unknown)
		default:
			for _, installed := range one.installs {
				installed.HasUnknownPeers = installed.HasUnknownPeers || one.elsewhere > 0 || one.skipsCRDs
				found = append(found, installed)
			}
		}
	}
	return found
}

// mayNotApply reports whether some custom resources are seen to meet another release than a call's.
func (r reader) mayNotApply(one call, all []call) bool {
	servesNoneHere := one.elsewhere > 0 && one.here == 0
	return servesNoneHere || slices.ContainsFunc(all, one.isForAnotherClusterThan) || r.alsoGetsOtherwise(one.installs[0].Operator, all)
}

// alsoGetsOtherwise reports whether a branch of the program uses an operator, and leaves out every call that installs it.
func (r reader) alsoGetsOtherwise(operator string, calls []call) bool {
	var nodes []*syntax.Node
	for _, one := range calls {
		if one.installs[0].Operator == operator {
			nodes = append(nodes, one.node)
		}
	}
	return r.run.UsesInPlaceOf(operator, nodes)
}

// surelyInstalls reports whether every run of the stack has one known release of an operator from the call.
func (c call) surelyInstalls(operator string) bool {
	only := c.installs[0]
	isCertain := !only.Release.IsZero() && !only.IsDoubtful && !only.HasUnknownPeers
	return len(c.installs) == 1 && only.Operator == operator && isCertain
}

// leavesCRDsTo reports whether the other call decides what is served.
func (c call) leavesCRDsTo(other call) bool {
	return c.skipsCRDs && !other.skipsCRDs && other.chart != c.chart && other.surelyInstalls(c.installs[0].Operator)
}

// isForAnotherClusterThan reports whether two calls install one chart at two releases, of which neither is then known to count.
func (c call) isForAnotherClusterThan(other call) bool {
	own, others := c.installs[0], other.installs[0]
	isSameChart := c.chart != "" && c.chart == other.chart
	return isSameChart && c.surelyInstalls(own.Operator) && other.surelyInstalls(own.Operator) && own.Release.Minor() != others.Release.Minor()
}

func (r reader) chart(call *resource.Chart, source resource.RemoteChart) []index.Installed {
	operator, chart := index.ChartAt(source.Repository, source.Name)
	versions, isDoubtful := resource.TextsIn(r.stack, source.Version)
	if repository, name, version := cutArchiveURL(source.Name); name != "" {
		operator, chart = index.ChartAt(repository, name)
		versions, isDoubtful = []string{version}, false
	}
	if chart == nil {
		return nil
	}
	like := index.Installed{Operator: operator.Name, Origin: "its chart at " + r.place(call.Call)}
	if versions == nil {
		return []index.Installed{like}
	}
	like.IsDoubtful, like.HasUnknownPeers = isDoubtful, r.run.MayDoWithout(call.Call) || resource.MayBeSetUnseen(r.stack, source.Version)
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

var archiveURL = regexp.MustCompile(`^(https?://.+?)(?:/charts)?/([\w-]+?)-(v?\d+\.\d+\.\d+)\.tgz$`)

// cutArchiveURL takes apart the address of a packaged chart. The name is empty for any other text.
func cutArchiveURL(url string) (repository, name, version string) {
	if match := archiveURL.FindStringSubmatch(url); match != nil {
		return match[1], match[2], match[3]
	}
	return "", "", ""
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
	urls, isDoubtful := resource.TextsIn(r.stack, download.URL)
	for _, url := range urls {
		if operator, release := index.ManifestAt(url); operator != nil {
			found = append(found, index.Installed{
				Operator: operator.Name, Release: release, Origin: "its manifest at " + r.place(download.Call),
				IsDoubtful: isDoubtful, HasUnknownPeers: r.run.MayDoWithout(download.Call) || resource.MayBeSetUnseen(r.stack, download.URL),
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
		urls, _ := resource.TextsIn(stack, download.URL)
		for _, url := range urls {
			if operator, _ := index.ManifestAt(url); operator != nil {
				found = append(found, index.Installed{Operator: operator.Name, Origin: "its manifest at " + r.place(download.Call)})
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
