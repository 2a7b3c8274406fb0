package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pulumi-k8s-ls/index"
)

// release commits a CRD as a Helm template with a chart, and tags them. Each version is its name and further keys.
func (m maker) release(t *testing.T, tag, chartVersion, fields string, versions ...string) {
	t.Helper()
	crd := "{{- if .Values.crds }}\napiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n" +
		"metadata:\n  labels:\n    app: {{ .Chart.Name }}\n" +
		"spec:\n  group: pond.example.com\n  scope: Cluster\n  names: {kind: Pump, plural: pumps}\n  versions:\n"
	for _, version := range versions {
		crd += fmt.Sprintf("    - {name: %s, schema: {openAPIV3Schema: {properties: {spec: {properties: {%s} } } } } }\n", version, fields)
	}
	must(t, os.MkdirAll(filepath.Join(m.folder, "pond"), 0o755))
	must(t, os.WriteFile(filepath.Join(m.folder, "pond", "crd.yaml"), []byte(crd+"{{- end }}\n"), 0o644))
	must(t, os.WriteFile(filepath.Join(m.folder, "pond", "Chart.yaml"), fmt.Appendf(nil, "version: %s\nappVersion: %s\n", chartVersion, tag), 0o644))
	m.git(t, "add", ".")
	m.git(t, "commit", "-m", tag)
	m.git(t, "tag", tag)
}

func pondFolder(t *testing.T, more string) (folder string, m maker) {
	t.Helper()
	m = newMaker(t)
	const old, current = "flow: {type: string, enum: [Low, High]}, hose: {type: string}", "flow: {type: string, enum: [Low, Full]}, watts: {type: integer}"
	m.release(t, "v0.9.0", "1.0.0", old, "v0")
	m.release(t, "v1.0.0", "2.0.0", old, "v1alpha1")
	m.release(t, "v1.0.1", "2.0.1", old, "v1alpha1")
	m.release(t, "v1.0.2", "2.1.0", old, "v1alpha1", "v1")
	m.release(t, "v1.1.0-rc.1", "2.9.0-rc.1", old, "v9")
	m.release(t, "v1.1.0", "3.0.0", old, "v1alpha1, deprecated: true", "v1")
	m.release(t, "v2.0.0", "4.0.0", current, "v1alpha1, served: false", "v1")
	m.release(t, "v3.0.0", "5.0.0", current, "v2")
	folder = catalogFolder(t, m.row("Garden", "crds", "crds"))
	address := "file://" + filepath.ToSlash(m.folder)
	entry := fmt.Sprintf("- name: pond\n  title: Pond\n  home: https://example.com\n  repository: %s\n  licence: MIT\n  oldest: \"1.0\"\n  newest: 2.0.0\n"+
		"  crds: [gone, pond]\n  charts: [{name: pond, from: [example.com], numbering: {repository: %q, file: pond/Chart.yaml, newest: 4.0.0}}]\n", address, address)
	must(t, os.WriteFile(filepath.Join(folder, "operators.yaml"), []byte(entry+more), 0o644))
	return folder, m
}

func TestAnOperatorIsFollowedThroughItsTags(t *testing.T) {
	folder, m := pondFolder(t, "")
	must(t, generate(folder, store{cache: t.TempDir()}, io.Discard))
	want := "pond.example.com/v1\tPump\tpumps\tCluster\tPond\tfields\tpond=1.0.2..\t\n" +
		"pond.example.com/v1alpha1\tPump\tpumps\tCluster\tPond\tfields unserved\tpond=..2.0.0!1.1.0\tpond.example.com/v1 Pump\n"
	fetched := outputs(t, folder)["kinds.tsv"]
	if !strings.HasSuffix(fetched, "\n"+want) || strings.Count(fetched, "Pump\tpumps") != 2 {
		t.Errorf("got\n%s\nwant it to end in\n%s", fetched, want)
	}
	must(t, generate(folder, m.localStore(), io.Discard))
	operators, err := os.ReadFile(filepath.Join(folder, "operators.json"))
	if want := `"releases":[["2.0.0","1.0"],["3.0.0","1.1"],["4.0.0","2.0"]]`; err != nil || !strings.Contains(string(operators), want) {
		t.Errorf("got %s, %v; want %s", operators, err, want)
	}

	history := historyIn(t, folder, "pond.example.com", "Pump", "v1")
	for at, want := range map[string][]string{"1.1": {"flow", "hose"}, "2.0": {"flow", "watts"}} {
		release, _ := index.ParseOperatorRelease(at)
		if got := history.At(release).Field("spec").FieldNames(); !slices.Equal(got, want) {
			t.Errorf("%s has the fields %q, want %q", at, got, want)
		}
	}
	joined := history.Joined().Field("spec")
	if flow := joined.Field("flow"); !slices.Equal(flow.FormerEnum, []string{"High"}) || joined.Field("hose").Releases.Until.Short() != "2.0" {
		t.Errorf("all releases together give %+v and %+v", flow, joined.Field("hose"))
	}
}

func TestNotesCorrectWhatTheCRDsSay(t *testing.T) {
	folder, m := pondFolder(t, "  notes: [{apiVersion: pond.example.com/v1alpha1, deprecated: \"1.0\", successor: lake.example.com/v1 Well}]\n")
	must(t, generate(folder, m.localStore(), io.Discard))
	if got, want := outputs(t, folder)["kinds.tsv"], "pond=..2.0.0!1.0.0\tlake.example.com/v1 Well\n"; !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s\nwant it to end in\n%s", got, want)
	}
}

func TestANoteCanSayThatAPairWasServedBeforeItsCRD(t *testing.T) {
	for introduced, want := range map[string]string{"0.5": "pond=..\t\n", "1.0": "pond=..\t\n", "1.1": "pond=1.1.0..\t\n"} {
		folder, m := pondFolder(t, fmt.Sprintf("  notes: [{apiVersion: pond.example.com/v1, introduced: %q}]\n", introduced))
		must(t, generate(folder, m.localStore(), io.Discard))
		if got := outputs(t, folder)["kinds.tsv"]; !strings.Contains(got, want) {
			t.Errorf("%s gives\n%s\nwithout %q", introduced, got, want)
		}
	}
}

func TestAGroupOrAKindCanBeIgnored(t *testing.T) {
	for ignored, isListed := range map[string]bool{"pond.example.com": false, "Pump": false, "Hose": true} {
		folder, m := pondFolder(t, "  ignore: ["+ignored+"]\n")
		must(t, generate(folder, m.localStore(), io.Discard))
		if got := outputs(t, folder)["kinds.tsv"]; strings.Contains(got, "pond.example.com") != isListed {
			t.Errorf("ignoring %s gives\n%s", ignored, got)
		}
	}
}

func TestBadOperatorIsAnError(t *testing.T) {
	for more, want := range map[string]string{
		"  notes: [{apiVersion: pond.example.com/v7}]\n": "is about no pair of the operator",
		"  tags: [release-]\n":                           "no tag names the release 2.0.0",
		"  crd: [pond]\n":                                `unknown field "crd"`,
		"- name: pool\n":                                 "entry 2 (pool): it needs a name, title",
	} {
		folder, m := pondFolder(t, more)
		if err := generate(folder, m.localStore(), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
