package cluster

import (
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
