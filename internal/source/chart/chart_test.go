package chart

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

type values = map[string]any

func mustRead(t *testing.T, texts map[string]string) *Chart {
	t.Helper()
	all := files{"Chart.yaml": []byte("name: shop")}
	for name, content := range texts {
		all[name] = []byte(content)
	}
	chart, err := all.read()
	if err != nil {
		t.Fatal(err)
	}
	return chart
}

func TestHowTemplatesTakeAnObject(t *testing.T) {
	chart := mustRead(t, map[string]string{
		"templates/a.yaml": `{{ range $k, $v := index .Values "api-server" "env" }}{{ end }}
			{{- with .Values.worker }}{{- range $k, $v := .env -}}{{ end }}{{ end }}
			{{ if eq .Values.mode "env" }}{{ end }}{{ include "a" (dict "a" .Values.config "index" 1) }}`,
		"charts/common/Chart.yaml":       "{name: common, type: library}",
		"charts/common/templates/_a.tpl": `{{ range .Values.labels }}{{ end }}`,
		"charts/db/Chart.yaml":           "name: db",
		"charts/db/templates/a.yaml":     `{{ range .Values.global.env }}{{ end }}{{ range .Values.users }}{{ end }}`,
	})
	for path, want := range map[string]Use{
		"api-server.env": Each, "worker.env": Each, "worker.limits": Whole, "labels": Each, "global.env": Each,
		"db.users": Each, "users": ByName, "mode.env": ByName, "config": Whole,
	} {
		if got := chart.UseOf(strings.Split(path, ".")); got != want {
			t.Errorf("%s: got %v, want %v", path, got, want)
		}
	}
}

