package server

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pulumi-k8s-ls/internal/lspclient"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/remote"
)

func (s *session) announce(name string) {
	s.must(s.Notify("workspace/didChangeWatchedFiles", object{"changes": []any{object{"uri": s.uri(name), "type": 2}}}))
}

func (s *session) targetOf(name string) string {
	var result struct{ KubeVersion, Origin string }
	s.must(s.Call("pulumi-k8s-ls/target", object{"textDocument": object{"uri": s.uri(name)}}, &result))
	return result.KubeVersion + " " + result.Origin
}

func TestTheFileOverridesTheEditorAndBothReload(t *testing.T) {
	s := connect(t, t.TempDir()).initialize(object{"initializationOptions": object{"kubeVersion": "1.20", "other": true}})
	s.open("a.py", removedJob)
	s.expect("a.py")

	s.must(s.Notify("workspace/didChangeConfiguration", object{"settings": object{"python": object{}}}))
	if got := s.targetOf("a.py"); got != "1.20 editor" {
		t.Errorf("another server's settings changed the target to %s", got)
	}
	s.must(s.Notify("workspace/didChangeConfiguration", object{"settings": object{"pulumi-k8s-ls": object{"kubeVersion": "1.22", "rules": []any{}}}}))
	s.expect("a.py", "deprecated-api")

	s.write(project.SettingsName, "kubeVersion: 1.30\n")
	s.announce(project.SettingsName)
	s.expect("a.py", "removed-api")
	if got := s.targetOf("a.py"); got != "1.30 file" {
		t.Errorf("got %s", got)
	}

	s.must(os.Remove(filepath.Join(s.root, project.SettingsName)))
	s.announce(project.SettingsName)
	s.expect("a.py", "deprecated-api")
}

func TestAnEditNoticesNewSettingsWithoutAWatcher(t *testing.T) {
	s := start(t, t.TempDir())
	s.settled("a.py", removedJob)
	s.write(project.SettingsName, "kubeVersion: 1.22\n")
	s.change("a.py", object{"text": removedJob + "\n"})
	s.expect("a.py", "deprecated-api")
}

