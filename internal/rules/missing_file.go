package rules

import (
	"cmp"
	"slices"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

var missingFile = &Rule{
	Name: "missing-file", Severity: Warning,
	Summary: "A manifest, a kustomization, a file of values or a local chart is not there.",
	Details: "A relative path starts at the Pulumi project, as it does when the program runs. A path that other code reads too, " +
		"as it does to test for the file or to write it, is reported only if it is a near miss. One that git ignores, " +
		"or that lies in an empty folder such as a submodule's, is not. The fix is unsafe, since it loads what was not loaded.",
	Wrong: `new k8s.yaml.ConfigFile("app", { file: "k8s/reprot.yaml" });`,
	Right: `new k8s.yaml.ConfigFile("app", { file: "k8s/report.yaml" });`,
	Files: map[string]string{"k8s/report.yaml": "kind: Namespace"},
	check: func(p *pass) {
		for _, path := range p.Paths {
			if path.IsMissing {
				p.reportMissing(path)
			}
		}
	},
}

func (p *pass) reportMissing(path resource.Path) {
	advice := "; add it, or mend the path"
	if path.Slip != nil {
		advice = didYouMean([]string{text.Shorten(cmp.Or(path.Slip.In(path.Written), path.Slip.Meant))})
	}
	at := place{node: path.Node, route: path.Last.Route(), resource: path.Resource}
	finding := p.report(at, "there is no %s %s, so nothing is loaded from it%s", path.Noun, text.Quote(path.Written), advice)
	last, isKnown := path.Last.Text()
	if !isKnown || path.Slip == nil || path.Last.At() != path.Node {
		return
	}
	isFoundElsewhere := func(other resource.Path) bool { return other.Node == path.Node && !other.IsMissing }
	if mended := path.Slip.In(last); mended != "" && !slices.ContainsFunc(p.Paths, isFoundElsewhere) {
		p.offerValue(finding, resource.SlotOf(path.Last, nil), mended, unsafe)
	}
}
