package python

import (
	"slices"
	"testing"
)

// A fix takes a module whose importers it does not find for one that nobody else uses.
func TestEveryImportIsFound(t *testing.T) {
	for source, want := range map[string]string{
		"from data_import import API":            "data_import",
		"from importer import job":               "importer",
		"from .mail_from import sender":          ".mail_from",
		"from .import jobs":                      ".jobs",
		"from apps import(\n  web,\n  api,\n)":   "apps.api",
		"from apps \\\n  import web":             "apps.web",
		"import os; import jobs":                 "jobs",
		"import os; from jobs import job":        "jobs",
		"if ready: import apps.importer as jobs": "apps.importer",
		`importlib.import_module("apps.web")`:    "apps.web",
	} {
		if got := (modules{}).Specifiers(source); !slices.Contains(got, want) {
			t.Errorf("%q: got %q, which lacks %q", source, got, want)
		}
	}
}