func TestAnObjectMayBeGoneThroughOutOfPlainSight(t *testing.T) {
	for name, c := range map[string]struct {
		files map[string]string
		want  Use
	}{
		"in a file for tpl":  {map[string]string{"files/env.conf": `{{ range .Values.env }}{{ end }}`}, Each},
		"in the manual":      {map[string]string{"README.md": `{{ range .Values.env }}{{ end }}`}, ByName},
		"under another name": {map[string]string{"templates/a.yaml": `{{ $all := .Values }}{{ range $all.env }}{{ end }}`}, Each},
		"by an absent library": {map[string]string{
			"Chart.yaml": "{name: shop, dependencies: [{name: common}]}", "templates/a.yaml": `{{ include "acme.common.env" . }}`,
		}, Each},
		"beside an absent application": {map[string]string{
			"Chart.yaml": "{name: shop, dependencies: [{name: db}]}", "templates/a.yaml": `{{ define "shop.db.host" }}{{ end }}{{ include "shop.db.host" . }}`,
		}, ByName},
	} {
		if got := mustRead(t, c.files).UseOf([]string{"env"}); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestAFileOfValuesInAChartDoesNotMentionItsOwnKeys(t *testing.T) {
	chart := mustRead(t, map[string]string{"values-prod.yaml": "replicsa: 2\nhost: '{{ .Values.domain }}'"})
	if chart.MayRead(nil, "replicsa") || !chart.MayRead(nil, "domain") {
		t.Errorf("got the words %v", chart.words)
	}
}

func TestTheCRDsOfADependencyThatMayBeOffAreInDoubt(t *testing.T) {
	const crd = "{kind: CustomResourceDefinition, spec: {group: a.b, version: v1, names: {kind: A}}}"
	for dependency, isInDoubt := range map[string]bool{"{name: db}": false, "{name: db, condition: db.enabled}": true} {
		chart := mustRead(t, map[string]string{
			"Chart.yaml":           "{name: old, name: shop, version: 1.0, dependencies: [" + dependency + "]}",
			"charts/db/Chart.yaml": "name: db", "charts/db/crds/a.yaml": crd,
		})
		if chart.Name != "shop" || len(chart.CRDs) != 1 || chart.CRDs[0].Partial != isInDoubt {
			t.Errorf("%s: %s has %+v", dependency, chart.Name, chart.CRDs)
		}
	}
}

func TestLinksInAChartAreFollowedOnce(t *testing.T) {
	root := t.TempDir()
	err := os.CopyFS(root, fstest.MapFS{
		"shop/Chart.yaml": {Data: []byte("name: shop")},
		"shop/charts/db":  {Data: []byte("../../db"), Mode: fs.ModeSymlink},
		"db/Chart.yaml":   {Data: []byte("name: db")},
		"db/values.yaml":  {Data: []byte("size: 1")},
		"db/charts/shop":  {Data: []byte("../../shop"), Mode: fs.ModeSymlink},
	})
	if err != nil {
		t.Skip("links cannot be made here:", err)
	}
	chart, err := Read(filepath.Join(root, "shop"))
	if err != nil {
		t.Fatal(err)
	}
	if db := chart.Values.Field("db"); db.Field("size") == nil || db.Field("shop") != nil {
		t.Errorf("got %+v", db)
	}
}

func TestACommentThatDocumentsAValueMentionsNoDottedKey(t *testing.T) {
	chart := mustRead(t, map[string]string{"values.yaml": "## @param service.type Its type\n# log.level: debug\n"})
	if chart.MayRead(nil, "service.type") || !chart.MayRead(nil, "log.level") {
		t.Errorf("got the words %v", chart.words)
	}
}

func TestWhatASchemaRefuses(t *testing.T) {
	const needsSize = `{"required": ["size"]}`
	for name, c := range map[string]struct {
		files map[string]string
		given values
		want  int
	}{
		"a form that is defined elsewhere": {
			files: map[string]string{"values.schema.json": `{"properties": {"a": {"oneOf": [{"type": "string"}, {"$ref": "https://example.com/a"}]}}}`},
			given: values{"a": "small"},
		},
		"keys that are defined elsewhere": {
			files: map[string]string{"values.schema.json": `{"$ref": "https://example.com/a#/b", "unevaluatedProperties": false}`},
			given: values{"a": 1},
		},
		"what an older draft ignores beside a reference": {
			files: map[string]string{"values.schema.json": `{"$schema": "http://json-schema.org/draft-07/schema#",
				"properties": {"a": {"$ref": "https://example.com/a", "additionalProperties": false}}}`},
			given: values{"a": values{"b": 1}},
		},
		"a dependency's default that its parent removes": {
			files: map[string]string{
				"values.yaml": "db: {user: null}", "values.schema.json": `{"properties": {"db": {"properties": {"user": {"type": "integer"}}}}}`,
				"charts/db/Chart.yaml": "name: db", "charts/db/values.yaml": "user: 1001",
			},
		},
		"the defaults of a dependency's own": {
			files: map[string]string{
				"values.schema.json":    `{"properties": {"mid": {"required": ["db"]}}}`,
				"charts/mid/Chart.yaml": "name: mid", "charts/mid/charts/db/Chart.yaml": "name: db",
			},
		},
		"two forms that are both in sight": {
			files: map[string]string{"values.schema.json": `{"properties": {"a": {"oneOf": [{"type": "string"}, {}]}}}`},
			given: values{"a": "small"}, want: 1,
		},
		"a tag at the top, for a dependency's own": {
			files: map[string]string{
				"charts/mid/Chart.yaml":                   "{name: mid, dependencies: [{name: db, tags: [db]}]}",
				"charts/mid/charts/db/Chart.yaml":         "name: db",
				"charts/mid/charts/db/values.schema.json": needsSize,
			},
			given: values{"tags": values{"db": false}},
		},
		"two versions of one dependency": {
			files: map[string]string{
				"Chart.yaml":                     "{name: shop, dependencies: [{name: db, alias: old, version: ^1}, {name: db, alias: new, version: ^2}]}",
				"charts/db-1/Chart.yaml":         "{name: db, version: 1.0.0}",
				"charts/db-2/Chart.yaml":         "{name: db, version: 2.0.0}",
				"charts/db-2/values.schema.json": needsSize,
			},
			want: 1,
		},
	} {
		if got := mustRead(t, c.files).Violations(c.given, func([]string) bool { return true }); len(got) != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestAValueMayHaveTheNameOfAKeyword(t *testing.T) {
	if isUnderCondition("#/properties/dependencies/properties/then") || !isUnderCondition("#/properties/a/then/properties/b") {
		t.Error("a value's name and a condition are mixed up")
	}
}

func TestPackedDependenciesShareOneLimit(t *testing.T) {
	packed := func(name string) string {
		var archive bytes.Buffer
		zipped, _ := gzip.NewWriterLevel(&archive, gzip.BestSpeed)
		entries := tar.NewWriter(zipped)
		content := fstest.MapFS{
			name + "/Chart.yaml":  {Data: []byte("name: " + name)},
			name + "/values.yaml": {Data: []byte("size: 1")},
			name + "/ballast.bin": {Data: make([]byte, MaxSize*2/3)},
		}
		if err := errors.Join(entries.AddFS(content), entries.Close(), zipped.Close()); err != nil {
			t.Fatal(err)
		}
		return archive.String()
	}
	values := mustRead(t, map[string]string{"charts/first.tgz": packed("first"), "charts/second.tgz": packed("second")}).Values
	if values.Field("first").Field("size") == nil || values.Fields["second"] != nil {
		t.Errorf("got the values %v", values.FieldNames())
	}
}
