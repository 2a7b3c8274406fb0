package assist

import (
	"maps"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/rules"
)

// RulePage writes a rule's page.
func RulePage(rule *rules.Rule, format Format) string {
	p := &page{Format: format}
	heading := rule.Name
	if format == Markdown {
		heading = "## " + heading
	}
	p.add(heading)
	p.add(rule.Summary + " Default: " + rule.Severity.String() + ".")
	p.add(rule.Details)
	at := ""
	if rule.Target != 0 {
		at = ", with the target " + rule.Target.String()
	}
	for _, path := range slices.Sorted(maps.Keys(rule.Files)) {
		p.add("The examples assume that `" + path + "` holds `" + rule.Files[path] + "`.")
	}
	for _, example := range [][2]string{{"Wrong", rule.Wrong}, {"Right", rule.Right}} {
		p.add(example[0] + at + ":")
		if format == Markdown {
			p.add("```ts\n" + example[1] + "\n```")
		} else {
			p.add("    " + strings.ReplaceAll(example[1], "\n", "\n    "))
		}
	}
	return p.String()
}
