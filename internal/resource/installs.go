package resource

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// Installs is what a run takes from outside its own code, and so may install operators with.
type Installs struct {
	Charts    []*Chart
	Downloads []Download
}

func (i *Installs) add(more Installs) {
	i.Charts = append(i.Charts, more.Charts...)
	i.Downloads = append(i.Downloads, more.Downloads...)
}

// Installs lists the charts, and the URLs of manifests.
func (r *Recording) Installs() Installs {
	var found Installs
	for _, s := range r.sends {
		if s.named != nil {
			found.add(Installs{s.named.charts, slices.Concat(s.named.downloads, s.named.remoteParts)})
		}
	}
	return found
}

// MayDoWithout reports whether the run may make a custom resource, or load some manifests, and not make a call.
func (r *Recording) MayDoWithout(call *syntax.Node) bool {
	var installs []eval.View
	for _, s := range r.sends {
		if s.node == call && s.name.Exists() {
			installs = append(installs, s.name)
		}
	}
	return slices.ContainsFunc(r.sends, func(s *send) bool {
		return s.mayBeCustom() && s.node != call && s.name.Exists() && !slices.ContainsFunc(installs, s.name.Implies)
	})
}

// UsesInPlaceOf reports whether the run has a custom resource of an operator which it only makes where it makes none of some calls.
func (r *Recording) UsesInPlaceOf(operator string, calls []*syntax.Node) bool {
	var installs []eval.View
	for _, s := range r.sends {
		if slices.Contains(calls, s.node) {
			installs = append(installs, s.name)
		}
	}
	return slices.ContainsFunc(r.sends, func(s *send) bool {
		mayMeet := func(install eval.View) bool { return !install.Excludes(s.name) }
		return s.mayBeCustom() && !slices.ContainsFunc(installs, mayMeet) && slices.Contains(index.OperatorsOf(s.group()), operator)
	})
}

// group is that of a generated class or a CustomResource. It is empty if that is not known.
func (s *send) group() string {
	apiVersion, _, isGenerated := index.SplitToken(s.token)
	if !isGenerated {
		apiVersion, _ = fieldOf(s.body(), "apiVersion").Only().Text()
	}
	return index.Pair{APIVersion: apiVersion}.Group()
}

func (s *send) mayBeCustom() bool {
	takesAnyKind := len(s.classes) > 0 && (s.classes[0].Module == "apiextensions" || s.classes[0].isCollection())
	return s.token != "" || takesAnyKind
}

// Beside counts the calls that may make custom resources: those whose provider names another cluster than the chart's, and the rest.
func (c *Chart) Beside() (elsewhere, here int) { return c.send.beside() }

// Beside is that for a manifest.
func (d Download) Beside() (elsewhere, here int) { return d.send.beside() }

func (s *send) beside() (elsewhere, here int) {
	own := s.result.cluster
	for _, other := range s.run.sends {
		isChart := other.named != nil && other.named.charts != nil
		if !other.mayBeCustom() || other == s || isChart {
			continue
		}
		if own != nil && own.isApartFrom(other.result.cluster) {
			elsewhere++
		} else {
			here++
		}
	}
	return elsewhere, here
}

// Line counts from 1, in the file of a call that the run made.
func (r *Recording) Line(call *syntax.Node) int {
	source := r.Source(call.Statement.Path)
	return text.LineNumber(source.Source, source.Span(call).Start)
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

// Installs joins those of the runs that bear on a file.
func (r *Runs) Installs() Installs {
	found := r.Own.Installs()
	for _, importer := range r.Importers {
		found.add(importer.Installs())
	}
	return found
}
