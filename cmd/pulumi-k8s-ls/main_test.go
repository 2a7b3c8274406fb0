package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"pulumi-k8s-ls/internal/generate/pinned"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){name: main})
}

func TestCommands(t *testing.T) {
	schema, err := pinned.SchemaPath()
	if err != nil {
		t.Fatal(err)
	}
	example, _ := filepath.Abs("../../examples/shop")
	testscript.Run(t, testscript.Params{
		Dir: "testdata", UpdateScripts: os.Getenv("UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("SCHEMA", schema)
			env.Setenv("EXAMPLE", example)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "store": store, "validsarif": validSARIF},
	})
}

// exits STATUS ARGS... runs the product and holds it to an exact exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(name, args[1:]...)
	if exit, ok := err.(interface{ ExitCode() int }); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d", status)
	}
}

// store FORM FROM TO saves a text as other editors and systems do.
func store(ts *testscript.TestScript, _ bool, args []string) {
	content := ts.ReadFile(args[1])
	var err error
	switch args[0] {
	case "bom":
		content = "\ufeff" + content
	case "crlf":
		content = strings.ReplaceAll(content, "\n", "\r\n")
	case "cr":
		content = strings.ReplaceAll(content, "\n", "\r")
	case "tabs":
		content = strings.ReplaceAll(content, "    ", "\t")
	case "latin1":
		content, err = charmap.ISO8859_1.NewEncoder().String(content)
	case "utf16":
		content, err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content)
	case "deep":
		content = strings.Replace(content, "[", strings.Repeat("[", 20_000), 1)
	case "huge":
		content += strings.Repeat("\n", 11<<20)
	default:
		ts.Fatalf("unknown form %s", args[0])
	}
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[2]), []byte(content), 0o644))
}

// validsarif holds the last output to the SARIF 2.1.0 schema.
func validSARIF(ts *testscript.TestScript, _ bool, _ []string) {
	var report sarif.Report
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &report))
	ts.Check(report.Validate())
}
