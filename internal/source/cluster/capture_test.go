package cluster

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/version"

	"pulumi-k8s-ls/index"
)

// The rest of the package is tested against a real API server, in e2e/apiserver.
func TestReleaseOf(t *testing.T) {
	for name, c := range map[string]struct {
		info version.Info
		want index.Release
	}{
		"a vendor's suffix":  {version.Info{Major: "1", Minor: "31+", GitVersion: "v1.31.4-eks-2d5f260"}, 31},
		"build metadata":     {version.Info{GitVersion: "v1.30.6+k3s1"}, 30},
		"emulation":          {version.Info{EmulationMajor: "1", EmulationMinor: "32", GitVersion: "v1.34.3"}, 32},
		"an unstamped build": {version.Info{Major: "1", Minor: "29+", GitVersion: "v0.0.0-master"}, 29},
		"not Kubernetes":     {version.Info{GitVersion: "7.2"}, 0},
	} {
		if got, err := releaseOf(&c.info); got != c.want || (err != nil) != (c.want == 0) {
			t.Errorf("%s: got %v, %v; want %v", name, got, err, c.want)
		}
	}
}

// A real server cannot be made to fail at one path.
func TestAFailureMidwayGivesNoSnapshot(t *testing.T) {
	const crds = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
	answers := map[string]string{
		"/version":             `{"gitVersion": "v1.34.0"}`,
		"/api":                 `{"versions": ["v1"]}`,
		"/apis":                `{"groups": [{"name": "example.com", "versions": [{"groupVersion": "example.com/v1", "version": "v1"}]}]}`,
		"/api/v1":              `{"groupVersion": "v1", "resources": [{"name": "configmaps", "kind": "ConfigMap"}]}`,
		"/apis/example.com/v1": `{"groupVersion": "example.com/v1", "resources": [{"name": "lamps", "kind": "Lamp"}]}`,
	}
	for want, failures := range map[string]map[string]int{
		"listing the kinds of v1": {"/api/v1": 500},
		"every cluster has":       {"/api": 404},
		"its own reason":          {crds: 500},
		"refused the credentials": {crds: 403, "/openapi/v3/apis/example.com/v1": 401},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			answer := answers[r.URL.Path]
			if status := failures[r.URL.Path]; status != 0 {
				w.WriteHeader(status)
				answer = fmt.Sprintf(`{"apiVersion": "v1", "kind": "Status", "status": "Failure", "code": %d, "message": "its own reason"}`, status)
			}
			fmt.Fprint(w, answer)
		}))
		kubeconfig := filepath.Join(t.TempDir(), "config")
		content := fmt.Sprintf("current-context: a\ncontexts: [{name: a, context: {cluster: a}}]\nclusters: [{name: a, cluster: {server: %q}}]", server.URL)
		if err := os.WriteFile(kubeconfig, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Capture(t.Context(), Connection{Kubeconfig: kubeconfig}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
		server.Close()
	}
}
