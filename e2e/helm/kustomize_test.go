//go:build helm

package helm

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/source/kustomization"
)

// Each object has a kind of its own, which the core group lacks: so the findings say which objects we found.
const kustomizations = `
-- overlay/kustomization.yaml --
resources: [../base, own.yaml, ../json/list.json]
bases: [../old]
components: [../component]
namePrefix: prod-
patches: [{path: patch.yaml}]
-- overlay/own.yaml --
---
{apiVersion: v1, kind: MarkOwn, metadata: {name: a}}
---
# nothing
---
{apiVersion: v1, kind: MarkSecond, metadata: {name: a}}
-- overlay/patch.yaml --
{apiVersion: v1, kind: MarkBase, metadata: {name: a, labels: {a: b}}}
-- overlay/unlisted.yaml --
{apiVersion: v1, kind: MarkUnlisted, metadata: {name: a}}
-- base/kustomization.yml --
resources: [./deep/../base.yaml, deep]
-- base/base.yaml --
{apiVersion: v1, kind: MarkBase, metadata: {name: a}}
-- base/deep/Kustomization --
resources: [no-extension]
-- base/deep/no-extension --
{apiVersion: v1, kind: MarkDeep, metadata: {name: a}}
-- old/kustomization.yaml --
Resources: [old.yaml]
-- old/old.yaml --
{apiVersion: v1, kind: MarkLocal, metadata: {name: a, annotations: {config.kubernetes.io/local-config: "true"}}}
---
{apiVersion: v1, kind: MarkOld, metadata: {name: a}}
-- json/list.json --
{"apiVersion": "v1", "kind": "List", "items": [{"apiVersion": "v1", "kind": "MarkListed", "metadata": {"name": "a"}}]}
-- component/kustomization.yaml --
{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, resources: [part.yaml]}
-- component/part.yaml --
{apiVersion: v1, kind: MarkComponent, metadata: {name: a}}
-- other/kustomization.yaml --
resources: [../base/deep, other.yaml]
-- other/other.yaml --
{apiVersion: v1, kind: MarkOther, metadata: {name: a}}
`

func TestWeFindTheObjectsThatKustomizeBuilds(t *testing.T) {
	p, mark := newProject(t, kustomizations), regexp.MustCompile(`Mark\w+`)
	for _, folder := range []string{"overlay", "base", "other"} {
		p.program(`new k8s.kustomize.v2.Directory("a", { directory: "` + folder + `" });`)
		built := mark.FindAllString(p.tool("kustomize", "build", "--load-restrictor", "LoadRestrictionsNone", folder), -1)
		var found []string
		for _, finding := range p.check().Findings {
			found = append(found, mark.FindString(finding.Message))
		}
		slices.Sort(built)
		slices.Sort(found)
		if found = slices.Compact(found); len(built) == 0 || !slices.Equal(built, found) {
			t.Errorf("%s: kustomize builds %v, and we find %v", folder, built, found)
		}
	}
}

func TestKustomizeHasTheKeysThatWeKnowAndRefusesAnother(t *testing.T) {
	var keys strings.Builder
	for _, key := range kustomization.Form.FieldNames() {
		keys.WriteString(key + ": null\n")
	}
	known := strings.Replace(keys.String(), "resources: null", "Resources: [a.yaml]", 1)
	p := newProject(t, "-- a/a.yaml --\n{apiVersion: v1, kind: Namespace, metadata: {name: a}}\n-- a/kustomization.yaml --\n"+known+
		"-- b/kustomization.yaml --\nresource: [../a]\n")
	p.tool("kustomize", "build", "a")
	p.program(`new k8s.kustomize.v2.Directory("a", { directory: "a" });`)
	p.expect(0, "")

	refusal, _ := p.run(filepath.Join(p.helmsFolder, "kustomize"), "build", "b")
	p.has(refusal, `unknown field "resource"`)
	p.program(`new k8s.kustomize.v2.Directory("b", { directory: "b" });`)
	p.expect(0, "1:unknown-field")
}

// mistyped gives a value for each place in a form that has a type, with a value of another type there.
func mistyped(form *index.Schema) (values []any) {
	switch form.Type {
	case index.Any:
		return nil
	case index.String:
		return []any{1.5}
	}
	values = []any{"text"}
	if form.Items != nil {
		for _, item := range mistyped(form.Items) {
			values = append(values, []any{item})
		}
	}
	if form.Values != nil {
		values = append(values, map[string]any{"key": 1.5})
	}
	for _, name := range form.FieldNames() {
		for _, inner := range mistyped(form.Fields[name]) {
			values = append(values, map[string]any{name: inner})
		}
	}
	return values
}

func TestKustomizeRefusesTheTypesThatWeDo(t *testing.T) {
	var archive, program strings.Builder
	all := mistyped(kustomization.Form)[1:] // the first is no object at all
	for i, value := range all {
		written, err := json.Marshal(value)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&archive, "-- k%d/kustomization.yaml --\n%s\n", i, written)
		fmt.Fprintf(&program, "new k8s.kustomize.v2.Directory('k', { directory: 'k%d' });\n", i)
	}
	p := newProject(t, archive.String())
	for i := range all {
		refusal, _ := p.run(filepath.Join(p.helmsFolder, "kustomize"), "build", fmt.Sprint("k", i))
		p.has(refusal, "cannot unmarshal")
	}
	p.program(program.String())
	if found := p.check().Findings; len(found) != len(all) {
		t.Errorf("kustomize refuses %d kustomizations, and we find %v", len(all), found)
	}
}
