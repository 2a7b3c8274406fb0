//go:build apiserver

// Package apiserver holds the product against a real kube-apiserver and etcd, which it installs and starts on loopback.
//
//	go test -tags apiserver ./e2e/apiserver
package apiserver

import (
	"net/http"
	"os"
	"testing"

	"k8s.io/client-go/rest"

	"pulumi-k8s-ls/e2e/controlplane"
)

const (
	repositoryRoot = "../.."
	release        = "1.34"
)

type server struct {
	*controlplane.Server
	client  *http.Client
	release string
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

func startServer(t *testing.T, flags ...string) *server {
	t.Helper()
	return startRelease(t, release, flags...)
}

func startRelease(t *testing.T, release string, flags ...string) *server {
	t.Helper()
	s := &server{Server: controlplane.Start(t, release, flags...), release: release}
	s.client = must(rest.HTTPClientFor(s.Config()))(t)
	// A controller would make this, and no Pod is admitted without it.
	controlplane.Eventually(t, func() error {
		return s.post("/api/v1/namespaces/default/serviceaccounts", object{"metadata": object{"name": "default"}, "automountServiceAccountToken": false})
	})
	return s
}
