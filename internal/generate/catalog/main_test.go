package main

import (
	"archive/zip"
	"encoding/json"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pulumi-k8s-ls/index"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/tools/txtar"
)

// maker is a real git repository of the files in testdata/maker.txtar.
type maker struct{ root, folder, commit string }

func newMaker(t *testing.T) maker {
	t.Helper()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	archive, err := txtar.ParseFile("testdata/maker.txtar")
	must(t, err)
	files, err := txtar.FS(archive)
	must(t, err)
	m := maker{root: t.TempDir()}
	m.folder = filepath.Join(m.root, "acme", "garden")
	must(t, os.CopyFS(m.folder, files))
	m.git(t, "init")
	m.git(t, "add", ".")
	m.git(t, "commit", "-m", "Release")
	m.commit = m.git(t, "rev-parse", "HEAD")
	// The tip has nothing, so only a reader of the pinned commit succeeds.
	m.git(t, "rm", "-r", ".")
	m.git(t, "commit", "-m", "Move on")
	return m
}

func (m maker) git(t *testing.T, arguments ...string) string {
	t.Helper()
	common := []string{"-C", m.folder, "-c", "user.name=Test", "-c", "user.email=test@example.com"}
	output, err := exec.Command("git", append(common, arguments...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("git %s: %v\n%s", arguments[0], err, output)
	}
	return strings.TrimSpace(string(output))
}

func (m maker) localStore() store {
	return store{local: filepath.Join(m.root, "{owner}", "{name}", ".git")}
}

// row makes a line of sources.tsv. The last cells are the use and, if any, the kinds.
func (m maker) row(name, paths string, last ...string) string {
	address := "file://" + filepath.ToSlash(m.folder)
	return strings.Join(append([]string{name, "https://example.com", address, m.commit, "MIT", paths, "v1.0.0"}, last...), "\t")
}

// allUses has its rows in the reverse of their authority, which must not matter.
func (m maker) allUses() []string {
	return []string{
		m.row("Collection", "*.*/*.json", "collection"),
		m.row("Shed", "shed.example.com", "schemas", "LEDLamp=Cluster"),
		m.row("Garden", "crds", "crds"),
	}
}

func catalogFolder(t *testing.T, rows ...string) string {
	t.Helper()
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "sources.tsv"), []byte(sourcesHeader+"\n"+strings.Join(rows, "\n")+"\n"), 0o644))
	must(t, os.WriteFile(filepath.Join(folder, "operators.yaml"), nil, 0o644))
	must(t, os.Mkdir(filepath.Join(folder, "schemas"), 0o755))
	must(t, os.WriteFile(filepath.Join(folder, "schemas", "stale.zip"), nil, 0o644))
	return folder
}

// outputs maps the name of each generated file to its bytes.
func outputs(t *testing.T, folder string) map[string]string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(folder, "schemas", "*"))
	must(t, err)
	files := map[string]string{}
	for _, path := range append(paths, filepath.Join(folder, "kinds.tsv")) {
		if data, err := os.ReadFile(path); err == nil {
			files[filepath.Base(path)] = string(data)
		}
	}
	return files
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestGenerate(t *testing.T) {
	m := newMaker(t)
	folder := catalogFolder(t, m.allUses()...)
	var report strings.Builder
	must(t, generate(folder, m.localStore(), &report))

	if want := "8 pairs in 2 groups; 3 with fields; 0 with lifecycles, from 0 operators; 1 left out for want of a spelling\n"; report.String() != want {
		t.Errorf("reported %q, want %q", report.String(), want)
	}
	want := "apiVersion\tkind\tplural\tscope\tsource\tmarks\tlives\treplacement\n" +
		"garden.example.com/v1\tPHProbe\t\tNamespaced\tGarden\tfields scalable\t\t\n" +
		"garden.example.com/v1alpha1\tPHProbe\t\tNamespaced\tGarden\tunserved\t\t\n" +
		"garden.example.com/v1beta1\tPHProbe\t\tNamespaced\tGarden\tdeprecated\t\t\n" +
		"garden.example.com/v2\tPHProbe\t\t\t\t\t\t\n" +
		"shed.example.com/v1\tGPSTag\t\t\t\t\t\t\n" +
		"shed.example.com/v1\tLEDLamp\t\tCluster\tShed\tfields\t\t\n" +
		"shed.example.com/v1\tRake\t\t\t\tfields\t\t\n" +
		"shed.example.com/v2\tGPSTag\t\t\t\t\t\t\n"
	if got := outputs(t, folder)["kinds.tsv"]; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	schema, err := json.Marshal(historyIn(t, folder, "garden.example.com", "PHProbe", "v1").Joined())
	must(t, err)
	if want := `{"type":"object","fields":{` +
		`"spec":{"type":"object","required":["depth","greeting"],"waived":["greeting"],"fields":{` +
		`"beds":{"type":"array","items":{"type":"string"}},` +
		`"depth":{"type":"integer","default":"5","limits":{"minimum":1}},` +
		`"greeting":{"type":"string"},` +
		`"notes":{"type":"object","values":{"type":"string"}},` +
		`"soil":{"type":"string","default":"\"clay\"","enum":["clay","sand"]}}},` +
		`"status":{"type":"object","open":true}}}`; string(schema) != want {
		t.Errorf("got\n%s\nwant\n%s", schema, want)
	}
}

