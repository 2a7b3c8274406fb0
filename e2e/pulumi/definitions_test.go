//go:build pulumi

package pulumi

import (
	"os"
	"path/filepath"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/yaml"

	"pulumi-k8s-ls/e2e/controlplane"
)

// installDefinitions gives the cluster the CRDs in a case's files of one extension, which the product does not read.
func installDefinitions(t *testing.T, server *controlplane.Server, folder, extension string) {
	t.Helper()
	client, err := dynamic.NewForConfig(server.Config())
	must(t, err)
	definitions := client.Resource(schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"})
	paths, _ := filepath.Glob(filepath.Join(folder, "*"+extension))
	for _, path := range paths {
		content, err := os.ReadFile(path)
		must(t, err)
		var definition unstructured.Unstructured
		must(t, yaml.Unmarshal(content, &definition.Object))
		_, err = definitions.Apply(t.Context(), definition.GetName(), &definition, metav1.ApplyOptions{FieldManager: "operator"})
		must(t, err)
	}
}
