//go:build apiserver

package apiserver

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pulumi-k8s-ls/e2e/controlplane"
	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/source/snapshot"
)

// shelves is more CRDs than the product asks for at a time.
const shelves = 30

func shelfCRD(plural, kind string) object {
	return object{
		"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
		"metadata": object{"name": plural + ".shelves.example.com"},
		"spec": object{
			"group": "shelves.example.com", "scope": "Cluster", "names": object{"kind": kind, "plural": plural},
			"versions": []any{object{"name": "v1", "served": true, "storage": true, "schema": object{
				"openAPIV3Schema": object{"type": "object", "properties": object{"height": object{"type": "integer"}}},
			}}},
		},
	}
}

func (p project) snapshotBytes(t *testing.T) []byte {
	t.Helper()
	return must(os.ReadFile(filepath.Join(p.folder, snapshot.FileName)))(t)
}

func (p project) snapshot(t *testing.T) *snapshot.File {
	t.Helper()
	return must(snapshot.Decode(p.snapshotBytes(t)))(t)
}

func definition(file *snapshot.File, apiVersion, kind string) index.Definition {
	for _, d := range file.Kinds {
		if d.APIVersion == apiVersion && d.Kind == kind {
			return d
		}
	}
	return index.Definition{}
}

func requireText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

// requireFinding checks one manifest. It wants "SEVERITY RULE", or "" for no finding.
func (p project) requireFinding(t *testing.T, want, apiVersion, kind string, spec object, flags ...string) (message string) {
	t.Helper()
	text, _ := python.program(object{"apiVersion": apiVersion, "kind": kind, "metadata": object{"name": "sample"}, "spec": spec})
	p.write(t, "__main__.py", text)
	var got []string
	for _, f := range p.check(t, 1, flags...)["__main__.py"] {
		got, message = append(got, f.Severity+" "+f.Rule), f.Message
	}
	if strings.Join(got, ", ") != want {
		t.Errorf("%s %s %v: got %q (%s), want %q", apiVersion, kind, spec, got, message, want)
	}
	return message
}

// snapshotSuite is one cluster, and a project that holds the admin's snapshot of it.
type snapshotSuite struct {
	*server
	project
	config string
}

func TestSnapshot(t *testing.T) {
	s := snapshotSuite{server: startServer(t), project: newProject(t)}
	s.config = s.Kubeconfig(t)
	crds := readDocuments[object](t, crdFile)
	for i := range shelves {
		crds = append(crds, shelfCRD(fmt.Sprintf("shelf%ds", i), fmt.Sprint("Shelf", i)))
	}
	s.installCRDs(t, crds)
	// Its kind is taken, so the server stores this one and never serves it.
	rival := shelfCRD("takens", "Shelf0")
	s.create(t, crdCollection, with(rival, location{"spec", "scope"}, "Namespaced"))

	result := s.mustRun(t, "snapshot", "--kubeconfig", s.config)
	requireText(t, result.stdout, "Saved", snapshot.FileName, "Kubernetes "+release)
	if result.stderr != "" {
		t.Errorf("a complete snapshot prints: %s", result.stderr)
	}
	t.Run("content", s.testContent)
	t.Run("stable", s.testStable)
	t.Run("place", s.testPlace)
	t.Run("no right to list CRDs", s.testGuest)
	t.Run("no right to OpenAPI either", s.testDiscoveryOnly)
	t.Run("aggregated API down", s.testAggregatedDown)
	t.Run("bad input", s.testBadInput)
	s.Stop()
	t.Run("unreachable", s.testUnreachable)
	t.Run("offline", s.testOffline)
}

