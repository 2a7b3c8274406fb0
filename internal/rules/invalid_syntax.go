package rules

import "pulumi-k8s-ls/internal/text"

var invalidSyntax = &Rule{
	Name: "invalid-syntax", Severity: Error,
	Summary: "A document in a file that the program loads is not YAML or JSON.",
	Details: "Pulumi fails on the whole file. The other documents in it are still checked. A file that no program names gets no finding. " +
		"A key that is written twice with two values, as when a `---` is forgotten, is a warning.",
	Wrong: `new k8s.yaml.ConfigFile("app", { file: "broken.yaml" });`,
	Right: `new k8s.yaml.ConfigFile("app", { file: "app.yaml" });`,
	Files: map[string]string{"broken.yaml": "kind: [Namespace", "app.yaml": "kind: Namespace"},
	check: func(p *pass) {
		for _, document := range p.Malformed {
			finding := p.reportSpan(document.Span, Error, "this document cannot be read, so Pulumi will fail on the file: %s", text.Sentence(document.Message))
			if finding != nil {
				finding.Related = p.related(place{resource: document.Resource})
			}
		}
		for _, repeat := range p.Repeats {
			advice := "keep one"
			if repeat.IsAtTop {
				advice = "keep one, or put --- between two objects"
			}
			p.reportUpTo(place{node: repeat.Key, resource: repeat.Resource}, Warning, "%s is written twice here, so the first is lost; %s", text.Quote(repeat.Key.Text), advice)
		}
	},
}
