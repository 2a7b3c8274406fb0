package server

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pulumi-k8s-ls/internal/lspclient"
	"pulumi-k8s-ls/internal/project"
)

func startOnProject(t *testing.T, files map[string]string) *session {
	s := connect(t, t.TempDir())
	for name, content := range files {
		s.write(name, content)
	}
	return s.initialize(object{
		"initializationOptions": object{"diagnosticScope": "workspace"}, "capabilities": object{"workspace": object{"applyEdit": true}},
	})
}

const loader = "import pulumi_kubernetes as k8s\nk8s.yaml.ConfigFile('a', file='web.yaml')\n"

func TestFilesThatAreNotOpenFollowEveryChange(t *testing.T) {
	s := startOnProject(t, map[string]string{
		"Pulumi.yaml": "name: a", "old/job.py": removedJob, "sender.py": sender, "kinds.py": `KIND = "Deployment"`,
		"load.py": loader, "web.yaml": "apiVersion: v1\nkind: Servcie\n", "other.yaml": "apiVersion: v1\nkind: Servcie\n",
	})
	s.expect("old/job.py", "removed-api")
	s.expect("web.yaml", "unknown-kind")

	s.open("kinds.py", `KIND = "Deploymnet"`)
	s.expect("sender.py", "unknown-kind")
	s.must(s.Notify("textDocument/didClose", object{"textDocument": object{"uri": s.uri("kinds.py")}}))
	s.expect("sender.py")

	s.must(os.Rename(filepath.Join(s.root, "old"), filepath.Join(s.root, "new")))
	s.announce("old")
	s.announce("new")
	s.expect("old/job.py")
	s.expect("new/job.py", "removed-api")

	s.write(project.SettingsName, "kubeVersion: 1.22")
	s.announce(project.SettingsName)
	s.expect("new/job.py", "deprecated-api")

	s.must(os.Remove(filepath.Join(s.root, "load.py")))
	s.announce("load.py")
	s.expect("web.yaml")

	s.must(s.Notify("workspace/didChangeConfiguration", object{"settings": object{"diagnosticScope": "open"}}))
	s.expect("new/job.py")
	if got := s.published[s.uri("other.yaml")]; got != nil {
		t.Error("a file that no program names got diagnostics")
	}
}

func TestTheLoadedFilesFollowTheStacks(t *testing.T) {
	const misspeltKind = "apiVersion: v1\nkind: Servcie\n"
	s := startOnProject(t, map[string]string{
		"Pulumi.yaml": "name: a", "Pulumi.dev.yaml": "config: {a:size: small}", "small.yaml": misspeltKind, "large.yaml": misspeltKind,
		"__main__.py": "import pulumi, pulumi_kubernetes as k8s\nk8s.yaml.ConfigFile('a', file=pulumi.Config().require('size') + '.yaml')\n",
	})
	s.expect("small.yaml", "unknown-kind")

	s.write("Pulumi.prod.yaml", "config: {a:size: large}")
	s.announce("Pulumi.prod.yaml")
	s.expect("large.yaml", "unknown-kind")

	s.write("Pulumi.dev.yaml", "config: {a:size: large}")
	s.announce("Pulumi.dev.yaml")
	s.expect("small.yaml")
}

func TestAReleaseFollowsTheFileOfDataThatHasIt(t *testing.T) {
	s := startOnProject(t, map[string]string{
		"Pulumi.yaml": "name: a", "versions.json": `{"eso": "0.19.2"}`,
		"index.ts": `import * as k8s from "@pulumi/kubernetes";
import { eso } from "./versions.json";
new k8s.helm.v3.Release("eso", { chart: "external-secrets", version: eso, repositoryOpts: { repo: "https://charts.external-secrets.io" } });
new k8s.apiextensions.CustomResource("a", { apiVersion: "external-secrets.io/v1beta1", kind: "SecretStore" });`,
	})
	s.expect("index.ts", "removed-api")

	s.write("versions.json", `{"eso": "0.9.20"}`)
	s.announce("versions.json")
	s.expect("index.ts")
}

func TestAClosedFileHasTheFindingsOfWhatIsSaved(t *testing.T) {
	s := startOnProject(t, map[string]string{"a.py": removedJob})
	s.open("a.py", misspelt)
	s.expect("a.py", "unknown-kind")
	s.must(s.Notify("textDocument/didClose", object{"textDocument": object{"uri": s.uri("a.py")}}))
	s.expect("a.py", "removed-api")
}

