//go:build helm

package helm

import (
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

const served = `
-- source/cache/Chart.yaml --
{apiVersion: v2, name: cache, version: 1.0.0}
-- source/cache/values.yaml --
replicaCount: 1
-- source/cache/crds/shard.yaml --
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: shards.cache.example.com}
spec:
  group: cache.example.com
  names: {kind: Shard, plural: shards}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-validations: [{rule: self.min <= self.max}]
              properties: {min: {type: integer}, max: {type: integer}}
-- .gitignore --
/source
/served
-- served/release.yaml --
apiVersion: policy/v1beta1
kind: PodDisruptionBudget
metadata: {name: a}
-- served/page.yaml --
<!DOCTYPE html><title>Sign in</title>
`

const password = "only-for-this-test"

// serve is a repository of the chart at three versions. Below /private it wants a login.
// Below /signed it wants a query, and calls an archive's compression an encoding, as some blob stores do.
func (p *project) serve() (server *httptest.Server, requests *atomic.Int32) {
	for _, version := range []string{"1.0.0", "1.1.0", "2.0.0-rc.1"} {
		p.tool("helm", "package", "source/cache", "--version", version, "--destination", "served")
	}
	p.tool("helm", "repo", "index", "served")
	files, requests := http.FileServer(http.Dir(filepath.Join(p.folder, "served"))), &atomic.Int32{}
	server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		_, given, _ := r.BasicAuth()
		switch isPrivate := strings.HasPrefix(r.URL.Path, "/private"); {
		case isPrivate && given != password:
			w.WriteHeader(http.StatusUnauthorized)
		case strings.HasPrefix(r.URL.Path, "/signed") && r.URL.RawQuery == "sig=a":
			if strings.HasSuffix(r.URL.Path, ".tgz") {
				w.Header().Set("Content-Encoding", "gzip")
			}
			http.StripPrefix("/signed", files).ServeHTTP(w, r)
		case isPrivate:
			http.StripPrefix("/private", files).ServeHTTP(w, r)
		default:
			files.ServeHTTP(w, r)
		}
	}))
	p.t.Cleanup(server.Close)
	return server, requests
}

func (p *project) pull(server *httptest.Server, shouldSucceed bool, flags ...string) string {
	p.t.Helper()
	output, succeeded := p.run(p.product, append([]string{"pull", "--github-files", server.URL}, flags...)...)
	if succeeded != shouldSucceed {
		p.t.Fatalf("pull gave:\n%s", output)
	}
	return output
}

func release(chart, version, repository string) string {
	return fmt.Sprintf(`new k8s.helm.v3.Release("a", { chart: %q, version: %q, repositoryOpts: { repo: %q }, values: { replicaCuont: 2 } });`+"\n",
		chart, version, repository)
}

func TestWhatWasPulledIsCheckedOffline(t *testing.T) {
	p := newProject(t, served)
	server, requests := p.serve()
	p.program(release("cache", "1.0.0", server.URL) + release("cache", "^1", server.URL+"/") + release(server.URL+"/cache-1.1.0.tgz", "", "") +
		`new k8s.yaml.ConfigFile("b", { file: "` + server.URL + `/release.yaml" });
new k8s.apiextensions.CustomResource("c", { apiVersion: "cache.example.com/v1", kind: "Shard", spec: { min: 2, max: 1 } });`)
	p.expect(4, "")
	p.has(p.pull(server, true, "--dry-run"), "/cache ^1\n", "/release.yaml\n")
	if requests.Load() != 0 {
		t.Fatal("check or --dry-run used the network")
	}
	p.has(p.pull(server, true), "[1/4]", "cache 1.0.0: pulled", "4 of 4")
	p.has(p.pull(server, true), "cache 1.0.0: up to date", "release.yaml: up to date")
	server.Close()
	p.expect(0, "2:unknown-chart-value 3:unknown-chart-value 4:unknown-chart-value 5:removed-api 6:inconsistent-fields")
	p.has(p.pull(server, false, "--refresh"), "0 of 4")
	p.expect(0, "2:unknown-chart-value 3:unknown-chart-value 4:unknown-chart-value 5:removed-api 6:inconsistent-fields")
}

func TestEachMistakeInAPulledManifestCountsByItself(t *testing.T) {
	const budget, ingress = "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\n---\n", "apiVersion: extensions/v1beta1\nkind: Ingress\n---\n"
	p := newProject(t, served)
	server, _ := p.serve()
	call := `new k8s.yaml.ConfigFile("a", { file: "` + server.URL + `/release.yaml" });`
	p.program(call)
	p.pull(server, true)
	p.run(p.product, "check", "--write-baseline", "baseline.json")

	p.write("served/release.yaml", budget+budget+ingress+"apiVersion: v1\nkind: Service\nspec: {prots: []}\n")
	p.pull(server, true)
	p.expect(0, "2:removed-api 2:removed-api 2:unknown-field")
	output, _ := p.run(p.product, "check", "--baseline", "baseline.json")
	p.has(output, "2 errors", "1.22  extensions/v1beta1 Ingress", "accepts 1 finding")
	output, _ = p.run(p.product, "check", "--kube-version", "1.30,1.34")
	p.has(output, "3 errors", "in line 1 of this manifest (and 1 more like it)")

	p.program(call + " // pulumi-k8s-ls: ignore[removed-api]")
	p.expect(0, "2:unknown-field")
	p.program(call + " // pulumi-k8s-ls: ignore[removed-api, unknown-field]")
	p.expect(0, "")
}

