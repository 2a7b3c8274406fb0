package server

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const sender = `import pulumi_kubernetes as k8s
from kinds import KIND
k8s.apiextensions.CustomResource("a", "apps/v1", KIND)
`

func TestAnUnsavedChangeReachesTheFilesThatDependOnItAndNoOthers(t *testing.T) {
	s := start(t, t.TempDir())
	s.write("kinds.py", `KIND = "Deployment"`)
	s.settled("sender.py", sender)
	s.settled("other.py", misspelt)
	s.settled("kinds.py", `KIND = "Deployment"`)
	before, analysis := len(s.published[s.uri("other.py")]), s.analysisOf("other.py")

	s.change("kinds.py", object{"text": `KIND = "Deploymnet"`})
	s.expect("sender.py", "unknown-kind")
	s.must(s.Notify("textDocument/didClose", object{"textDocument": object{"uri": s.uri("kinds.py")}}))
	s.expect("sender.py")
	if len(s.published[s.uri("other.py")]) != before || s.analysisOf("other.py") != analysis {
		t.Error("a file that does not depend on the change was analysed again")
	}
}

func (s *session) analysisOf(name string) any {
	s.server.mu.Lock()
	doc := s.server.documents[keyOf(s.uri(name))]
	s.server.mu.Unlock()
	doc.work.Lock()
	defer doc.work.Unlock()
	return doc.analysed.reading.Runs.Own
}

func TestAModuleThatComesChangesAndGoesOnDisk(t *testing.T) {
	s := start(t, t.TempDir())
	changed := func() {
		s.must(s.Notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": s.uri("kinds.py")}}}))
	}
	s.settled("sender.py", sender)
	s.write("kinds.py", `KIND = "Deploymnet"`)
	changed()
	s.expect("sender.py", "unknown-kind")
	s.write("kinds.py", `KIND = "ConfigMap"`)
	changed()
	s.expect("sender.py", "wrong-api-version")
	s.must(os.Remove(filepath.Join(s.root, "kinds.py")))
	changed()
	s.expect("sender.py")
}

func TestALiteralIsJudgedOnceAnUnsavedFileSendsIt(t *testing.T) {
	s := start(t, t.TempDir())
	const shared = `export const spec = { replica: 1 };`
	const sends = `import * as k8s from "@pulumi/kubernetes";
import { spec } from "./shared";
new k8s.apiextensions.CustomResourcePatch("a", { apiVersion: "apps/v1", kind: "Deployment", spec });`
	s.write("shared.ts", shared)
	s.settled("shared.ts", shared)
	s.open("new.ts", sends)
	s.expect("shared.ts", "unknown-field")
	s.change("new.ts", object{"text": "export {};"})
	s.expect("shared.ts")
}

func TestAQuietBodyIsJudgedAgainWhenItsSettingChanges(t *testing.T) {
	const program = `import pulumi, pulumi_kubernetes as k8s
team = pulumi.Config().require("team")
k8s.core.v1.Namespace("a", metadata={"name": f"shop-{team}"})`
	s := start(t, t.TempDir())
	s.write("Pulumi.yaml", "name: shop\nruntime: python\n")
	s.write("Pulumi.dev.yaml", "config: {shop:team: web, shop:title: Web}\n")
	s.settled("__main__.py", program)
	s.expect("__main__.py")
	s.change("__main__.py", object{"text": strings.Replace(program, `"team"`, `"title"`, 1)})
	s.expect("__main__.py", "invalid-value")
	s.change("__main__.py", object{"text": program})
	s.expect("__main__.py")
	s.write("Pulumi.dev.yaml", "config: {shop:team: Web}\n")
	s.must(s.Notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": s.uri("Pulumi.dev.yaml")}}}))
	s.expect("__main__.py", "invalid-value")
}

func TestAnotherFilesChartOrAStacksSettingChangesTheRelease(t *testing.T) {
	s := start(t, t.TempDir())
	const install = `import pulumi, pulumi_kubernetes as k8s
k8s.helm.v4.Chart("a", chart="oci://public.ecr.aws/karpenter/karpenter", version=pulumi.Config().get("karpenter") or "0.37.0")`
	s.write("Pulumi.yaml", "name: shop\nruntime: python\n")
	s.write("install.py", install)
	s.settled("pool.py", `import pulumi_kubernetes as k8s
k8s.apiextensions.CustomResource("a", "karpenter.sh/v1beta1", "NodePool")`)
	s.expect("pool.py")
	s.open("install.py", strings.Replace(install, "0.37.0", "1.1.0", 1))
	s.expect("pool.py", "removed-api")
	s.write("Pulumi.dev.yaml", "config: {shop:karpenter: 0.37.0}\n")
	s.must(s.Notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": s.uri("Pulumi.dev.yaml")}}}))
	s.expect("pool.py")
}