func TestOneEditMakesTheSafeFixesOfAProject(t *testing.T) {
	const wrong = `web = {"apiVersion": "apps/v1", "kind": "deployment"}` + "\r\n"
	s := startOnProject(t, map[string]string{
		"closed.py": wrong + removedJob, "open.py": "", "latin1.py": "# caf\xe9\n" + wrong, "return.py": "a = 1\rb = 2\n" + wrong,
	})
	s.texts["closed.py"] = wrong + removedJob
	s.open("open.py", "\n"+wrong)
	var asked action
	answer := object{"applied": true}
	s.Answer = func(request lspclient.Message) any {
		s.must(json.Unmarshal(request.Params, &asked))
		return answer
	}
	var result fixResult
	s.must(s.Call("workspace/executeCommand", object{"command": fixCommand}, &result))
	if want := (fixResult{Fixes: 2, Files: 2, Left: 3}); result != want || len(s.sent("workspace/applyEdit")) != 1 {
		t.Errorf("got %+v", result)
	}
	for _, name := range []string{"closed.py", "open.py"} {
		if got := s.edited(name, asked.Edit.Changes[s.uri(name)]); got != strings.Replace(s.texts[name], "deployment", "Deployment", 1) {
			t.Errorf("%s became %q", name, got)
		}
	}
	answer = object{"applied": false}
	s.must(s.Call("workspace/executeCommand", object{"command": fixCommand}, nil))
	shown := s.sent("window/showMessage")
	if len(shown) != 2 || !strings.Contains(shown[0], "Made 2 safe fixes in 2 files. 3 findings are left.") || !strings.Contains(shown[1], "Nothing was fixed") {
		t.Errorf("got %v", shown)
	}
}

func TestAnOpenFileIsFixedWhateverLiesAboveTheWorkspace(t *testing.T) {
	s := start(t, filepath.Join(t.TempDir(), "node_modules", "app"))
	s.write("a.py", misspelt)
	s.settled("a.py", misspelt)
	_, documents := s.server.allDocuments()
	if got := documents[pathOf(s.uri("a.py"))].latest.version; int(got) != s.versions["a.py"] {
		t.Errorf("the edit would name the version %d, which the editor refuses", got)
	}
}

func TestAClientGetsOnlyWhatItDeclares(t *testing.T) {
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, t.TempDir())
	}
	tags := object{"valueSet": []int{1, 2}}
	everything := object{"textDocument": object{
		"publishDiagnostics": object{"tagSupport": tags, "codeDescriptionSupport": true, "relatedInformation": true},
		"codeAction":         object{"isPreferredSupport": true}, "completion": object{"completionItem": object{"tagSupport": tags}},
	}}
	const source = "import pulumi_kubernetes as k8s\nspec = {'typ': 1}\nk8s.core.v1.Service('a', spec=spec)\n" + removedJob
	for declares, capabilities := range map[bool]object{true: everything, false: {}} {
		s := connect(t, t.TempDir()).initialize(object{"capabilities": capabilities, "initializationOptions": object{"kubeVersion": "1.22"}})
		s.settled("a.py", source)
		s.actions("a.py", span{End: position{Line: 9}})
		s.complete("a.py", strings.Index(source, "v1beta1"))
		var all strings.Builder
		for _, message := range s.seen {
			all.WriteString(string(message.Params) + string(message.Result))
		}
		for _, key := range []string{`"tags":[1]`, "codeDescription", "relatedInformation", "isPreferred"} {
			if strings.Contains(all.String(), key) != declares {
				t.Errorf("a client that declares it (%v): %s", declares, key)
			}
		}
		if page, _ := os.ReadFile(pathOf(s.server.pages.address("unknown-field"))); !strings.HasPrefix(string(page), "## unknown-field") {
			t.Errorf("the page is %q", page)
		}
	}
}

const misspeltManifest = "apiVersion: v1\nkind: Servcie\n"

func TestAManifestInASubmoduleIsChecked(t *testing.T) {
	s := startOnProject(t, map[string]string{"Pulumi.yaml": "name: a", ".git/HEAD": "", "vendored/.git": "gitdir: ../.git", "vendored/web.yaml": misspeltManifest})
	s.settled("vendored/web.yaml", misspeltManifest)
	s.open("load.py", strings.Replace(loader, "web.yaml", "vendored/web.yaml", 1))
	s.expect("vendored/web.yaml", "unknown-kind")
}

func TestWhatIsLoadedFromBesideTheFolderIsChecked(t *testing.T) {
	s := connect(t, filepath.Join(t.TempDir(), "infra"))
	s.write("../.git/HEAD", "")
	s.write("../web.yaml", misspeltManifest)
	s.write("Pulumi.yaml", "name: a")
	s.write("load.py", strings.Replace(loader, "web.yaml", "../web.yaml", 1))
	s.write("../cache/Chart.yaml", "name: cache")
	s.write("../cache/values.yaml", "replicas: 1")
	s.write("chart.py", "import pulumi_kubernetes as k8s\nk8s.helm.v4.Chart('a', chart='../cache', values={'replica': 2})\n")
	s.initialize(object{"initializationOptions": object{"diagnosticScope": "workspace"}})
	s.expect("../web.yaml", "unknown-kind")
	s.expect("chart.py", "unknown-chart-value")
	s.write("../cache/values.yaml", "replica: 100")
	s.expect("chart.py")
}

