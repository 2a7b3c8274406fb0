//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const (
	unfixed = `service = {"apiVersion": "v1", "kind": "service"}` + "\n"
	fixed   = `service = {"apiVersion": "v1", "kind": "Service"}` + "\n"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}

func TestAFixByRootKeepsTheOwner(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give a file away")
	}
	const user, group = 4321, 8765
	path := filepath.Join(t.TempDir(), "main.py")
	must(t, os.WriteFile(path, []byte(unfixed), 0o640))
	must(t, os.Chown(path, user, group))
	must(t, exec.Command(name, "check", "--fix", path).Run())
	var status syscall.Stat_t
	must(t, syscall.Stat(path, &status))
	if content := read(t, path); content != fixed || status.Uid != user || status.Gid != group {
		t.Errorf("the file belongs to %d:%d and holds %q", status.Uid, status.Gid, content)
	}
}

func TestCtrlCLeavesWholeFilesAndNoOthers(t *testing.T) {
	const count = 2000
	folder := t.TempDir()
	path := func(i int) string { return filepath.Join(folder, fmt.Sprintf("%04d.py", i)) }
	for i := range count {
		must(t, os.WriteFile(path(i), []byte(unfixed), 0o644))
	}
	var out strings.Builder
	command := exec.Command(name, "check", "--fix", folder)
	command.Stdout = &out
	must(t, command.Start())
	for read(t, path(0)) != fixed {
		must(t, t.Context().Err())
	}
	must(t, command.Process.Signal(os.Interrupt))
	exit, failed := errors.AsType[*exec.ExitError](command.Wait())

	left := 0
	for i := range count {
		switch content := read(t, path(i)); content {
		case unfixed:
			left++
		case fixed:
		default:
			t.Errorf("%s holds %q", path(i), content)
		}
	}
	if left == 0 {
		t.Skip("the run ended before the signal came")
	}
	if !failed || exit.ExitCode() != 2 || !strings.Contains(out.String(), "not fixed: the run was interrupted") {
		t.Errorf("%d files are left, and the run ends with %v", left, exit)
	}
	if entries, _ := os.ReadDir(folder); len(entries) != count {
		t.Errorf("the folder has %d files, not %d", len(entries), count)
	}
}