func (s snapshotSuite) testContent(t *testing.T) {
	file := s.snapshot(t)
	greenhouse, deployment := definition(file, "garden.example.com/v1", "Greenhouse"), definition(file, "apps/v1", "Deployment")
	old, spec := definition(file, "garden.example.com/v1beta1", "Greenhouse"), greenhouse.Schema.Field("spec")
	if spec == nil {
		t.Fatal("Greenhouse has no spec")
	}
	for claim, holds := range map[string]bool{
		"the release":              file.Release.String() == release,
		"nothing missing":          file.Missing == nil && file.Unseen == nil,
		"a built-in kind, by name": deployment.Scope == index.Namespaced && deployment.Scalable && deployment.Schema == nil,
		"no subresource":           definition(file, "apps/v1", "Scale").Kind == "",
		"scope and scale":          greenhouse.Scalable && definition(file, "garden.example.com/v1", "SeedBank").Scope == index.ClusterScoped,
		"descriptions":             spec.Field("climate").Description == "What it is like inside.",
		"a large integer enum":     slices.Contains(spec.Field("lumens").Enum, "3000000"),
		"a deprecated version":     old.Deprecated && old.Warning == "Use garden.example.com/v1.",
		"an unserved version":      definition(file, "garden.example.com/v1alpha1", "Greenhouse").Unserved,
		"only established CRDs":    definition(file, "shelves.example.com/v1", "Shelf0").Scope == index.ClusterScoped,
	} {
		if !holds {
			t.Errorf("want %s", claim)
		}
	}
	for i := range shelves {
		if definition(file, "shelves.example.com/v1", fmt.Sprint("Shelf", i)).Schema == nil {
			t.Errorf("Shelf%d has no schema", i)
		}
	}
	for pair := range s.collections(t) {
		if !file.Cluster().Serves(pair) {
			t.Errorf("the snapshot lacks %s", pair)
		}
	}
	s.requireAnonymous(t, s.snapshotBytes(t))
}

func (s snapshotSuite) requireAnonymous(t *testing.T, data []byte) {
	t.Helper()
	host, port, _ := net.SplitHostPort(strings.TrimPrefix(s.URL, "https://"))
	for _, private := range []string{
		host, ":" + port, s.Tokens["admin"], s.Tokens["guest"], "loopback", "guest", s.config,
		"CERTIFICATE", base64.StdEncoding.EncodeToString(s.Certificate), time.Now().UTC().Format(time.DateOnly),
	} {
		if bytes.Contains(data, []byte(private)) {
			t.Errorf("the snapshot holds %q", private)
		}
	}
}

func (s snapshotSuite) testStable(t *testing.T) {
	other := newProject(t)
	other.environment = append(other.environment, "KUBECONFIG="+s.config)
	other.mustRun(t, "snapshot")
	if !bytes.Equal(other.snapshotBytes(t), s.snapshotBytes(t)) {
		t.Error("a second snapshot of the same cluster differs")
	}
	requireText(t, other.mustRun(t, "snapshot").stdout, "Unchanged")
}

func (s snapshotSuite) testPlace(t *testing.T) {
	root := newProject(t)
	below := project{filepath.Join(root.folder, "components"), root.environment}
	if err := os.Mkdir(below.folder, 0o700); err != nil {
		t.Fatal(err)
	}
	root.write(t, snapshot.FileName, "<<<<<<< a merge conflict")
	below.mustRun(t, "snapshot", "--kubeconfig", s.config)
	below.mustRun(t, "snapshot", "--kubeconfig", s.config, "--output", "staging.json")
	named := must(os.ReadFile(filepath.Join(below.folder, "staging.json")))(t)
	if want := s.snapshotBytes(t); !bytes.Equal(root.snapshotBytes(t), want) || !bytes.Equal(named, want) {
		t.Error("want the snapshot in the project's root, and where --output says")
	}
}

