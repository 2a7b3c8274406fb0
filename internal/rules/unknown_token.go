package rules

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/naming"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/stack"
	"pulumi-k8s-ls/internal/syntax"
)

var unknownToken = &Rule{
	Name: "unknown-token", Severity: Warning,
	Summary: "No resource can have this Pulumi type.",
	Details: "An alias, a transform, a policy or a mock with such a type silently matches nothing. A type holds the API group, " +
		"not the SDK's module, and a CustomResource's is `kubernetes:<apiVersion>:<kind>`. " +
		"The types of removed APIs, and of a custom kind's earlier versions, are fine in an alias.",
	Wrong: `export const isRole = (type: string) => type === "kubernetes:rbac/v1:Role";`,
	Right: `export const isRole = (type: string) => type === "kubernetes:rbac.authorization.k8s.io/v1:Role";`,
	check: func(p *pass) {
		for site := range resource.Of[*resource.Token](p.Program) {
			if _, whole := site.Pair(); whole && !p.Generated && len(site.Text) <= maxNameLength {
				p.checkToken(site)
			}
		}
	},
}

// formerTokens are the provider's own types and functions that its schema no longer lists, or never did.
var formerTokens = []string{
	"kubernetes:helm.sh/v2:Chart", "kubernetes:helm:template", "kubernetes:yaml:decode", "kubernetes:kustomize:directory",
}

func (p *pass) checkToken(site *resource.Token) {
	written, _ := site.Pair()
	own := slices.Concat(p.Index.ProviderTokens(), formerTokens)
	if slices.Contains(own, site.Text) || written.Kind == "" || p.HasComponent(site.Text) || p.mayBePrefix(site, written) {
		return
	}
	if strings.HasPrefix(written.APIVersion, "apiextensions") && strings.TrimSuffix(written.Kind, "Patch") == "CustomResource" {
		p.report(place{node: site.Node}, "no resource has the type %s: a CustomResource's is kubernetes:<apiVersion>:<kind>", site.Text)
		return
	}
	meant := nearOwnToken(site.Text, own)
	wrong := meant != nil
	if !wrong && strings.Contains(site.Text, "/") {
		meant, wrong = p.judgeResourceToken(written)
		wrong = wrong && !p.isFormerType(site, written, meant)
	}
	if wrong {
		finding := p.report(place{node: site.Node}, "no resource has the type %s, so it matches nothing%s", site.Text, didYouMean(meant))
		for _, token := range meant {
			p.offerValue(finding, site.Kind, token, unsafe)
		}
	}
}

// mayBePrefix reports whether a constant holds the first words of some types, which the program may search for.
func (p *pass) mayBePrefix(site *resource.Token, written index.Pair) bool {
	holder := site.Node.Container().Parent
	isConstant := holder.IsOneOf(syntax.Assign, syntax.Property) && !site.Node.Parent.Is(syntax.Entry)
	return isConstant && slices.ContainsFunc(p.Index.KindsOf(written.APIVersion), func(kind *index.Kind) bool {
		rest, isStart := strings.CutPrefix(kind.Kind, written.Kind)
		return isStart && rest != "" && unicode.IsUpper(rune(rest[0])) && rest != "List"
	})
}

// isFormerType reports whether an alias may well name a type that a custom resource once had: an earlier version,
// or the slip that was corrected to the type that it has now.
func (p *pass) isFormerType(site *resource.Token, written index.Pair, meant []string) bool {
	alias := site.Node.Parent
	written.Kind = strings.TrimSuffix(written.Kind, "Patch")
	if !alias.Is(syntax.Entry) || !p.mayExistElsewhere(written) {
		return false
	}
	if len(p.Index.Versions(written.Group(), written.Kind)) > 0 {
		return true
	}
	for owner := range resource.Of[*resource.Resource](p.Program) {
		own, _ := owner.Pair()
		if resource.MadeBy[resource.Custom](owner) && owner.Node.Holds(alias) && slices.Contains(meant, stack.OldType(owner, own)) {
			return true
		}
	}
	return false
}

// nearOwnToken finds the Helm, YAML or Kustomize type that a token is a slip of.
func nearOwnToken(token string, own []string) []string {
	module, name, _ := index.SplitToken(token)
	for _, known := range own {
		knownModule, knownName, _ := index.SplitToken(known)
		isSameModule := module == knownModule || module == strings.Replace(knownModule, "helm.sh", "helm", 1)
		if isSameModule && spelling.IsNear(name, knownName, spelling.Near) {
			return []string{known}
		}
	}
	return nil
}

func (p *pass) judgeResourceToken(written index.Pair) (meant []string, wrong bool) {
	if p.Index.Lookup(written) != nil || written.APIVersion == "meta/v1" {
		return nil, false
	}
	suffix := ""
	if base, isPatch := strings.CutSuffix(written.Kind, "Patch"); isPatch {
		written.Kind, suffix = base, "Patch"
	}
	// The SDK's own aliases are the types that its older releases gave, misspelt or not.
	if slices.ContainsFunc(p.Index.BuiltIn(), func(k *index.Kind) bool {
		return k.Kind == strings.TrimSuffix(written.Kind, "List") && slices.Contains(k.Aliases, written.APIVersion)
	}) {
		return nil, false
	}
	found := naming.Judge(p.Index, written, p.Target.Release)
	if len(found.Cures) > 0 {
		// An alias means the version that it names, even if that is gone.
		cure := found.Cures[0]
		cure = cmp.Or(p.Index.Lookup(index.Pair{APIVersion: index.JoinAPIVersion(cure.Group(), written.Version()), Kind: cure.Kind}), cure)
		meant = []string{cure.Token() + suffix}
	}
	looksBuiltIn := p.Index.IsBuiltInGroup(written.Group()) && index.IsVersion(written.Version())
	return meant, found.Evident || looksBuiltIn && found.Fault != naming.None
}