func TestAFindingFollowsAnotherLoadedFile(t *testing.T) {
	const named = "apiVersion: v1\nkind: Secret\nmetadata: {name: %s}\n"
	s := startOnProject(t, map[string]string{"Pulumi.yaml": "name: a", "web.yaml": fmt.Sprintf(named, "other"), "load.py": loader + `
k8s.core.v1.Secret("b", metadata={"name": "registry"})
k8s.core.v1.ServiceAccount("c", metadata={"name": "c"}, image_pull_secrets=[{"name": "regstry"}])
`})
	s.expect("load.py", "dangling-name")
	s.open("web.yaml", fmt.Sprintf(named, "regstry"))
	s.expect("load.py")
}

func TestAFileWithTwoNamesIsFixedOnce(t *testing.T) {
	const wrong = `web = {"apiVersion": "apps/v1", "kind": "deployment"}`
	s := startOnProject(t, map[string]string{"own.py": wrong})
	if err := os.Symlink("own.py", filepath.Join(s.root, "link.py")); err != nil {
		t.Skip("links cannot be made here:", err)
	}
	s.announce("link.py")
	s.Answer = func(lspclient.Message) any { return object{"applied": true} }
	for range 2 {
		var result fixResult
		if s.must(s.Call("workspace/executeCommand", object{"command": fixCommand}, &result)); result.Files != 1 {
			t.Errorf("got %+v", result)
		}
		s.open("link.py", wrong)
	}
}

func TestTheMarksOnASettingsFileGoWithItsFolder(t *testing.T) {
	s := startOnProject(t, map[string]string{project.SettingsName: "kubeVersion: new", "a.py": removedJob})
	s.until("marks", func() bool { return len(s.diagnostics[s.uri(project.SettingsName)]) > 0 })
	s.must(s.Notify("workspace/didChangeWorkspaceFolders", object{"event": object{"removed": []object{{"uri": s.uri("")}}}}))
	s.expect(project.SettingsName)
}

func TestAPathThatGitComesToIgnoreIsNoLongerMissing(t *testing.T) {
	s := start(t, t.TempDir())
	s.write(".git/HEAD", "")
	s.write("infra/Pulumi.yaml", "name: shop")
	s.write("infra/generated/README", "")
	s.settled("infra/a.py", "import pulumi_kubernetes as k8s\nk8s.yaml.ConfigFile('a', file='generated/out.yaml')\n")
	s.expect("infra/a.py", "missing-file")
	s.write(".gitignore", "out.yaml\n")
	s.announce(".gitignore")
	s.expect("infra/a.py")
}

func TestALoadedFileOfAnyNameKeepsItsFindingsWhenOpened(t *testing.T) {
	const job = "apiVersion: batch/v1beta1\nkind: CronJob\n"
	s := connect(t, t.TempDir())
	s.write("a.py", "import pulumi_kubernetes as k8s\nk8s.yaml.ConfigFile('a', file='job.manifest')\n")
	s.write("job.manifest", job)
	s.initialize(object{"capabilities": usualCapabilities, "initializationOptions": object{"diagnosticScope": "workspace"}})
	s.expect("job.manifest", "removed-api")
	s.must(s.Notify("textDocument/didOpen", object{
		"textDocument": object{"uri": s.uri("job.manifest"), "languageId": "plaintext", "text": "apiVersion: batch/v1\nkind: CronJb\n"},
	}))
	s.expect("job.manifest", "unknown-kind")
}

func TestALinkedDependencyOfAChartIsFollowed(t *testing.T) {
	s := start(t, t.TempDir())
	s.write("common/Chart.yaml", "{apiVersion: v2, name: common, version: 1.0.0}")
	s.write("common/values.yaml", "replicaCount: 1\n")
	s.write("chart/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0}")
	s.write("chart/charts/.keep", "")
	s.must(os.Symlink("../../common", filepath.Join(s.root, "chart/charts/common")))
	s.open("a.py", "import pulumi_kubernetes as k8s\nk8s.helm.v4.Chart('a', chart='./chart', values={'common': {'replicaCont': 2}})\n")
	s.expect("a.py", "unknown-chart-value")
	s.write("common/values.yaml", "replicaCont: 1\n")
	s.expect("a.py")
}