func (s snapshotSuite) testGuest(t *testing.T) {
	p := newProject(t)
	const warning = "may not list CustomResourceDefinitions"
	requireText(t, p.mustRun(t, "snapshot", "--kubeconfig", s.config, "--context", "guest").stderr, warning)
	requireText(t, p.mustRun(t, "info").stdout, warning)
	s.requireAnonymous(t, p.snapshotBytes(t))

	// OpenAPI gives all that the CRDs do, but for the marks on versions.
	file := p.snapshot(t)
	for _, want := range s.snapshot(t).Kinds {
		want.Deprecated, want.Warning = false, ""
		if want.Unserved {
			continue
		}
		if got, want := kindText(t, definition(file, want.APIVersion, want.Kind)), kindText(t, want); got != want {
			t.Errorf("got:\n%s\nwant:\n%s", got, want)
		}
	}
	p.requireFinding(t, "error invalid-value", "garden.example.com/v1", "Greenhouse", object{"climate": "Polar"})
}

// implied is what OpenAPI spells out for an embedded resource, and a CRD leaves unsaid.
var implied = regexp.MustCompile(`"required":\[("kind"|"apiVersion"|,)+\],`)

func kindText(t *testing.T, kind index.Definition) string {
	t.Helper()
	return implied.ReplaceAllString(string(must((&snapshot.File{Kinds: []index.Definition{kind}}).Encode())(t)), "")
}

func (s snapshotSuite) testDiscoveryOnly(t *testing.T) {
	role := object{"metadata": object{"name": "system:discovery"}, "rules": []any{
		object{"verbs": []any{"get"}, "nonResourceURLs": []any{"/api", "/api/*", "/apis", "/apis/*"}},
	}}
	if err := s.call(http.MethodPut, "/apis/rbac.authorization.k8s.io/v1/clusterroles/system:discovery", role, nil); err != nil {
		t.Fatal(err)
	}
	p := newProject(t)
	p.awaitWarning(t, "OpenAPI v3 could not be read for garden.example.com/v1,", "--kubeconfig", s.config, "--context", "guest")
	if kind := definition(p.snapshot(t), "garden.example.com/v1", "Greenhouse"); kind.Scope != index.Namespaced || kind.Schema != nil {
		t.Errorf("got %+v, want the name and scope alone", kind)
	}
	p.requireFinding(t, "", "garden.example.com/v1", "Greenhouse", object{"climate": "Polar"})
}

// awaitWarning takes snapshots until a change to the cluster shows in one.
func (p project) awaitWarning(t *testing.T, warning string, flags ...string) {
	t.Helper()
	controlplane.Eventually(t, func() error {
		if result := p.mustRun(t, append([]string{"snapshot"}, flags...)...); !strings.Contains(result.stderr, warning) {
			return fmt.Errorf("want the warning %q in %+v", warning, result)
		}
		return nil
	})
}

func (s snapshotSuite) testAggregatedDown(t *testing.T) {
	const services, name, apiVersion = "/apis/apiregistration.k8s.io/v1/apiservices", "v1.reports.example.com", "reports.example.com/v1"
	// The Service does not exist, so the server has no address to try.
	s.create(t, services, object{"metadata": object{"name": name}, "spec": object{
		"group": "reports.example.com", "version": "v1", "groupPriorityMinimum": 100, "versionPriority": 10,
		"service": object{"namespace": "default", "name": "absent"},
	}})
	defer func() {
		if err := s.call(http.MethodDelete, services+"/"+name, nil, nil); err != nil {
			t.Error(err)
		}
	}()
	p := newProject(t)
	p.awaitWarning(t, apiVersion+" did not answer", "--kubeconfig", s.config)
	file := p.snapshot(t)
	if !slices.Equal(file.Unseen, []string{apiVersion}) || !reflect.DeepEqual(file.Kinds, s.snapshot(t).Kinds) {
		t.Errorf("got %d kinds and the unseen %q; want every kind, and %s unseen", len(file.Kinds), file.Unseen, apiVersion)
	}
	s.requireAnonymous(t, p.snapshotBytes(t))
	requireText(t, p.mustRun(t, "info").stdout, apiVersion+" did not answer")
	p.requireFinding(t, "", apiVersion, "Report", object{})
}