func TestACommentThatAPulledCRDNeedsIsNotUnusedBeforeThePull(t *testing.T) {
	p := newProject(t, served)
	server, _ := p.serve()
	p.program(release("cache", "1.0.0", server.URL) + `// pulumi-k8s-ls: ignore[inconsistent-fields]
new k8s.apiextensions.CustomResource("c", { apiVersion: "cache.example.com/v1", kind: "Shard", spec: { min: 2, max: 1 } });
new k8s.core.v1.Namespace("d"); // pulumi-k8s-ls: ignore[inconsistent-fields]`)
	p.expect(1, "5:unused-ignore")
	p.pull(server, true)
	p.expect(0, "2:unknown-chart-value 5:unused-ignore")
}

func TestALoginInAURLIsNotShown(t *testing.T) {
	p := newProject(t, served)
	server, _ := p.serve()
	private := strings.Replace(server.URL, "://", "://user:"+password+"@", 1) + "/private"
	p.program(release("cache", "1.0.0", private) + `new k8s.yaml.ConfigFile("b", { file: "` + private + `/none.yaml" });`)
	unread, _ := p.run(p.product, "check", "--format", "json")
	for _, output := range []string{unread, p.pull(server, true, "--dry-run"), p.pull(server, false)} {
		if p.has(output, "://xxxxx@"); strings.Contains(output, password) {
			t.Errorf("the password is in:\n%s", output)
		}
	}
	p.expect(1, "2:unknown-chart-value")
}

func TestAChartIsPulledFromABlobStore(t *testing.T) {
	p := newProject(t, served)
	server, _ := p.serve()
	p.program(release("cache", "1.0.0", server.URL+"/signed?sig=a"))
	p.has(p.pull(server, true), "1 of 1")
	p.expect(0, "2:unknown-chart-value")
}

func TestADamagedCopyIsPulledAgain(t *testing.T) {
	p := newProject(t, served)
	server, _ := p.serve()
	p.program(release("cache", "1.0.0", server.URL))
	p.pull(server, true)
	copies, err := filepath.Glob(filepath.Join(p.home, ".cache/pulumi-k8s-ls/pulled/charts/*"))
	p.must(err)
	p.must(os.Truncate(copies[0], 20))
	p.expect(1, "")
	p.has(p.pull(server, true), "cache 1.0.0: pulled")
	p.expect(0, "2:unknown-chart-value")
}

func TestDevelTakesAPrerelease(t *testing.T) {
	p := newProject(t, served)
	server, _ := p.serve()
	p.must(os.Remove(filepath.Join(p.folder, "served/cache-1.1.0.tgz"))) // the newest otherwise
	p.program(strings.Replace(release("cache", "", server.URL), `version: ""`, "devel: true", 1))
	p.has(p.pull(server, true), "1 of 1")
}

func TestTheCRDsThatACallSkipsSayNothing(t *testing.T) {
	p := newProject(t, served)
	server, _ := p.serve()
	const shard = `new k8s.apiextensions.CustomResource("c", { apiVersion: "cache.example.com/v1", kind: "Shard", spec: { min: 2, max: 1 } });`
	for skips, want := range map[string]string{"true": "2:unknown-chart-value", "false": "2:unknown-chart-value 3:inconsistent-fields"} {
		p.program(strings.Replace(release("cache", "1.0.0", server.URL), "values:", "skipCrds: "+skips+", values:", 1) + shard)
		p.pull(server, true)
		p.expect(0, want)
	}
}

func TestEachFailureIsNamedAndTheRestIsKept(t *testing.T) {
	p := newProject(t, served)
	server, _ := p.serve()
	p.write("served/cache-1.1.0.tgz", "something else")
	p.write("served/huge.yaml", strings.Repeat("#\n", 6<<20))
	p.write(".pulumi-k8s-ls.yaml", `operators: {cert-manager: "1.16"}`)
	calls := release("cache", "1.0.0", server.URL) + release("cache", "1.1.0", server.URL) + release("cache", "3.0.0", server.URL) +
		release("other", "1.0.0", server.URL) + release("cache", "1.0.0", server.URL+"/private") + release(server.URL+"/release.yaml", "", "")
	for _, name := range []string{"gone", "huge", "page"} {
		calls += fmt.Sprintf("new k8s.yaml.ConfigFile(%q, { file: \"%s/%[1]s.yaml\" });\n", name, server.URL)
	}
	p.program(calls)
	p.has(p.pull(server, false), "1 of 10", "does not have the digest", "no such version", "no chart of that name", "401", "helm repo add", "no chart's archive",
		"404", "larger than the limit of 10 MB", "web page", "the CRDs of cert-manager 1.16: "+server.URL+"/cert-manager/cert-manager/")
	p.expect(8, "2:unknown-chart-value")
}

