package server

import (
	"os"
	"path/filepath"
	"testing"
)

const (
	lampInApps = `import * as k8s from "@pulumi/kubernetes";
new k8s.apiextensions.CustomResource("a", { apiVersion: "apps/v1", kind: "Lamp" });`
	nodeSDK = "node_modules/@pulumi/kubernetes/"
)

func TestASchemaThatComesAfterItsSDKIsRead(t *testing.T) {
	home := t.TempDir()
	t.Setenv("PULUMI_HOME", home)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	s := start(t, home)
	s.write(nodeSDK+"package.json", `{"version": "4.98.0"}`)
	s.open("a.ts", lampInApps)
	s.expect("a.ts", "unknown-kind")
	const fields = `{"apiVersion": {"type": "string", "const": "apps/v1"}, "kind": {"type": "string", "const": "Lamp"}}`
	s.write("schemas/kubernetes-4.98.0.json", `{"name": "kubernetes", "version": "4.98.0",
		"resources": {"kubernetes:apps/v1:Lamp": {"type": "object", "properties": `+fields+`, "inputProperties": `+fields+`}},
		"types": {"kubernetes:apps/v1:Lamp": {"type": "object", "properties": `+fields+`}}}`)
	s.expect("a.ts")
}

func TestAnSDKIsFollowedAsItComesAndGoes(t *testing.T) {
	t.Setenv("PULUMI_HOME", t.TempDir())
	s := start(t, t.TempDir())
	s.write(nodeSDK+"package.json", `{"version": "4.99.0"}`)
	s.open("a.ts", lampInApps)
	s.expect("a.ts", "unknown-kind")
	s.write(nodeSDK+"apps/v1/index.js", `"kubernetes:apps/v1:Lamp"`)
	s.announce(nodeSDK + "apps/v1/index.js")
	s.expect("a.ts")
	s.must(os.RemoveAll(filepath.Join(s.root, "node_modules")))
	s.announce("node_modules")
	s.expect("a.ts", "unknown-kind")
}
