//go:build helm

package helm

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"golang.org/x/crypto/bcrypt"
	"oras.land/oras-go/v2"
	"oras.land/oras-go/v2/registry/remote"
	"oras.land/oras-go/v2/registry/remote/auth"
)

func TestAChartIsPulledFromARegistry(t *testing.T) {
	p := newProject(t, served)
	server, _ := p.serve()
	host := p.startRegistry()
	p.program(release("oci://"+host+"/charts/cache", "1.0.0", "") + release("oci://"+host+"/charts/cache", "", ""))
	p.has(p.pull(server, false, "--plain-http"), "helm registry login")

	p.tool("helm", "registry", "login", host, "--username", "shop", "--password", password, "--plain-http")
	p.has(p.pull(server, false, "--plain-http"), "no such chart or version")
	pushed := p.tool("helm", "push", "served/cache-1.0.0.tgz", "oci://"+host+"/charts", "--plain-http")
	p.has(p.pull(server, true, "--plain-http"), "2 of 2")
	p.expect(0, "2:unknown-chart-value 3:unknown-chart-value")

	p.write("source/cache/values.yaml", "renamed: 1")
	p.tool("helm", "package", "source/cache", "--version", "3.0.0")
	p.tool("helm", "push", "cache-3.0.0.tgz", "oci://"+host+"/charts", "--plain-http")
	digest := regexp.MustCompile(`sha256:\w+`).FindString(pushed)
	p.program(strings.Replace(release("oci://"+host+"/charts/cache@"+digest, "", ""), `version: "", `, "", 1))
	p.has(p.pull(server, true, "--plain-http"), "1 of 1")
	p.expect(0, "2:unknown-chart-value")
}

func (p *project) startRegistry() (host string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	p.must(err)
	host = listener.Addr().String()
	p.must(listener.Close())
	hash, err := bcrypt.GenerateFromPassword([]byte(password), bcrypt.MinCost)
	p.must(err)
	logins, config := filepath.Join(p.home, "htpasswd"), filepath.Join(p.home, "registry.yaml")
	p.must(os.WriteFile(logins, append([]byte("shop:"), hash...), 0o600))
	p.must(os.WriteFile(config, fmt.Appendf(nil, "{version: 0.1, storage: {inmemory: {}}, http: {addr: %q}, auth: {htpasswd: {realm: test, path: %q}}}", host, logins), 0o600))
	registry := exec.CommandContext(p.t.Context(), "docker-registry", "serve", config)
	p.must(registry.Start())
	p.t.Cleanup(func() { _ = registry.Wait() })
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(50 * time.Millisecond) {
		if connection, err := net.Dial("tcp", host); err == nil {
			p.must(connection.Close())
			return host
		}
	}
	p.t.Fatal("the registry did not start")
	return ""
}

func TestAnOlderChartIsPulledBesideATagThatIsNoVersion(t *testing.T) {
	p := newProject(t, served)
	server, _ := p.serve()
	host := p.startRegistry()
	p.tool("helm", "registry", "login", host, "--username", "shop", "--password", password, "--plain-http")
	archive, err := os.ReadFile(filepath.Join(p.folder, "served", "cache-1.0.0.tgz"))
	p.must(err)
	p.pushLayer(host, "1.0.0", "application/tar+gzip", archive)
	p.pushLayer(host, "20240101", "text/plain", []byte("the notes of a build"))
	p.program(release("oci://"+host+"/charts/cache", "", ""))
	p.has(p.pull(server, true, "--plain-http"), "1 of 1")
	p.expect(0, "2:unknown-chart-value")
}

// pushLayer writes what today's Helm does not.
func (p *project) pushLayer(host, tag, mediaType string, content []byte) {
	ctx := p.t.Context()
	repository, err := remote.NewRepository(host + "/charts/cache")
	p.must(err)
	repository.PlainHTTP = true
	repository.Client = &auth.Client{Credential: auth.StaticCredential(host, auth.Credential{Username: "shop", Password: password})}
	layer, err := oras.PushBytes(ctx, repository, mediaType, content)
	p.must(err)
	manifest, err := oras.PackManifest(ctx, repository, oras.PackManifestVersion1_0, "application/vnd.cncf.helm.config.v1+json",
		oras.PackManifestOptions{Layers: []ocispec.Descriptor{layer}})
	p.must(err)
	p.must(repository.Tag(ctx, manifest, tag))
}