func TestWhatIsNoManifestReplacesNone(t *testing.T) {
	p := newProject(t, served)
	server, _ := p.serve()
	p.program(`new k8s.yaml.ConfigFile("a", { file: "` + server.URL + `/release.yaml" });`)
	p.pull(server, true)
	for _, answer := range []string{"", `{"message": "Too many requests"}`, "<html>apiVersion and kind</html>"} {
		p.write("served/release.yaml", answer)
		p.has(p.pull(server, false), "no manifest")
		p.expect(0, "2:removed-api")
	}
}

// serveRenamed also has version 3.0.0, in which a value and a field have other names.
func (p *project) serveRenamed() *httptest.Server {
	server, _ := p.serve()
	crd, err := os.ReadFile(filepath.Join(p.folder, "source/cache/crds/shard.yaml"))
	p.must(err)
	p.write("source/cache/crds/shard.yaml", strings.ReplaceAll(string(crd), "max", "most"))
	p.write("source/cache/values.yaml", "replicaCounts: 1")
	p.tool("helm", "package", "source/cache", "--version", "3.0.0", "--destination", "served")
	p.tool("helm", "repo", "index", "served")
	return server
}

func TestAKeyOfAnyStacksVersionIsTaken(t *testing.T) {
	p := newProject(t, served)
	server := p.serveRenamed()
	call := strings.Replace(release("cache", "", server.URL), `version: ""`, `version: process.env.NEW ? "3.0.0" : "1.0.0"`, 1)
	p.program(strings.Replace(call, "replicaCuont", "replicaCounts", 1) + strings.Replace(call, "replicaCuont", "replicaCount", 1) + call)
	p.pull(server, true)
	p.expect(0, "4:unknown-chart-value")
}

func TestCRDsThatDisagreeGiveOnlyNearMisses(t *testing.T) {
	p := newProject(t, served)
	server := p.serveRenamed()
	const shard = `new k8s.apiextensions.CustomResource("c", { apiVersion: "cache.example.com/v1", kind: "Shard", spec: { %s: 1 } });` + "\n"
	charts := strings.ReplaceAll(release("cache", "1.0.0", server.URL)+release("cache", "3.0.0", server.URL), "replicaCuont", "other")
	p.program(charts + fmt.Sprintf(shard, "max") + fmt.Sprintf(shard, "most") + fmt.Sprintf(shard, "Most"))
	p.pull(server, true)
	p.expect(0, "6:unknown-field")
}

func TestASpreadMayGiveTheVersion(t *testing.T) {
	p := newProject(t, served)
	server, _ := p.serve()
	p.program(strings.Replace(release("cache", "", server.URL), `chart: "cache", version: ""`, `...require("pins"), chart: "cache"`, 1))
	p.has(p.pull(server, true), "its version is computed")
	p.expect(1, "")
}

func TestTheNearestRepositoryGivesTheLogin(t *testing.T) {
	p := newProject(t, served)
	server, _ := p.serve()
	p.tool("helm", "repo", "add", "open", server.URL)
	p.tool("helm", "repo", "add", "ours", server.URL+"/private", "--username", "shop", "--password", password)
	p.program(release("ours/cache", "1.0.0", "") + release("ours/cache", "1.1.0", "ours"))
	p.has(p.pull(server, true), "2 of 2")
}

func TestHelmsLoginsAndAliasesAreUsed(t *testing.T) {
	p := newProject(t, served)
	server, _ := p.serve()
	p.tool("helm", "repo", "add", "ours", server.URL+"/private", "--username", "shop", "--password", password)
	p.program(release("cache", "1.0.0", server.URL+"/private") + release("ours/cache", "", "") + release("theirs/cache", "1.0.0", ""))
	p.has(p.pull(server, true), "2 of 2", "warning: theirs/cache: Helm knows no repository")
	p.expect(1, "2:unknown-chart-value 3:unknown-chart-value")
}

func TestAnAuthorityIsTrustedOnceHelmHasIt(t *testing.T) {
	p := newProject(t, served)
	plain, _ := p.serve()
	server := httptest.NewTLSServer(plain.Config.Handler)
	t.Cleanup(server.Close)
	p.program(release("cache", "1.0.0", server.URL))
	p.has(p.pull(plain, false), "helm repo add --ca-file")

	authority := filepath.Join(p.home, "ca.pem")
	p.must(os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))
	p.tool("helm", "repo", "add", "ours", server.URL, "--ca-file", authority)
	p.has(p.pull(plain, true), "1 of 1")
}

func TestWhatHelmHasCachedNeedsNoPull(t *testing.T) {
	p := newProject(t, served)
	server, _ := p.serve()
	p.tool("helm", "repo", "add", "ours", server.URL)
	p.program(release("cache", "1.0.0", server.URL) + release("cache", "1.1.0", server.URL))
	p.expect(2, "")
	p.tool("helm", "template", "ours/cache", "--version", "1.0.0")
	p.expect(1, "2:unknown-chart-value")
}
