package python

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pulumi-k8s-ls/internal/walk"
)

func TestTheSDKIsFoundWherePulumiFindsIt(t *testing.T) {
	const installed = "/lib/python3.13/site-packages/pulumi_kubernetes-4.1.0.dist-info/METADATA"
	for name, files := range map[string]map[string]string{
		"Pulumi.json":    {"app/Pulumi.json": "{\n\t\"runtime\": {\"options\": {\"virtualenv\": \"..\\/env\"}}}", "env" + installed: ""},
		"uv's workspace": {"app/Pulumi.yaml": "runtime: {options: {toolchain: uv}}", "app/venv/x": "", "uv.lock": "", ".venv" + installed: ""},
		"Poetry's own folder": {
			"app/Pulumi.yaml": "runtime: python", "app/poetry.lock": "", "app/pyproject.toml": "",
			"app/poetry.toml": "[virtualenvs]\npath = '../envs'", "envs/other-AAAAAAAA-py3.13/x": "", "envs/app-MARK-py3.13" + installed: "",
		},
	} {
		root := walk.Resolved(t.TempDir())
		for path, content := range files {
			path = filepath.Join(root, strings.Replace(path, "MARK", poetrysMark(filepath.Join(root, "app")), 1))
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
				t.Fatal(err)
			}
		}
		if found := Language.Layout.FindSDK(filepath.Join(root, "app")); found.Version != "4.1.0" {
			t.Errorf("%s: got %+v", name, found)
		}
	}
}

func TestPoetrysMarkIsTheOneThatPoetryGave(t *testing.T) {
	if got := poetrysMark("/tmp/shop"); got != "T_7nVeKv" {
		t.Errorf("got %s", got)
	}
}
