package check

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pulumi-k8s-ls/internal/project"
)

const misspelt = `pod = {"apiVersion": "v1", "kind": "pod"}` + "\n"

// The rest of check is tested through the command, in cmd/pulumi-k8s-ls/testdata.
func TestFilesThatChangeDuringARun(t *testing.T) {
	folder := t.TempDir()
	write := func(name, content string) {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o644); err != nil {
			t.Error(err)
		}
	}
	for _, name := range []string{"changed.py", "gone.py", "still.py"} {
		write(name, misspelt)
	}
	run := &Run{Workspace: project.NewWorkspace(project.Options{}), Folder: folder, Fixes: MakeFixes{}}
	run.Progress = func(done, total int) {
		if done == total {
			write("changed.py", misspelt+"# newer\n")
			_ = os.Remove(filepath.Join(folder, "gone.py"))
		}
	}
	outcome, err := run.Paths(t.Context(), []string{"."})
	if err != nil {
		t.Fatal(err)
	}
	if outcome.Unwritten != 2 || len(outcome.Skipped) != 2 || !strings.Contains(outcome.Skipped[0].Reason, "changed while") || len(outcome.Findings) != 2 {
		t.Errorf("got %+v", outcome)
	}
	changed, _ := os.ReadFile(filepath.Join(folder, "changed.py"))
	still, _ := os.ReadFile(filepath.Join(folder, "still.py"))
	left, _ := os.ReadDir(folder)
	if string(changed) != misspelt+"# newer\n" || !strings.Contains(string(still), `"Pod"`) || len(left) != 2 {
		t.Errorf("got %q and %q among %v", changed, still, left)
	}
}

func TestAnErrorAfterTheFixesIsTold(t *testing.T) {
	folder := t.TempDir()
	gone := filepath.Join(folder, "gone")
	if err := errors.Join(os.WriteFile(filepath.Join(folder, "a.py"), []byte(misspelt), 0o644), os.Mkdir(gone, 0o755)); err != nil {
		t.Fatal(err)
	}
	run := &Run{Workspace: project.NewWorkspace(project.Options{}), Folder: folder, Fixes: MakeFixes{}}
	run.Progress = func(int, int) { _ = os.Remove(gone) }
	outcome, err := run.Paths(t.Context(), []string{"a.py", "gone"})
	if err != nil || len(outcome.Fixed) != 1 || len(outcome.Skipped) != 1 || !strings.Contains(outcome.Skipped[0].Reason, "gone") {
		t.Errorf("got %+v, %v", outcome, err)
	}
}

func TestAFolderPastTheLimitOnSourcesIsNamed(t *testing.T) {
	folder := t.TempDir()
	for i := range 20_001 {
		if err := os.WriteFile(filepath.Join(folder, strconv.Itoa(i)+".py"), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	run := &Run{Workspace: project.NewWorkspace(project.Options{}), Folder: folder}
	outcome, err := run.Paths(t.Context(), []string{"0.py"})
	if err != nil || len(outcome.Skipped) != 1 || !strings.Contains(outcome.Skipped[0].Reason, "limit of 20000 sources") {
		t.Errorf("got %+v, %v", outcome, err)
	}
}

func TestAFolderThatCannotBeReadIsNotCovered(t *testing.T) {
	folder := t.TempDir()
	closed := filepath.Join(folder, "closed")
	inClosed := filepath.Join(closed, "a.py")
	if err := errors.Join(os.Mkdir(closed, 0o755), os.WriteFile(inClosed, nil, 0o644)); err != nil {
		t.Fatal(err)
	}
	outcome := &Outcome{folders: []string{folder}, closed: []string{closed}}
	if outcome.Covers(inClosed) || !outcome.Covers(filepath.Join(folder, "gone.py")) {
		t.Error("only the file that is gone is known to have no findings")
	}
}
