//go:build pulumi

package pulumi

import (
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/metadata"

	"pulumi-k8s-ls/e2e/controlplane"
)

// stack is a Pulumi stack with a backend and a cluster of its own.
type stack struct {
	runtime
	server      *controlplane.Server
	environment []string
}

func newStack(t *testing.T, r runtime, server *controlplane.Server) stack {
	t.Helper()
	return stack{r, server, slices.Concat(r.environment, []string{
		"HOME=" + t.TempDir(), "TMPDIR=" + t.TempDir(), "PULUMI_HOME=" + t.TempDir(), "KUBECONFIG=" + server.Kubeconfig(t),
		"PULUMI_BACKEND_URL=file://" + t.TempDir(), "PULUMI_CONFIG_PASSPHRASE=replay",
		"PULUMI_SKIP_UPDATE_CHECK=true", "PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION=true",
	})}
}

// deployment is the state after a run of `pulumi up`.
type deployment struct {
	// errors is empty if the run succeeded.
	errors string
	// recorded has the object that the stack holds for each resource's name, and live the generation of each in the cluster.
	recorded map[string]types.UID
	live     map[types.UID]int64
}

// up deploys a program, or only the resource that is named.
func (s stack) up(t *testing.T, program string, only ...string) deployment {
	t.Helper()
	var errors strings.Builder
	command := exec.CommandContext(t.Context(), s.command[0], slices.Concat(s.command[1:], []string{program}, only)...)
	command.Env, command.Stderr = s.environment, &errors
	out, failure := command.Output()
	var state struct {
		Deployment struct {
			Resources []struct {
				URN     string
				Outputs struct{ Metadata struct{ UID types.UID } }
			}
		}
	}
	if err := json.Unmarshal(out, &state); err != nil {
		t.Fatalf("Pulumi gives no state (%v):\n%s\n%s", failure, out, &errors)
	}
	result := deployment{recorded: map[string]types.UID{}, live: s.liveObjects(t)}
	if failure != nil {
		result.errors = errors.String()
	}
	for _, resource := range state.Deployment.Resources {
		if uid := resource.Outputs.Metadata.UID; uid != "" {
			// A group's children have its name and their namespace in front.
			result.recorded[resource.URN[strings.LastIndexAny(resource.URN, ":/")+1:]] = uid
		}
	}
	return result
}

func (s stack) liveObjects(t *testing.T) map[types.UID]int64 {
	t.Helper()
	finder, err := discovery.NewDiscoveryClientForConfig(s.server.Config())
	must(t, err)
	client, err := metadata.NewForConfig(s.server.Config())
	must(t, err)
	lists, err := finder.ServerPreferredResources()
	must(t, err)
	resources, err := discovery.GroupVersionResources(discovery.FilteredBy(discovery.SupportsAllVerbs{Verbs: []string{"list", "create"}}, lists))
	must(t, err)
	live := map[types.UID]int64{}
	for resource := range resources {
		list, err := client.Resource(resource).List(t.Context(), metav1.ListOptions{})
		must(t, err)
		for _, object := range list.Items {
			live[object.UID] = object.Generation
		}
	}
	return live
}

// fate says what the second deployment did to a resource's object. testdata/README.md explains the words.
func fate(name string, before, after deployment) string {
	old, existed := before.recorded[name]
	current := after.recorded[name]
	generation, alive := after.live[current]
	_, oldLives := after.live[old]
	switch {
	case !alive:
		return "deleted"
	case !existed:
		return "created"
	case current != old && oldLives:
		return "duplicated"
	case current != old:
		return "replaced"
	case generation != before.live[old]:
		return "changed"
	}
	return "kept"
}
