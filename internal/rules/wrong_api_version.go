package rules

import (
	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/naming"
	"pulumi-k8s-ls/internal/resource"
)

var wrongAPIVersion = &Rule{
	Name: "wrong-api-version", Severity: Error,
	Summary: "The apiVersion and the kind are both built in, but not together, or not in a CustomResource.",
	Details: "A cluster refuses such an object. In an owner reference or a scale target it stores the mistake without a word, " +
		"and the reference then points at nothing.\n\n" +
		"The provider cannot send the core group through a `CustomResource`, whether it is written `v1` or `core/v1`. " +
		"The message names the typed class to use instead.",
	Wrong: `new k8s.yaml.v2.ConfigGroup("app", { objs: [{ apiVersion: "v1", kind: "Deployment" }] });`,
	Right: `new k8s.yaml.v2.ConfigGroup("app", { objs: [{ apiVersion: "apps/v1", kind: "Deployment" }] });`,
	check: func(p *pass) {
		p.reportNames(naming.WrongAPIVersion)
		for site := range resource.Of[*resource.Resource](p.Program) {
			if p.needsTypedClass(site) {
				p.reportCoreGroup(site)
			}
		}
	},
}

// cannotSend reports whether a kind is of the core group, and the site a CustomResource.
func cannotSend(site resource.Site, kind *index.Kind) bool {
	return resource.MadeBy[resource.Custom](site) && kind.APIVersion == "v1"
}

// needsTypedClass reports whether a CustomResource names the core group, and no kind of another.
func (p *pass) needsTypedClass(site resource.Site) bool {
	written := site.Named().APIVersion
	isCore := written.Known && (written.Text == "v1" || written.Text == "core/v1")
	if !isCore || written.Unsure || !resource.MadeBy[resource.Custom](site) {
		return false
	}
	cures := p.judge(site).Cures
	return len(cures) == 0 || cures[0].APIVersion == "v1" || !site.Named().Kind.Known
}

func (p *pass) reportCoreGroup(site *resource.Resource) {
	kind := p.Index.Lookup(index.Pair{APIVersion: "v1", Kind: site.Kind.Text})
	if cures := p.judge(site).Cures; kind == nil && site.Kind.Known && len(cures) > 0 {
		kind = cures[0]
	}
	class := "a class of core.v1"
	if kind != nil && kind.Module != "" {
		class = "the class " + className(site, kind)
	}
	p.report(slotPlace(site, site.APIVersion), "the provider cannot send %s through a CustomResource, so pulumi up will fail; use %s",
		site.APIVersion.Text, class)
}

// className is the typed class that does for a kind what a site's does.
func className(site resource.Site, kind *index.Kind) string {
	name := resource.ClassPath(kind, "")
	if r := resourceOf(site); r != nil && r.Patch {
		name += "Patch"
	}
	return name
}
