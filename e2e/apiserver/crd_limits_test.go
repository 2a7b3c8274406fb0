//go:build apiserver

package apiserver

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"testing"
)

type limitedKind struct {
	Schema, Subresources object
	Accepted, Refused    []object
}

func (k limitedKind) crd(group string) object {
	return object{
		"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": object{"name": "things." + group},
		"spec": object{
			"group": group, "scope": "Cluster", "names": object{"kind": "Thing", "plural": "things"},
			"versions": []any{object{
				"name": "v1", "served": true, "storage": true, "subresources": k.Subresources,
				"schema": object{"openAPIV3Schema": with(k.Schema, location{"type"}, "object")},
			}},
		},
	}
}

func TestCRDLimits(t *testing.T) {
	s, p := startServer(t), newProject(t)
	var crds []object
	manifests, isRefused := map[string]object{}, map[string]bool{}
	for i, kind := range readDocuments[[]limitedKind](t, "testdata/crd_limits.yaml")[0] {
		group := fmt.Sprintf("g%d.example.com", i)
		crds = append(crds, kind.crd(group))
		p.write(t, group+".json", string(must(json.Marshal(kind.crd(group)))(t)))
		for j, body := range slices.Concat(kind.Accepted, kind.Refused) {
			manifest := object{"apiVersion": group + "/v1", "kind": "Thing", "metadata": object{"name": "thing"}}
			maps.Copy(manifest, body)
			file := fmt.Sprintf("thing_%d_%d.py", i, j)
			program, _ := python.program(manifest)
			p.write(t, file, program)
			manifests[file], isRefused[file] = manifest, j >= len(kind.Accepted)
		}
	}
	s.installCRDs(t, crds)
	collections, findings := s.collections(t), p.check(t, len(manifests), "--kube-version", release)
	for file, manifest := range manifests {
		refusal := must(s.dryRun(collections[pairOf(manifest)], manifest))(t)
		hasError := slices.ContainsFunc(findings[file], func(f finding) bool { return f.Severity == "error" })
		if (refusal != nil) != isRefused[file] || hasError != isRefused[file] {
			t.Errorf("%v: the server says %v, and we find %v", manifest, refusal, findings[file])
		}
	}
}
