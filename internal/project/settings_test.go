package project

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pulumi-k8s-ls/index"
)

func read(source string) (settingsFile, error) {
	file := NewWorkspace(Options{Rules: []string{"removed-api"}}).parseSettings(filepath.FromSlash("/app/a.yaml"), source)
	return file, errors.Join(file.problems...)
}

func TestBadSettingsNameTheLineAndTheCause(t *testing.T) {
	for source, want := range map[string]string{
		"kubeversion: 1.30":                  `line 1: "kubeversion" is not a setting; did you mean kubeVersion?`,
		"\nkubeVersion: latest":              `line 2: kubeVersion: "latest" is not a Kubernetes release`,
		"rules: {removed-apis: off}":         "did you mean removed-api?",
		"rules: {removed-api: false}":        "use one of off, hint, warning, error",
		"operators: {keda: 2.9-2.17}":        "is a range",
		"rules: [removed-api]":               "rules must be a mapping",
		"exclude: ['a[']":                    "not a valid glob",
		"crds: [{path: a}]":                  "crds must be a list of strings",
		"schema: [a]":                        "schema must be a path",
		"- kubeVersion":                      "the settings must be a mapping",
		"schema: a\nschema: b":               `line 2: "schema" is given twice`,
		"kubeVersion: 1.30\n  exclude: [a]":  "line 2",
		"kubeVersion: 1.30\n---\nschema: a":  "more than one document",
		"kubeVersion: [1.30, {}]":            "is not a Kubernetes release",
		"rules:\n\tremoved-api: off\n":       "line 2: found character that cannot start any token; indent with spaces",
		"exclude:\n  - *.py\n":               "put a glob that starts with * in quotes",
		"exclude: [**/a.py]":                 "put a glob that starts with * in quotes",
		"rules: {removed-api: {level: off}}": "is not a severity",
	} {
		if _, err := read(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}

func TestAnEditorsNumberKeepsItsZero(t *testing.T) {
	if settings, err := EditorSettings([]byte(`{"kubeVersion": 1.3}`), "", nil); err != nil || settings.Targets[0] != 30 {
		t.Errorf("got %v, %v", settings.Targets, err)
	}
}

func TestTargetsAsPeopleWriteThem(t *testing.T) {
	for written, want := range map[string][]index.Release{
		"1.3": {30}, "[1.29, 1.3]": {29, 30}, "1.9": {9}, "1.24-1.30": {24, 30}, "v1.31.4-1.2": {31}, "1.31-gke.1": {31},
		"1.20-1.30, 1.21": {20, 21, 30}, "1.20.0-1.30.4": {20, 30}, `[&old "1.30", *old]`: {30},
	} {
		if settings, err := read("kubeVersion: " + written); err != nil || !slices.Equal(settings.Targets, want) {
			t.Errorf("%s: got %v, %v", written, settings.Targets, err)
		}
	}
}

func TestGlobsAsPeopleWriteThem(t *testing.T) {
	for _, glob := range []string{`legacy\old`, `legacy\**`, `.\legacy\`, "/app/legacy", "/legacy", `**/*\.ts`, "legacy//old", `**/\[id\].ts`} {
		if settings, err := read("exclude: '" + glob + "'"); err != nil || !settings.Excludes(filepath.FromSlash("/app/legacy/old/[id].ts")) {
			t.Errorf("%s: got %v, %v", glob, settings.Exclude, err)
		}
	}
}

func TestAGlobThatLooksLikeSomethingElseIsMentioned(t *testing.T) {
	for written, want := range map[string]string{
		"src, lib": "one glob", "\n  src\n  lib": "one glob", `[src, "!src/a.ts"]`: "takes nothing back", "['{src, lib}', gone, '* copy.py']": "",
	} {
		settings, err := read("exclude: " + written)
		if got := strings.Join(settings.doubts, ""); err != nil || !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, %v", written, got, err)
		}
	}
}

func TestExcludes(t *testing.T) {
	settings, err := read(`exclude: [./legacy/, "**/*.gen.ts", "a/*.py", ../old]`)
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]bool{
		"/app/legacy/deep/a.ts": true, "/app/b/c.gen.ts": true, "/app/a/b.py": true, "/old/a.py": true,
		"/app/b/legacy/a.ts": false, "/app/a/b/c.py": false, "/elsewhere/c.gen.ts": false, "/app/old/a.py": false,
	} {
		if settings.Excludes(filepath.FromSlash(path)) != want {
			t.Errorf("%s: want %v", path, want)
		}
	}
}

func FuzzSettings(f *testing.F) {
	f.Add([]byte("kubeVersion: 1.30\nschema: a\ncrds: &a [b]\nexclude: *a\nrules: {removed-api: off}\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		settings, _ := read(string(data))
		for name, severity := range settings.Rules {
			if name != "removed-api" || !slices.Contains(severities, severity) {
				t.Errorf("a bad rule was kept: %s: %s", name, severity)
			}
		}
		settings.Excludes(filepath.FromSlash("/app/a/b.ts"))
	})
}