func TestEachWorkspaceFolderHasItsOwnSettings(t *testing.T) {
	s := connect(t, t.TempDir())
	versions := map[string]string{s.uri("old"): "1.22"}
	s.Answer = func(request lspclient.Message) any {
		var params struct{ Items []struct{ ScopeURI string } }
		_ = json.Unmarshal(request.Params, &params)
		var answers []any
		for _, asked := range params.Items {
			answers = append(answers, object{"kubeVersion": versions[asked.ScopeURI], "crds": []any{}})
		}
		return answers
	}
	s.initialize(object{
		"workspaceFolders": []any{object{"uri": s.uri("old")}},
		"capabilities":     object{"workspace": object{"configuration": true, "didChangeWatchedFiles": object{"dynamicRegistration": true}}},
	})
	s.open("old/a.py", removedJob)
	s.open("new/a.py", removedJob)
	s.expect("old/a.py", "deprecated-api")
	s.expect("new/a.py", "removed-api")

	versions[s.uri("new")] = "1.20"
	s.must(s.Notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": []any{object{"uri": s.uri("new")}}}}))
	s.expect("new/a.py")
	s.until("watchers", func() bool {
		return strings.Contains(strings.Join(s.sent("client/registerCapability"), ""), project.SettingsName)
	})
}

func TestABadSettingIsMarkedAndLeftOutAlone(t *testing.T) {
	s := start(t, t.TempDir())
	const settings = "kubeVersion: 1.22\nrules:\n  removed-apis: off\n  deprecated-api: error\n"
	s.write(project.SettingsName, settings)
	if got := s.settled("a.py", removedJob); len(got) != 1 || got[0].Code != "deprecated-api" || got[0].Severity != 1 {
		t.Errorf("got %v", got)
	}
	s.expect(project.SettingsName, "")
	if got := s.diagnostics[s.uri(project.SettingsName)][0].Range; got != (span{position{2, 2}, position{2, 19}}) {
		t.Errorf("the mark is at %v", got)
	}
	shown := s.sent("window/showMessage")
	if len(shown) != 1 || !strings.Contains(shown[0], project.SettingsName+": line 3: ") {
		t.Errorf("got %v", shown)
	}
	s.open(project.SettingsName, settings+"extends: gone.yaml\ncrds: [gone]\n")
	s.expect(project.SettingsName, "", "", "")
	s.change(project.SettingsName, object{"text": "kubeVersion: 1.22\n"})
	s.expect(project.SettingsName)
}

func TestAFileIsASettingsFileForAsLongAsOneExtendsIt(t *testing.T) {
	s := start(t, t.TempDir())
	const wrong = "kubeversion: 1.22\n"
	s.write("team.yaml", wrong)
	s.write(project.SettingsName, "extends: team.yaml\n")
	s.targetOf("a.py")
	s.open("team.yaml", wrong)
	s.expect("team.yaml", "")

	s.must(s.Notify("textDocument/didSave", object{"textDocument": object{"uri": s.uri("team.yaml")}}))
	s.change("team.yaml", object{"text": wrong + "\n"})
	s.diagnosed("team.yaml")
	for _, sent := range s.sent("textDocument/publishDiagnostics") {
		if strings.Contains(sent, "team.yaml") && !strings.Contains(sent, "is not a setting") {
			t.Errorf("saving took the mark away: %s", sent)
		}
	}

	s.write(project.SettingsName, "kubeVersion: 1.22\n")
	s.announce(project.SettingsName)
	s.expect("team.yaml")
}

func TestAnUnsavedExtendsLeavesAManifestAManifest(t *testing.T) {
	const manifest = "apiVersion: v1\nkind: Servcie\n"
	s := startOnProject(t, map[string]string{"Pulumi.yaml": "name: a", "load.py": loader, "web.yaml": manifest})
	s.open(project.SettingsName, "extends: web.yaml\n")
	s.diagnosed(project.SettingsName)
	s.open("web.yaml", manifest)
	s.diagnosed("web.yaml")
	s.expect("web.yaml", "unknown-kind")
}

func TestAClosedSettingsFileLosesTheMarksOfItsUnsavedText(t *testing.T) {
	const name = "unused/" + project.SettingsName
	s := startOnProject(t, map[string]string{name: "kubeVersion: 1.22\n"})
	s.open(name, "kubeversion: 1.22\n")
	s.expect(name, "")
	s.must(s.Notify("textDocument/didClose", object{"textDocument": object{"uri": s.uri(name)}}))
	s.expect(name)
}

func TestSettingsAboveTheFolderAreNoticedWithoutAWatcher(t *testing.T) {
	s := start(t, filepath.Join(t.TempDir(), "infra"))
	s.write("a.py", removedJob)
	s.settled("a.py", removedJob)
	s.write("../team.yaml", "kubeVersion: 1.22\n")
	s.write("../"+project.SettingsName, "extends: team.yaml\n")
	s.expect("a.py", "deprecated-api")
	s.write("../team.yaml", "kubeVersion: [1.22, 1.30]\n")
	s.expect("a.py", "removed-api")
}

func TestAFolderOfCRDsThatMovesIsNoticed(t *testing.T) {
	s := start(t, t.TempDir())
	const lamp = `lamp = {"apiVersion": "a.example.com/v2", "kind": "Lamp"}`
	s.write("crds/lamp.yaml", crd("v1"))
	s.open("a.py", lamp)
	s.expect("a.py", "unknown-api-version")
	away := filepath.Join(t.TempDir(), "crds")
	s.must(os.Rename(filepath.Join(s.root, "crds"), away))
	s.announce("crds")
	s.expect("a.py")
	s.must(os.Rename(away, filepath.Join(s.root, "deploy")))
	s.announce("deploy")
	s.expect("a.py", "unknown-api-version")
}

// An editor's watcher starts some time after the editor has agreed to watch. This one never does.
func TestChangesBeforeTheWatcherStartsAreNoticed(t *testing.T) {
	watching := object{"workspace": object{"didChangeWatchedFiles": object{"dynamicRegistration": true}}}
	s := connect(t, t.TempDir())
	s.write("crds/lamp.yaml", crd("v1"))
	s.write("jobs/backup.py", removedJob)
	s.initialize(object{"capabilities": watching, "initializationOptions": object{"diagnosticScope": "workspace"}})
	s.open("a.py", `lamp = {"apiVersion": "a.example.com/v2", "kind": "Lamp"}`)
	s.expect("a.py", "unknown-api-version")
	s.expect("jobs/backup.py", "removed-api")

	away := filepath.Join(t.TempDir(), "crds")
	s.must(os.Rename(filepath.Join(s.root, "crds"), away))
	s.write("jobs/backup.py", "")
	s.expect("a.py")
	s.expect("jobs/backup.py")

	s.must(os.Rename(away, filepath.Join(s.root, "deploy")))
	s.expect("a.py", "unknown-api-version")
}

func TestACRDThatChangesBeforeItIsFirstPolledIsNoticed(t *testing.T) {
	for _, named := range []string{"../lamp.yaml", "../crds"} {
		t.Run(named, func(t *testing.T) {
			t.Parallel()
			s := connect(t, filepath.Join(t.TempDir(), "infra"))
			s.write("../lamp.yaml", crd("v1"))
			s.write("../crds/lamp.yaml", crd("v1"))
			s.write(project.SettingsName, "crds: ["+named+"]\n")
			s.initialize(object{"capabilities": usualCapabilities})
			s.open("a.py", `lamp = {"apiVersion": "a.example.com/v22", "kind": "Lamp"}`)
			s.expect("a.py", "unknown-api-version")
			s.write("../lamp.yaml", crd("v22"))
			s.write("../crds/newer.yaml", crd("v22"))
			s.expect("a.py")
		})
	}
}

func TestALoadedFileThatNoWatcherCoversIsPolled(t *testing.T) {
	s := connect(t, t.TempDir())
	s.write("a.py", "import pulumi_kubernetes as k8s\nk8s.yaml.ConfigFile('a', file='job.yaml.tpl')\n")
	s.write("job.yaml.tpl", "apiVersion: batch/v1beta1\nkind: CronJob\n")
	s.initialize(object{"capabilities": usualCapabilities, "initializationOptions": object{"diagnosticScope": "workspace"}})
	s.expect("job.yaml.tpl", "removed-api")
	s.write("job.yaml.tpl", "apiVersion: batch/v1\nkind: CronJob\n")
	s.expect("job.yaml.tpl")
}

func TestAManifestThatIsPulledMeanwhileIsNoticed(t *testing.T) {
	const url = "https://manifests.example.com/job.yaml"
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	s := start(t, t.TempDir())
	s.open("a.py", "import pulumi_kubernetes as k8s\nk8s.yaml.ConfigFile('a', file='"+url+"')\n")
	s.expect("a.py")
	pulled := remote.UserCache().Manifest(url)
	err := errors.Join(os.MkdirAll(filepath.Dir(pulled), 0o755), os.WriteFile(pulled, []byte("apiVersion: batch/v1beta1\nkind: CronJob\n"), 0o644))
	if err != nil {
		t.Fatal(err)
	}
	s.expect("a.py", "removed-api")
}

func TestAManifestThatIsSentWithItsByteOrderMarkIsChecked(t *testing.T) {
	s := start(t, t.TempDir())
	s.write("a.py", "import pulumi_kubernetes as k8s\nk8s.yaml.ConfigGroup('a', files=['job.yaml', 'job.json'])\n")
	texts := map[string]string{"job.yaml": "apiVersion: batch/v1beta1\nkind: CronJob\n", "job.json": `{"apiVersion": "batch/v1beta1", "kind": "CronJob"}`}
	for name, content := range texts {
		s.write(name, content)
	}
	for name, content := range texts {
		s.open(name, "\uFEFF"+content)
		s.expect(name, "removed-api")
	}
}

func crd(version string) string {
	return "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n" +
		"spec: {group: a.example.com, names: {kind: Lamp}, versions: [{name: " + version + "}]}\n"
}

func TestCRDsAreReloaded(t *testing.T) {
	s := start(t, t.TempDir())
	s.write("deploy/lamp.yaml", crd("v1"))
	s.open("a.py", `lamp = {"apiVersion": "a.example.com/v2", "kind": "Lamp"}`)
	s.expect("a.py", "unknown-api-version")

	s.write("deploy/lamp.yaml", crd("v2"))
	s.announce("deploy/lamp.yaml")
	s.expect("a.py")

	s.write("deploy/lamp.yaml", crd("v3"))
	s.must(s.Notify("textDocument/didSave", object{"textDocument": object{"uri": s.uri("deploy/lamp.yaml")}}))
	s.expect("a.py", "unknown-api-version")

	s.must(os.RemoveAll(filepath.Join(s.root, "deploy")))
	s.announce("deploy")
	s.expect("a.py")

	s.write(project.SettingsName, "crds: [gone.yaml]\n")
	s.announce(project.SettingsName)
	s.until("a message", func() bool { return strings.Contains(strings.Join(s.sent("window/showMessage"), ""), "gone.yaml") })
}

func TestALongSearchShowsProgressAndDelaysNothing(t *testing.T) {
	s := connect(t, t.TempDir())
	release, show := make(chan struct{}), s.server.projects.Searching
	s.server.projects.Searching = func(root string) func() {
		done := show(root)
		select {
		case <-release:
		case <-time.After(lspclient.Patience):
		}
		return done
	}
	s.initialize(object{"capabilities": object{"window": object{"workDoneProgress": true}}})
	s.write("lamp.yaml", crd("v1"))
	s.open("a.py", removedJob+`lamp = {"apiVersion": "a.example.com/v2", "kind": "Lamp"}`)
	s.expect("a.py", "removed-api")
	s.until("the progress to begin", func() bool { return len(s.sent("$/progress")) == 1 })
	close(release)
	s.expect("a.py", "removed-api", "unknown-api-version")
	s.until("the progress to end", func() bool { return len(s.sent("$/progress")) == 2 })
}

func TestAFailingProviderIsMentionedOnce(t *testing.T) {
	home := t.TempDir()
	t.Setenv("PULUMI_HOME", home)
	s := start(t, home)
	s.write("schemas/kubernetes-4.1.0.json", "{")
	s.write("node_modules/@pulumi/kubernetes/package.json", `{"version": "4.1.0"}`)
	for _, name := range []string{"a.ts", "b.ts"} {
		s.settled(name, removedJob)
		s.expect(name, "removed-api")
	}
	s.until("a message", func() bool { return len(s.sent("window/showMessage")) > 0 })
	if shown := s.sent("window/showMessage"); len(shown) != 1 || !strings.Contains(shown[0], "using the built-in index") {
		t.Errorf("got %v", shown)
	}
}
