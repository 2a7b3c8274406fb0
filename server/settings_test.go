package server

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pulumi-k8s-ls/internal/lspclient"
	"pulumi-k8s-ls/internal/project"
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
		"capabilities": object{"workspace": object{"configuration": true, "didChangeWatchedFiles": object{
			"dynamicRegistration": true, "relativePatternSupport": true,
		}}},
	})
	s.open("old/a.py", removedJob)
	s.open("new/a.py", removedJob)
	s.expect("old/a.py", "deprecated-api")
	s.expect("new/a.py", "removed-api")

	versions[s.uri("new")] = "1.20"
	s.must(s.Notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": []any{object{"uri": s.uri("new")}}}}))
	s.expect("new/a.py")
	s.until("watchers", func() bool {
		sent := strings.Join(s.sent("client/registerCapability"), "")
		return strings.Contains(sent, project.SettingsName) && strings.Contains(sent, `"baseUri":"`+s.uri("new"))
	})
	s.must(s.Notify("workspace/didChangeWorkspaceFolders", object{"event": object{"removed": []any{object{"uri": s.uri("new")}}}}))
	s.until("the end of its watchers", func() bool { return len(s.sent("client/unregisterCapability")) == 1 })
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

// A sweep reads the settings under the server's lock, and reading them may bring a message.
func TestADoubtAboutTheSettingsIsShownUnderTheLock(t *testing.T) {
	s := start(t, t.TempDir())
	s.write(project.SettingsName, "exclude: ['!keep']\n")
	go func() {
		s.server.mu.Lock()
		defer s.server.mu.Unlock()
		s.server.projects.SettingsFor(s.root)
	}()
	s.until("a message", func() bool {
		return strings.Contains(strings.Join(s.sent("window/showMessage"), ""), "takes nothing back in")
	})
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
