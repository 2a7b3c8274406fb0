package server

import (
	"os"
	"path/filepath"

	"go.lsp.dev/uri"

	"pulumi-k8s-ls/handlers"
	"pulumi-k8s-ls/internal/assist"
	"pulumi-k8s-ls/internal/atomicfile"
	"pulumi-k8s-ls/internal/lazy"
	"pulumi-k8s-ls/internal/rules"
)

// rulePages gives diagnostics an address for each rule's page. They are files in the user's cache, so they work offline.
type rulePages struct{ addresses lazy.Map[string, string] }

// address is empty if the page cannot be written.
func (r *rulePages) address(rule string) string {
	return r.addresses.Get(rule, func() string { return writeRulePage(rule) })
}

func writeRulePage(rule string) string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	path := filepath.Join(cache, handlers.Source, "rules", rule+".md")
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return ""
	}
	page := assist.RulePage(rules.Named(rule), assist.Markdown) + "\n"
	if err := atomicfile.Write(path, []byte(page)); err != nil {
		return ""
	}
	return string(uri.File(path))
}
