package pull

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/source/crdfile"
)

const widgets = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec: {group: example.com, names: {kind: Widget}, versions: [{name: v1, served: true}]}`

func TestTheFilesOfAReleaseBecomeOneThatHasAllItsCRDs(t *testing.T) {
	server := httptest.NewServer(http.FileServerFS(fstest.MapFS{
		"maker/widgets.yaml": {Data: []byte(widgets)},
		"maker/gadgets.yaml": {Data: []byte(strings.ReplaceAll(widgets, "Widget", "Gadget"))},
	}))
	defer server.Close()
	client := &Client{GitHub: server.URL + "/"}
	// The blobs are what git hash-object gives.
	files := []index.CRDFile{{Path: "maker/widgets.yaml", Blob: "225a6f00c2281aca8cf3237f68ea0bb783b92999"}, {Path: "maker/gadgets.yaml", Blob: "30dc4c26de15cedef164a401eeafb9cdd977369d"}}

	content, err := client.fromGitHub(t.Context(), files)
	if err != nil {
		t.Fatal(err)
	}
	definitions, err := crdfile.Read(content)
	if err != nil || len(definitions) != 2 || definitions[0].Kind != "Widget" || definitions[1].Kind != "Gadget" {
		t.Errorf("got %+v, %v", definitions, err)
	}

	files[1].Blob = files[0].Blob
	if _, err := client.fromGitHub(t.Context(), files); err == nil || !strings.Contains(err.Error(), "maker/gadgets.yaml is not the file") {
		t.Errorf("a file with other content gave %v", err)
	}
}
