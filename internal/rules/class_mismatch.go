package rules

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/sites"
	"pulumi-k8s-ls/internal/syntax"
)

var classMismatch = &Rule{
	Name: "class-mismatch", Severity: Warning,
	Summary: "A typed class sends its own apiVersion and kind, whatever this literal says.",
	Details: "The SDK overwrites both values, so the literal only misleads the reader. To send something else, use that other class. " +
		"In the source of an SDK, the rule reports a class whose constants disagree with its own type token.",
	Wrong: `new k8s.apps.v1.Deployment("web", { apiVersion: "apps/v1beta2" as any, spec });`,
	Right: `new k8s.apps.v1.Deployment("web", { spec });`,
	check: func(p *pass) {
		for _, site := range p.Sites {
			switch site.Role {
			case sites.Typed:
				sends := site.Class.Sends()
				p.checkLiteral(site, site.APIVersion, "apiVersion", sends.APIVersion)
				p.checkLiteral(site, site.Kind, "kind", sends.Kind)
			case sites.Definition:
				p.checkDefinition(site)
			}
		}
	},
}

func (p *pass) checkLiteral(site *sites.Site, slot sites.Slot, key, sent string) {
	if !slot.Known || slot.Text == sent || slot.Text == "" {
		return
	}
	class := strings.ReplaceAll(site.Class.Kind.Module, "/", ".") + "." + site.Class.Name()
	finding := p.report(slot.Node.Span, false, "%s sends %s %q and drops %q; remove the literal, or use another class",
		class, key, sent, shorten(slot.Text))
	// Another user of a shared object may be one that does send the literal.
	if slot.Entry == nil || !syntax.Shared(slot.Entry) {
		p.offerValue(finding, slot, sent, p.correcting(slot.Node, true))
		p.offerRemoval(finding, slot, p.correcting(slot.Node, true))
	}
}

func (p *pass) checkDefinition(site *sites.Site) {
	own, ok := index.TokenPair(site.Token)
	if !ok {
		return
	}
	if own.APIVersion == "meta/v1" { // the SDK files Status under meta, though it is in the core group
		own.APIVersion = "v1"
	}
	check := func(slot sites.Slot, allowed ...string) {
		if !slices.Contains(allowed, slot.Text) {
			finding := p.report(slot.Node.Span, false, "%q disagrees with the class's own type, %s; use %q", shorten(slot.Text),
				shorten(site.Token), allowed[0])
			p.offerValue(finding, slot, allowed[0], unsafe)
		}
	}
	check(site.APIVersion, own.APIVersion)
	check(site.Kind, strings.TrimSuffix(own.Kind, "Patch"), own.Kind)
}
