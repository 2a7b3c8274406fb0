package plugin

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/generate/pinned"
)

// The test binary is also the provider: started under the plugin's name, it serves the schema that a variable names.
func TestMain(m *testing.M) {
	if !strings.HasPrefix(filepath.Base(os.Args[0]), "pulumi-resource-") {
		timeLimit = 5 * time.Minute // a busy machine is slow to start so large a program
		os.Exit(m.Run())
	}
	switch os.Getenv("SERVE") {
	case "hang":
		time.Sleep(time.Hour)
	case "crash":
		os.Exit(3)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	fmt.Println(port)
	server := grpc.NewServer()
	pulumirpc.RegisterResourceProviderServer(server, provider{})
	panic(server.Serve(listener))
}

type provider struct {
	pulumirpc.UnimplementedResourceProviderServer
}

func (provider) GetSchema(context.Context, *pulumirpc.GetSchemaRequest) (*pulumirpc.GetSchemaResponse, error) {
	data, err := os.ReadFile(os.Getenv("SERVE"))
	return &pulumirpc.GetSchemaResponse{Schema: string(data)}, err
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// install makes a Pulumi home with the plugin in it, and returns that home and the real schema's path.
func install(t *testing.T) (home, schema string) {
	schema, err := pinned.SchemaPath()
	must(t, err)
	home = t.TempDir()
	for _, variable := range []string{"PULUMI_HOME", "XDG_CACHE_HOME", "HOME"} {
		t.Setenv(variable, home)
	}
	t.Setenv("SERVE", schema)
	folder := filepath.Join(home, "plugins", "resource-kubernetes-v4.1.0")
	self, err := os.Executable()
	must(t, errors.Join(err, os.MkdirAll(folder, 0o755), os.Symlink(self, filepath.Join(folder, "pulumi-resource-kubernetes"))))
	return home, schema
}

func loadAndDescribe(t *testing.T, from string) {
	t.Helper()
	loaded, err := Load("4.1.0")
	must(t, err)
	job := index.New(index.Sources{Provider: loaded}).Lookup(index.Pair{APIVersion: "batch/v1", Kind: "Job"})
	if description := job.Schema().Description; !strings.Contains(description, "Pulumi") || !strings.Contains(loaded.Source, from) {
		t.Fatalf("got the description %q from %q, want the provider's own from %s", description, loaded.Source, from)
	}
}

func TestThePluginIsAskedOnceAndACorruptCacheIsRebuilt(t *testing.T) {
	home, schema := install(t)
	loadAndDescribe(t, "pulumi-resource-kubernetes")

	t.Setenv("SERVE", "crash")
	loadAndDescribe(t, "pulumi-resource-kubernetes")

	cache := cacheFile(home, "4.1.0")
	good, err := os.ReadFile(cache)
	must(t, err)
	must(t, os.WriteFile(cache, []byte(strings.Replace(string(good), "batch/v1", "botch/v1", 1)), 0o644))
	t.Setenv("SERVE", schema)
	loadAndDescribe(t, "pulumi-resource-kubernetes")
	if rebuilt, _ := os.ReadFile(cache); string(rebuilt) != string(good) {
		t.Error("the cache was not rebuilt")
	}
}

func TestPulumisOwnCacheComesBeforeThePlugin(t *testing.T) {
	home, schema := install(t)
	t.Setenv("SERVE", "crash")
	must(t, errors.Join(os.Mkdir(filepath.Join(home, "schemas"), 0o755), os.Symlink(schema, filepath.Join(home, "schemas", "kubernetes-4.1.0.json"))))
	loadAndDescribe(t, "kubernetes-4.1.0.json")
}

func TestAFailingPluginIsNamed(t *testing.T) {
	home, _ := install(t)
	other := filepath.Join(home, "other.json")
	must(t, os.WriteFile(other, []byte(`{"name": "aws"}`), 0o644))
	defer func(limit time.Duration) { timeLimit = limit }(timeLimit)
	for _, failure := range [][2]string{{"crash", "instead of its port"}, {other, `"aws"`}, {"hang", "no answer within the limit"}} {
		if t.Setenv("SERVE", failure[0]); failure[0] == "hang" {
			timeLimit = 200 * time.Millisecond
		}
		if _, err := Load("4.1.0"); err == nil || !strings.Contains(err.Error(), failure[1]) || !strings.Contains(err.Error(), "pulumi-resource-kubernetes") {
			t.Errorf("%s: got %v, want an error with %q", failure[0], err, failure[1])
		}
	}
}

func TestOnlyAFinishedPluginOfThatVersionIsRun(t *testing.T) {
	home, _ := install(t)
	for _, version := range []string{"4.2.0", "4.2.0/../resource-kubernetes-v4.1.0", ""} {
		if _, err := Load(version); !errors.Is(err, ErrNotInstalled) {
			t.Errorf("version %q: got %v", version, err)
		}
	}
	must(t, os.WriteFile(filepath.Join(home, "plugins", "resource-kubernetes-v4.1.0.partial"), nil, 0o644))
	if _, err := Load("4.1.0"); !errors.Is(err, ErrNotInstalled) {
		t.Errorf("an unfinished plugin: got %v", err)
	}
}