func historyIn(t *testing.T, folder, group, kind, version string) *index.History {
	t.Helper()
	archive, err := zip.OpenReader(filepath.Join(folder, "schemas", group+".zip"))
	must(t, err)
	defer archive.Close()
	archive.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor())
	data, err := fs.ReadFile(archive, kind+".json")
	must(t, err)
	var versions map[string]*index.History
	must(t, json.Unmarshal(data, &versions))
	return versions[version]
}

func TestFetchingGivesTheSameBytesAndIsCached(t *testing.T) {
	m := newMaker(t)
	folder := catalogFolder(t, m.allUses()...)
	must(t, generate(folder, m.localStore(), io.Discard))
	want := outputs(t, folder)

	fetching := store{cache: t.TempDir()}
	for _, step := range []string{"fetched", "cached"} {
		folder := catalogFolder(t, m.allUses()...)
		must(t, generate(folder, fetching, io.Discard))
		if !maps.Equal(outputs(t, folder), want) {
			t.Errorf("the %s commit gives other bytes", step)
		}
		must(t, os.RemoveAll(m.folder))
	}
}

func TestBadSourceIsAnErrorAndChangesNothing(t *testing.T) {
	m := newMaker(t)
	good := m.row("Garden", "crds", "crds")
	for _, test := range []struct{ name, row, want string }{
		{"no CRD", m.row("Bad", "crds/kustomization.yaml", "crds"), "its files define no custom kind"},
		{"only a built-in group", m.row("Bad", "crds/builtin.yaml", "crds"), "its files define no custom kind"},
		{"moved path", m.row("Bad", "crds gone", "crds"), `no YAML or JSON file matches "gone"`},
		{"broken YAML", m.row("Bad", "broken", "crds"), "broken/crd.yaml: "},
		{"listed kind is absent", m.row("Bad", "shed.example.com", "schemas", "Hoe=Cluster"), "no file holds a schema of Hoe"},
		{"unknown commit", strings.Replace(good, m.commit, strings.Repeat("1", 40), 1), "git ls-tree: "},
		{"moving commit", strings.Replace(good, m.commit, "main", 1), `sources.tsv:3: the commit "main" must be 40 hex digits`},
		{"no licence", strings.Replace(good, "\tMIT\t", "\t\t", 1), "sources.tsv:3: a row needs a value in every column"},
		{"unknown use", m.row("Bad", "crds", "all"), `the use "all" must be one of`},
		{"no kinds", m.row("Bad", "shed.example.com", "schemas"), "the kinds column is for"},
		{"bad scope", m.row("Bad", "shed.example.com", "schemas", "LEDLamp=Global"), `"LEDLamp=Global" must be`},
	} {
		t.Run(test.name, func(t *testing.T) {
			folder := catalogFolder(t, good, test.row)
			before := outputs(t, folder)
			if err := generate(folder, m.localStore(), io.Discard); err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want an error with %q", err, test.want)
			}
			if !maps.Equal(outputs(t, folder), before) {
				t.Error("the old catalogue changed")
			}
		})
	}
}
