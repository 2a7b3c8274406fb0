// Command rulepages writes docs/rules.md from the rules' own files. Run it from the repository's root, or through `make generate`.
package main

import (
	"fmt"
	"log"
	"os"
	"strings"

	"pulumi-k8s-ls/internal/assist"
	"pulumi-k8s-ls/internal/rules"
)

const preamble = `<!-- Generated from internal/rules by "make generate". -->

# Rules

` + "`pulumi-k8s-ls explain RULE`" + ` prints any of these pages. A literal or a class gets at most one finding, from the first
rule that fits. The examples are TypeScript, with the SDK imported as ` + "`k8s`" + `; every rule reads Python too.
[Settings](settings.md) says how to silence a finding or change its severity.

| Rule | Default | Reports |
|---|---|---|
`

func main() {
	var page strings.Builder
	page.WriteString(preamble)
	for _, rule := range rules.All() {
		fmt.Fprintf(&page, "| [%s](#%[1]s) | %s | %s |\n", rule.Name, rule.Severity, rule.Summary)
	}
	for _, rule := range rules.All() {
		fmt.Fprintf(&page, "\n%s\n", assist.RulePage(rule, assist.Markdown))
	}
	if err := os.WriteFile("docs/rules.md", []byte(page.String()), 0o644); err != nil {
		log.Fatal(err)
	}
}
