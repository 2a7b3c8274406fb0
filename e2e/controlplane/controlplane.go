// Package controlplane installs a real kube-apiserver and etcd, and starts them on loopback for a test.
package controlplane

import (
	"crypto/rand"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"

	"pulumi-k8s-ls/e2e/tools"
)

// patchReleases pins the build of each release that a test may ask for.
var patchReleases = map[string]string{"1.17": "1.17.5", "1.21": "1.21.2", "1.24": "1.24.3", "1.31": "1.31.4", "1.34": "1.34.3"}

// Access is what a client needs to reach a server.
type Access struct {
	URL         string
	Certificate []byte
	// Tokens holds a token for "admin", who may do anything, and for "guest", who has only the default rights.
	Tokens map[string]string
}

// Config is the admin's.
func (a Access) Config() *rest.Config {
	return &rest.Config{
		Host: a.URL, BearerToken: a.Tokens["admin"], TLSClientConfig: rest.TLSClientConfig{CAData: a.Certificate},
		Timeout: time.Minute, QPS: -1, WarningHandler: rest.NoWarnings{},
	}
}

// Kubeconfig writes a file with a context for each user. The current one is the admin's.
func (a Access) Kubeconfig(t *testing.T) string {
	t.Helper()
	config := clientcmdapi.NewConfig()
	config.CurrentContext = "admin"
	config.Clusters["loopback"] = &clientcmdapi.Cluster{Server: a.URL, CertificateAuthorityData: a.Certificate}
	for user, token := range a.Tokens {
		config.AuthInfos[user] = &clientcmdapi.AuthInfo{Token: token}
		config.Contexts[user] = &clientcmdapi.Context{Cluster: "loopback", AuthInfo: user}
	}
	encoded, err := clientcmd.Write(*config)
	check(t, err)
	return writeFile(t, "kubeconfig", encoded)
}

// Server is a control plane without controllers or nodes.
type Server struct {
	Access
	release string
	// flags are those that every release gets.
	flags           []string
	etcd, apiserver *process
}

// Start runs a release until the test ends.
func Start(t *testing.T, release string, flags ...string) *Server {
	t.Helper()
	ports := freePorts(t, 3)
	clients, peers := fmt.Sprint("http://127.0.0.1:", ports[0]), fmt.Sprint("http://127.0.0.1:", ports[1])
	certificate, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	check(t, err)
	signingKey, err := keyutil.MakeEllipticPrivateKeyPEM()
	check(t, err)
	s := &Server{Access: Access{
		URL: fmt.Sprint("https://127.0.0.1:", ports[2]), Certificate: certificate,
		Tokens: map[string]string{"admin": rand.Text(), "guest": rand.Text()},
	}}
	s.etcd = startProcess(t, filepath.Join(tools.Conda(t, "etcd", "etcd=3.4.16"), "etcd"),
		"--data-dir="+filepath.Join(t.TempDir(), "etcd"), "--initial-cluster=default="+peers,
		"--listen-client-urls="+clients, "--advertise-client-urls="+clients,
		"--listen-peer-urls="+peers, "--initial-advertise-peer-urls="+peers)
	users := fmt.Sprintf("%s,admin,1,system:masters\n%s,guest,2\n", s.Tokens["admin"], s.Tokens["guest"])
	signingPath := writeFile(t, "signing.key", signingKey)
	s.flags = []string{
		"--etcd-servers=" + clients, "--bind-address=127.0.0.1", fmt.Sprint("--secure-port=", ports[2]),
		"--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.0.0.0/24",
		"--tls-cert-file=" + writeFile(t, "tls.crt", certificate), "--tls-private-key-file=" + writeFile(t, "tls.key", key),
		"--token-auth-file=" + writeFile(t, "users.csv", []byte(users)),
		"--service-account-key-file=" + signingPath, "--service-account-signing-key-file=" + signingPath,
		"--service-account-issuer=" + s.URL, "--authorization-mode=RBAC", "--allow-privileged",
	}
	s.serve(t, release, flags)
	return s
}

func (s *Server) program(t *testing.T, name string) string {
	t.Helper()
	folder := tools.Conda(t, "kube-apiserver-"+s.release, "--no-deps", "kubernetes-server="+patchReleases[s.release])
	return filepath.Join(folder, name)
}

func (s *Server) serve(t *testing.T, release string, flags []string) {
	t.Helper()
	s.release = release
	s.apiserver = startProcess(t, s.program(t, "kube-apiserver"), append(flags, s.flags...)...)
	client, err := discovery.NewDiscoveryClientForConfig(s.Config())
	check(t, err)
	Eventually(t, func() error {
		s.etcd.requireRunning(t)
		s.apiserver.requireRunning(t)
		return client.RESTClient().Get().AbsPath("/readyz").Do(t.Context()).Error()
	})
}

// Stop ends the API server.
func (s *Server) Stop() { s.apiserver.stop() }

// Upgrade puts another release in the server's place, with the same objects.
func (s *Server) Upgrade(t *testing.T, release string) {
	t.Helper()
	s.Stop()
	s.serve(t, release, nil)
}

// CollectGarbage starts the one controller without which a deletion in the foreground never ends.
func (s *Server) CollectGarbage(t *testing.T) {
	t.Helper()
	flags := []string{"--kubeconfig=" + s.Kubeconfig(t), "--controllers=garbagecollector", "--leader-elect=false", "--secure-port=0"}
	if s.release < "1.24" {
		flags = append(flags, "--port=0")
	}
	startProcess(t, s.program(t, "kube-controller-manager"), flags...)
}
