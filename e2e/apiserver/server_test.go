//go:build apiserver

// Package apiserver holds the product against a real kube-apiserver and etcd, which it installs and starts on loopback.
//
//	go test -tags apiserver ./e2e/apiserver
package apiserver

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

const (
	repositoryRoot = "../.."
	release        = "1.34"
	serverPackage  = "kubernetes-server=1.34.3"
	etcdPackage    = "etcd=3.4.16"
)

// server is a control plane without controllers or nodes.
type server struct {
	url         string
	certificate []byte
	// tokens holds a token for "admin", who may do anything, and for "guest", who has only the default rights.
	tokens map[string]string
	client *http.Client
	stop   func()
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func writeFile(t *testing.T, path string, data []byte) string {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// eventually waits for what a server does in the background. The limit suits a busy machine.
func eventually(t *testing.T, attempt func() error) {
	t.Helper()
	deadline := time.Now().Add(2 * time.Minute)
	for err := attempt(); err != nil; err = attempt() {
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func install(t *testing.T, program, name string, specs ...string) string {
	t.Helper()
	command := exec.Command(filepath.Join(repositoryRoot, "scripts/tool"), append([]string{name}, specs...)...)
	command.Stderr = os.Stderr
	folder, err := command.Output()
	if err != nil {
		t.Fatalf("cannot install %s: %v", program, err)
	}
	return filepath.Join(strings.TrimSpace(string(folder)), program)
}

// freePorts holds each port until it has them all, so that they differ.
func freePorts(t *testing.T, count int) []int {
	t.Helper()
	ports := make([]int, count)
	for i := range ports {
		listener := must(net.Listen("tcp", "127.0.0.1:0"))(t)
		defer func() { _ = listener.Close() }()
		ports[i] = listener.Addr().(*net.TCPAddr).Port
	}
	return ports
}

type process struct {
	log    string
	exited chan struct{}
	stop   func()
}

func startProcess(t *testing.T, program string, arguments ...string) *process {
	t.Helper()
	// A test that times out runs no cleanup, so the process must end just before that.
	deadline, limited := t.Deadline()
	if !limited {
		deadline = time.Now().Add(24 * time.Hour)
	}
	ctx, kill := context.WithDeadline(context.Background(), deadline.Add(-2*time.Second))
	p := &process{log: filepath.Join(t.TempDir(), filepath.Base(program)+".log"), exited: make(chan struct{})}
	p.stop = sync.OnceFunc(func() { kill(); <-p.exited })
	log := must(os.Create(p.log))(t)
	defer func() { _ = log.Close() }()
	command := exec.CommandContext(ctx, program, arguments...)
	command.Env, command.Stdout, command.Stderr = []string{}, log, log
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = command.Wait() // it is killed, or else requireRunning shows its log
		close(p.exited)
	}()
	t.Cleanup(p.stop)
	return p
}

func (p *process) requireRunning(t *testing.T) {
	t.Helper()
	select {
	case <-p.exited:
		log := must(os.ReadFile(p.log))(t)
		t.Fatalf("%s ends with:\n%s", filepath.Base(p.log), log[max(0, len(log)-2000):])
	default:
	}
}

func startServer(t *testing.T, flags ...string) *server {
	t.Helper()
	etcdProgram := install(t, "etcd", "etcd", etcdPackage)
	serverProgram := install(t, "kube-apiserver", "kube-apiserver-"+release, "--no-deps", serverPackage)
	folder, ports := t.TempDir(), freePorts(t, 3)
	clients, peers := fmt.Sprint("http://127.0.0.1:", ports[0]), fmt.Sprint("http://127.0.0.1:", ports[1])
	etcd := startProcess(t, etcdProgram, "--data-dir="+filepath.Join(folder, "etcd"), "--initial-cluster=default="+peers,
		"--listen-client-urls="+clients, "--advertise-client-urls="+clients,
		"--listen-peer-urls="+peers, "--initial-advertise-peer-urls="+peers)

	certificate, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	s := &server{
		url: fmt.Sprint("https://127.0.0.1:", ports[2]), certificate: certificate,
		tokens: map[string]string{"admin": rand.Text(), "guest": rand.Text()},
	}
	users := fmt.Sprintf("%s,admin,1,system:masters\n%s,guest,2\n", s.tokens["admin"], s.tokens["guest"])
	signingKey := writeFile(t, filepath.Join(folder, "signing.key"), must(keyutil.MakeEllipticPrivateKeyPEM())(t))
	apiserver := startProcess(t, serverProgram, append([]string{
		"--etcd-servers=" + clients, "--bind-address=127.0.0.1", fmt.Sprint("--secure-port=", ports[2]),
		"--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.0.0.0/24",
		"--tls-cert-file=" + writeFile(t, filepath.Join(folder, "tls.crt"), certificate),
		"--tls-private-key-file=" + writeFile(t, filepath.Join(folder, "tls.key"), key),
		"--token-auth-file=" + writeFile(t, filepath.Join(folder, "users.csv"), []byte(users)),
		"--service-account-key-file=" + signingKey, "--service-account-signing-key-file=" + signingKey,
		"--service-account-issuer=" + s.url, "--authorization-mode=RBAC", "--allow-privileged",
	}, flags...)...)
	s.stop = apiserver.stop
	s.client = must(rest.HTTPClientFor(&rest.Config{
		Host: s.url, BearerToken: s.tokens["admin"], TLSClientConfig: rest.TLSClientConfig{CAData: certificate}, Timeout: time.Minute,
	}))(t)
	eventually(t, func() error {
		etcd.requireRunning(t)
		apiserver.requireRunning(t)
		return s.get("/readyz", nil)
	})
	// A controller would make this, and no Pod is admitted without it.
	eventually(t, func() error {
		return s.post("/api/v1/namespaces/default/serviceaccounts", object{"metadata": object{"name": "default"}})
	})
	return s
}

// kubeconfig writes a file with a context for each user. The current one is the admin's.
func (s *server) kubeconfig(t *testing.T) string {
	t.Helper()
	config := clientcmdapi.NewConfig()
	config.CurrentContext = "admin"
	config.Clusters["loopback"] = &clientcmdapi.Cluster{Server: s.url, CertificateAuthorityData: s.certificate}
	for user, token := range s.tokens {
		config.AuthInfos[user] = &clientcmdapi.AuthInfo{Token: token}
		config.Contexts[user] = &clientcmdapi.Context{Cluster: "loopback", AuthInfo: user}
	}
	return writeFile(t, filepath.Join(t.TempDir(), "kubeconfig"), must(clientcmd.Write(*config))(t))
}
