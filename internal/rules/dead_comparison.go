package rules

import (
	"fmt"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/naming"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
)

var deadComparison = &Rule{
	Name: "dead-comparison", Severity: Warning,
	Summary: "No object that a transformation receives can have this apiVersion or kind.",
	Details: "The branch never runs, and nothing says so. Comparing with a removed version is fine: that is how old charts are " +
		"migrated, also for some kinds that it never had. The fix is unsafe, because it switches on code that has never run.",
	Wrong: `new k8s.helm.v3.Chart("web", { chart: "web", transformations: [obj => { if (obj.kind === "deployment") obj.spec.replicas = 1; }] });`,
	Right: `new k8s.helm.v3.Chart("web", { chart: "web", transformations: [obj => { if (obj.kind === "Deployment") obj.spec.replicas = 1; }] });`,
	check: func(p *pass) {
		for site := range resource.Of[*resource.Comparison](p.Program) {
			found := p.judgeComparison(site)
			if found.Fault == naming.None || p.isOfMigration(site, found) {
				continue
			}
			if slot := blamed(site, found); slot.Node != nil {
				finding := p.report(slotPlace(site, slot), "%s, so no object matches%s", found.Reason, advice(site, found))
				p.offerCures(finding, site, found)
			}
		}
	},
}

// isOfMigration reports whether a pair of known names that do not go together is tested on purpose:
// as one of several under an old version, or so that the branch can mend it.
func (p *pass) isOfMigration(site *resource.Comparison, found verdict) bool {
	if !p.Index.HasAPIVersion(site.APIVersion.Text) || len(p.Index.Named(site.Kind.Text)) == 0 {
		return false
	}
	for other := range resource.Of[*resource.Comparison](p.Program) {
		pair, _ := other.Pair()
		old := p.Index.Lookup(pair)
		if old != nil && old.RemovedIn != 0 && other.APIVersion.Value.Literal() == site.APIVersion.Value.Literal() {
			return true
		}
	}
	for change := range resource.Of[*resource.Assignment](p.Program) {
		pair, _ := change.Pair()
		isCure := func(kind *index.Kind) bool { return kind.Pair == pair }
		if change.Kind.Value.Literal() == site.Kind.Value.Literal() && slices.ContainsFunc(found.Cures, isCure) {
			return true
		}
	}
	return false
}

func (p *pass) judgeComparison(site *resource.Comparison) verdict {
	if site.APIVersion.Known {
		certain := *site
		certain.Loose = false
		if found := p.judge(&certain); found.Evident || found.Fault == naming.UnknownAPIVersion && len(found.Cures) > 0 {
			return found
		}
		return verdict{}
	}
	if !site.Kind.Known || len(site.Kind.Text) > maxNameLength {
		return verdict{}
	}
	near := p.nearKind(site.Kind.Text)
	if near == nil {
		return verdict{}
	}
	// Only the kind is at stake, so the cure must leave the apiVersion as it is.
	meant := &index.Kind{Pair: index.Pair{APIVersion: site.APIVersion.Text, Kind: near.Kind}}
	return verdict{Fault: naming.UnknownKind, Reason: fmt.Sprintf("%q is no known kind", site.Kind.Text), Cures: []*index.Kind{meant}}
}

// nearKind finds the kind that an unknown name is a slip of, in whatever group.
func (p *pass) nearKind(written string) *index.Kind {
	if written == "" || len(p.Index.Named(written)) > 0 || p.Index.Pending() {
		return nil
	}
	if item, isList := strings.CutSuffix(written, "List"); isList && len(p.Index.Named(item)) > 0 {
		return nil
	}
	// Any group may hold a neighbour of a built-in name, so the capitals must agree or the case alone differ.
	if near := naming.Nearest(written, p.Index.BuiltIn(), spelling.Careful); near != nil {
		return near[0]
	}
	all := p.Index.All()
	if i := slices.IndexFunc(all, func(k *index.Kind) bool {
		return k.Standing() <= int(index.FromCatalog) && strings.EqualFold(k.Kind, written)
	}); i >= 0 {
		return all[i]
	}
	return nil
}
