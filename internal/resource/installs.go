package resource

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/syntax"
)

// Installs is what a run takes from outside its own code, and so may install operators with.
type Installs struct {
	Charts    []*Chart
	Downloads []Download
}

// Installs lists the charts, and the URLs of manifests.
func (r *Recording) Installs() Installs {
	var found Installs
	for _, s := range r.sends {
		if s.named != nil {
			found.Charts, found.Downloads = append(found.Charts, s.named.charts...), append(found.Downloads, s.named.downloads...)
		}
	}
	return found
}

// Line counts from 1, in the file of a call that the run made.
func (r *Recording) Line(call *syntax.Node) int {
	source := r.Source(call.Statement.Path)
	return 1 + strings.Count(source.Source[:source.Span(call).Start], "\n")
}

// CustomGroups lists the API groups in the program that are not built in.
func (p *Program) CustomGroups() []string {
	var groups []string
	for _, site := range p.Sites {
		pair, _ := PairOf(site)
		if group := pair.Group(); strings.Contains(group, ".") && !slices.Contains(groups, group) && !p.Index.IsBuiltInGroup(group) {
			groups = append(groups, group)
		}
	}
	return groups
}

// MayInstall reports whether a source holds the address of an operator's maker, without parsing it.
func MayInstall(source string) bool { return index.MayNameAMaker(source) }

// loaderMarkers holds what every file contains that names a file, a URL or a chart for the SDK to load.
var loaderMarkers = []string{"ConfigFile", "ConfigGroup", "kustomize", "helm"}

// MayLoad reports whether a source may have the SDK load anything, without parsing it.
func MayLoad(source string) bool {
	return slices.ContainsFunc(loaderMarkers, func(marker string) bool { return strings.Contains(source, marker) })
}

// Installs joins those of the runs that bear on a file.
func (r *Runs) Installs() Installs {
	found := r.Own.Installs()
	for _, importer := range r.Importers {
		theirs := importer.Installs()
		found.Charts, found.Downloads = append(found.Charts, theirs.Charts...), append(found.Downloads, theirs.Downloads...)
	}
	return found
}
