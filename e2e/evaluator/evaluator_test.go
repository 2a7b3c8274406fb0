//go:build runtimes

// Package evaluator holds the evaluator against Python and Node: whatever it calls known must be what a run sent.
// Run it with `make e2e-evaluator`.
package evaluator

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"pulumi-k8s-ls/e2e/nodesdk"
	"pulumi-k8s-ls/e2e/tools"
	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/workspace"
)

var (
	seed     = flag.Uint64("seed", 1, "the seed of the first program")
	programs = flag.Int("programs", 1000, "the number of programs in each language")
	keep     = flag.String("keep", "", "a folder to write the programs to")
)

// worlds is how often each program runs, with other answers from the code that the evaluator cannot see.
const worlds = 6

type sent struct {
	Kind string
	Spec any
}

func TestPython(t *testing.T) {
	python := filepath.Join(tools.Conda(t, "python", "python=3.12"), "python")
	compare(t, "python", "__main__.py", exec.Command(python, "-B", "testdata/run.py"))
}

func TestTypeScript(t *testing.T) {
	packages, err := nodesdk.InstallPackages("typescript-parser", "typescript@5.9.3")
	if err != nil {
		t.Fatal(err)
	}
	node := exec.Command("node", "testdata/run.js")
	node.Env = append(os.Environ(), "NODE_PATH="+filepath.Join(packages, "node_modules"))
	compare(t, "typescript", "index.ts", node)
}

func compare(t *testing.T, language, entry string, runner *exec.Cmd) {
	t.Parallel()
	g, top := readGrammar(t, language), cmp.Or(*keep, t.TempDir())
	folders := make([]string, *programs)
	for i := range folders {
		folders[i] = filepath.Join(top, fmt.Sprint(language, "-seed-", *seed+uint64(i)))
		g.write(t, folders[i], *seed+uint64(i))
	}
	var total tally
	for i, all := range run(t, runner, folders) {
		found := evaluate(t, folders[i], entry)
		for _, one := range all {
			best, admitted := bestMatch(found[one.Kind], one.Spec)
			if !admitted {
				t.Errorf("%s: %s was sent with %v, which the evaluator rules out", filepath.Base(folders[i]), one.Kind, one.Spec)
				break
			}
			total.known, total.all = total.known+best, total.all+leaves(one.Spec)
		}
	}
	// An evaluator that knows nothing is never wrong.
	if t.Logf("of %d texts that were sent, the evaluator knew %d", total.all, total.known); total.known < total.all/3 {
		t.Error("that is less than a third")
	}
}

type tally struct{ known, all int }

func run(t *testing.T, runner *exec.Cmd, folders []string) (results [][]sent) {
	t.Helper()
	runner.Args, runner.Stderr = slices.Concat(runner.Args, []string{strconv.Itoa(worlds)}, folders), os.Stderr
	out, err := runner.Output()
	if err == nil {
		err = json.Unmarshal(out, &results)
	}
	if err != nil || len(results) != len(folders) {
		t.Fatalf("the programs did not all run: %v", err)
	}
	return results
}

// evaluate lists the specs that the evaluator sees, by their kinds. It takes only the run of the program's first file.
func evaluate(t *testing.T, folder, entry string) map[string][]eval.View {
	t.Helper()
	reading := workspace.New().Read(folder, filepath.Join(folder, entry))
	if reading.Runs == nil {
		t.Fatalf("%s is not read: %v", folder, reading.Err)
	}
	specs := map[string][]eval.View{}
	for r := range resource.Of[*resource.Resource](resource.Find(index.New(index.Sources{}), reading.Runs)) {
		if !r.Loose {
			specs[r.Kind.Text] = append(specs[r.Kind.Text], r.Body.Get("spec").Value)
		}
	}
	return specs
}
