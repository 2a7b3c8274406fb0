package rules

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/migrate"
	"pulumi-k8s-ls/internal/resource"
)

// This file holds what the three rules on an API's lifecycle share.

// use is a site that depends on an API.
type use struct {
	site resource.Site
	kind *index.Kind
	at   place
}

// dependsOnAPI reports whether a site needs the target to serve what it names. An arm of a conditional
// is how a program serves several releases, so it needs nothing.
func (p *pass) dependsOnAPI(site resource.Site) bool {
	if r, ok := site.(*resource.Resource); p.Generated || ok && r.Branched {
		return false
	}
	if resource.ClassOf(site) != nil {
		return true
	}
	apiVersion := site.Named().APIVersion
	isFixed := apiVersion.Node != nil && apiVersion.Known && !apiVersion.Conditional
	return isFixed && (namesAPair(site) || resource.Is[*resource.Credential](site))
}

func placeOf(site resource.Site) place {
	if class := resource.ClassOf(site); class != nil {
		return place{node: class.Callee, resource: resourceOf(site)}
	}
	return slotPlace(site, site.Named().APIVersion)
}

// uses yields the sites whose API has a status at the target.
func (p *pass) uses(status index.Status) iter.Seq[use] {
	return func(yield func(use) bool) {
		for _, site := range p.Sites {
			if !p.dependsOnAPI(site) {
				continue
			}
			kind := p.apiOf(site)
			if kind == nil || p.statusOf(kind) != status {
				continue
			}
			// An operator seldom looks at the version in a reference to another of its kinds.
			if isLenient := specOf(site).Custom && kind.Life() != nil; !isLenient && !yield(use{site, kind, placeOf(site)}) {
				return
			}
		}
	}
}

func (p *pass) apiOf(site resource.Site) *index.Kind {
	pair, known := resource.PairOf(site)
	switch {
	case resource.Is[*resource.Credential](site):
		return credential(site.Named().APIVersion)
	case known:
		return p.Index.Lookup(pair)
	case site.Named().NeedsEvidence() && !resource.Is[*resource.Assignment](site):
		return nil
	}
	return p.wholeVersion(pair.APIVersion)
}

// wholeVersion stands for an apiVersion whose kind is unknown, if every kind of it has been removed.
func (p *pass) wholeVersion(apiVersion string) *index.Kind {
	whole := &index.Kind{Pair: index.Pair{APIVersion: apiVersion}}
	for _, kind := range p.Index.BuiltIn() {
		if kind.APIVersion == apiVersion && !kind.Auxiliary {
			if p.statusOf(kind) != index.Removed {
				return nil
			}
			whole.RemovedIn = max(whole.RemovedIn, kind.RemovedIn)
		}
	}
	return whole
}

func (p *pass) statusOf(kind *index.Kind) index.Status {
	switch {
	case !kind.BuiltIn() && p.Index.Pending():
		return index.Served
	case kind.Origin == index.FromCatalog && kind.Installed == nil:
		return operatorStatus(kind)
	}
	status := kind.StatusAt(p.Target.Release)
	if status > index.Deprecated && kind.BuiltIn() && p.isSeenAtTarget(kind) {
		return index.Served
	}
	return status
}

// isSeenAtTarget reports whether a snapshot of the target's release has a kind.
func (p *pass) isSeenAtTarget(kind *index.Kind) bool {
	cluster := p.Index.Cluster()
	return cluster.Serves(kind.Pair) && cluster.Release == p.Target.Release
}

func nameOf(kind *index.Kind) string { return strings.TrimSpace(kind.String()) }

// reportMove reports a use of an API that has a better version, and offers the move.
func (p *pass) reportMove(u use, doubtful bool, problem string) {
	step := migrate.Step{Site: u.site, From: u.kind, To: p.successor(u)}
	ending := ""
	switch advice := migrate.Advice(u.kind); {
	case step.To != nil && p.unservedIn(step.To) != nil:
		ending = fmt.Sprintf("; use %s once every cluster serves it (not yet: %s)", step.Destination(), p.unservedIn(step.To))
		step.To = nil
	case step.To != nil:
		ending = "; use " + step.Destination()
		if needed := step.To.Prerequisite(); needed != "" {
			ending += ", which needs " + needed
		}
		if byHand := p.planner.ByHand(step); byHand != nil {
			ending += ", and change by hand: " + strings.Join(byHand, "; ")
		}
		if obstacle := p.planner.Obstacle(step); obstacle != "" {
			ending += "; " + obstacle
		} else if step.NeedsAlias() {
			ending += "; keep the old type as an alias"
		}
	case advice != "":
		ending = "; " + advice
	case u.kind.Kind != "" && (u.kind.BuiltIn() || u.kind.Installed != nil) && !u.kind.ServedAt(p.Target.Release):
		ending = "; that release serves no other version of it"
	}
	if p.moving[u.at.node.Place()] && step.To != nil {
		p.planner.Want(step) // another user of the same literal
	}
	finding := p.reportUpTo(u.at, p.ceiling(doubtful || isInDoubt(u)), "%s%s", problem, ending)
	if finding == nil {
		return
	}
	finding.API = u.kind
	if step.To == nil {
		return
	}
	p.planner.Want(step)
	p.moving[u.at.node.Place()] = true
	finding.plan(func() []Fix { return p.moves(step) })
}

func (p *pass) moves(step migrate.Step) []Fix {
	var fixes []Fix
	byHand := p.planner.ByHandAtCall(step)
	for _, plan := range p.planner.Plans(step) {
		title := "Migrate to " + step.Destination()
		if plan.KeepsSelector {
			title += ", and ignore changes to spec.selector so that it does not force a replacement"
		}
		assessed := risk{plan.IsSafe(), slices.Clone(plan.Warnings)}
		if doubt := p.doubtAbout(step.To); doubt != "" {
			assessed.warn(doubt)
		}
		if doubt := p.doubtAboutClass(step); doubt != "" {
			assessed.warn(doubt)
		}
		if reference, ok := step.Site.(*resource.Reference); ok {
			assessed.warnings = append(assessed.warnings, p.changing(reference.Part, "apiVersion")().warnings...)
		}
		if byHand != nil {
			assessed.warn("then, by hand: " + strings.Join(byHand, "; "))
		} else if plan.LeavesWork {
			assessed.warn("another resource that moves with it then needs changes by hand")
		}
		fixes = append(fixes, assessed.fix(title, plan.Edits))
	}
	return fixes
}

func (p *pass) successor(u use) *index.Kind {
	switch {
	case resource.Is[*resource.Credential](u.site):
		return index.Credentials()[0]
	case u.kind.Kind == "":
		return nil
	}
	successor := p.Index.Successor(u.kind, p.Target.Release)
	if successor == nil && u.kind.Life() != nil && resource.Is[*resource.Resource](u.site) {
		return p.Index.OtherKind(u.kind, p.Target.Release)
	}
	return successor
}

// isTolerated reports whether a reference may work although the target does not serve its version.
func (p *pass) isTolerated(u use) bool {
	return p.autoscalerFinds(u) || isInformal(u.site) || isOperators(u.site)
}

func (p *pass) autoscalerFinds(u use) bool { return isForAutoscaler(u.site) && p.groupServes(u.kind) }