// requireFailure holds that a failed snapshot is a quick error of one line, and changes nothing.
func (s snapshotSuite) requireFailure(t *testing.T, want string, flags ...string) {
	t.Helper()
	list := func() []string { return must(filepath.Glob(filepath.Join(s.folder, "*")))(t) }
	before, files, start := s.snapshotBytes(t), list(), time.Now()
	result := s.run(t, append([]string{"snapshot"}, flags...)...)
	if took := time.Since(start); result.exit != 2 || strings.Count(result.stderr, "\n") != 1 || took > 8*time.Second {
		t.Errorf("%q: got %+v after %v, want exit 2 and one line, quickly", flags, result, took)
	}
	requireText(t, result.stderr, want)
	if !bytes.Equal(s.snapshotBytes(t), before) || !slices.Equal(list(), files) {
		t.Errorf("%q changed the project", flags)
	}
}

func (s snapshotSuite) testBadInput(t *testing.T) {
	expired := controlplane.Access{URL: s.URL, Certificate: s.Certificate, Tokens: map[string]string{"admin": "expired"}}
	s.requireFailure(t, "refused the credentials", "--kubeconfig", expired.Kubeconfig(t))
	s.requireFailure(t, "production", "--kubeconfig", s.config, "--context", "production")
	s.requireFailure(t, "absent.yaml", "--kubeconfig", "absent.yaml")
	s.requireFailure(t, "no cluster is chosen", "--kubeconfig", writeFile(t, filepath.Join(t.TempDir(), "empty"), nil))
	s.requireFailure(t, "--timeout", "--kubeconfig", s.config, "--timeout", "0s")
	s.requireFailure(t, "cannot write", "--kubeconfig", s.config, "--output", "absent/snapshot.json")
}

func (s snapshotSuite) testUnreachable(t *testing.T) {
	s.requireFailure(t, "cannot read the cluster at "+s.URL, "--kubeconfig", s.config)

	listener := must(net.Listen("tcp", "127.0.0.1:0"))(t)
	defer func() { _ = listener.Close() }()
	silent := controlplane.Access{URL: "https://" + listener.Addr().String(), Certificate: s.Certificate, Tokens: s.Tokens}
	s.requireFailure(t, "cannot read the cluster at "+silent.URL, "--kubeconfig", silent.Kubeconfig(t), "--timeout", "1s")
}

func (s snapshotSuite) testOffline(t *testing.T) {
	requireText(t, s.mustRun(t, "info").stdout, snapshot.FileName, release)
	const garden = "garden.example.com/"
	s.requireFinding(t, "", garden+"v1", "Greenhouse", object{"climate": "Arid"})
	s.requireFinding(t, "error unknown-field", garden+"v1", "Greenhouse", object{"climate": "Arid", "heatted": true})
	s.requireFinding(t, "error missing-field", garden+"v1", "Greenhouse", object{"heated": true})
	s.requireFinding(t, "warning deprecated-api", garden+"v1beta1", "Greenhouse", object{})
	s.requireFinding(t, "error removed-api", garden+"v1alpha1", "Greenhouse", object{})
	s.requireFinding(t, "warning unavailable-api", "cert-manager.io/v1", "ClusterIssuer", object{})
	s.requireFinding(t, "warning unavailable-api", "resource.k8s.io/v1beta2", "DeviceClass", object{})

	target := func(flags ...string) string {
		return s.requireFinding(t, "error removed-api", "policy/v1beta1", "PodDisruptionBudget", object{}, flags...)
	}
	requireText(t, target(), "target: "+release)
	s.write(t, ".pulumi-k8s-ls.yaml", "kubeVersion: \"1.30\"\n")
	requireText(t, target(), "target: 1.30")
	requireText(t, target("--kube-version", "1.28"), "target: 1.28")
}
