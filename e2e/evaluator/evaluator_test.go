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

// runtime runs the programs of a language, each from its entry file.
type runtime struct {
	language, entry string
	command         *exec.Cmd
}

func python(t *testing.T) runtime {
	t.Helper()
	interpreter := filepath.Join(tools.Conda(t, "python", "python=3.12"), "python")
	return runtime{"python", "__main__.py", exec.Command(interpreter, "-B", "-W", "ignore", "testdata/run.py")}
}

func typeScript(t *testing.T) runtime {
	t.Helper()
	packages, err := nodesdk.InstallPackages("typescript-parser", "typescript@5.9.3")
	if err != nil {
		t.Fatal(err)
	}
	node := exec.Command("node", "testdata/run.js")
	node.Env = append(os.Environ(), "NODE_PATH="+filepath.Join(packages, "node_modules"))
	return runtime{"typescript", "index.ts", node}
}

func TestPython(t *testing.T) { compare(t, python(t)) }

func TestTypeScript(t *testing.T) { compare(t, typeScript(t)) }

func compare(t *testing.T, r runtime) {
	t.Parallel()
	g, top := readGrammar(t, r.language), cmp.Or(*keep, t.TempDir())
	folders := make([]string, *programs)
	for i := range folders {
		folders[i] = filepath.Join(top, fmt.Sprint(r.language, "-seed-", *seed+uint64(i)))
		g.write(t, folders[i], *seed+uint64(i))
	}
	var known, total int
	for i, all := range run(t, r.command, folders) {
		known += admit(t, filepath.Base(folders[i]), evaluate(t, folders[i], r.entry), all)
		for _, one := range all {
			total += leaves(one.Spec)
		}
	}
	// An evaluator that knows nothing is never wrong.
	if t.Logf("of %d texts that were sent, the evaluator knew %d", total, known); known < total/3 {
		t.Error("that is less than a third")
	}
}

// admit fails if the evaluator rules out something that a program sent. It counts the texts that the evaluator knew.
func admit(t *testing.T, program string, found map[string][]eval.View, all []sent) (known int) {
	t.Helper()
	for _, one := range all {
		best, admitted := bestMatch(found[one.Kind], one.Spec)
		if !admitted {
			t.Errorf("%s: %s was sent with %v, which the evaluator rules out", program, one.Kind, one.Spec)
			break
		}
		known += best
	}
	return known
}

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
