//go:build runtimes

package evaluator

import (
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// grammar makes programs. testdata/python.txtar has its format.
type grammar struct {
	files, rules map[string]string
	random       *rand.Rand
	count        int
}

func readGrammar(t *testing.T, name string) *grammar {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	g := &grammar{files: map[string]string{}, rules: map[string]string{}}
	for _, file := range archive.Files {
		if strings.Contains(file.Name, ".") {
			g.files[file.Name] = string(file.Data)
		} else {
			g.rules[file.Name] = strings.TrimSuffix(string(file.Data), "\n")
		}
	}
	return g
}

// write makes the program of a seed.
func (g *grammar) write(t *testing.T, folder string, seed uint64) {
	t.Helper()
	g.count = 0
	for i, name := range slices.Sorted(maps.Keys(g.files)) {
		g.random = rand.New(rand.NewPCG(seed, uint64(i)))
		write(t, filepath.Join(folder, name), g.expand(g.files[name], 0))
	}
}

var hole = regexp.MustCompile(`<(\w+|#)>`)

func (g *grammar) expand(template string, depth int) string {
	lines := strings.Split(strings.ReplaceAll(template, "⏎", "\n"), "\n")
	for i, line := range lines {
		indent := line[:len(line)-len(strings.TrimLeft(line, " "))]
		lines[i] = hole.ReplaceAllStringFunc(line, func(match string) string {
			return strings.ReplaceAll(g.choose(match, depth), "\n", "\n"+indent)
		})
	}
	return strings.Join(lines, "\n")
}

func (g *grammar) choose(match string, depth int) string {
	const maxDepth = 5
	if match == "<#>" {
		g.count++
		return strconv.Itoa(g.count)
	}
	ways, isRule := g.rules[strings.Trim(match, "<>")]
	if !isRule {
		return match // a type's argument
	}
	small, large, mayGrow := strings.Cut(ways, "\n~\n")
	if ways = small; mayGrow && g.random.IntN(maxDepth) >= depth-1 {
		ways += "\n" + large
	}
	all := strings.Split(ways, "\n")
	return g.expand(all[g.random.IntN(len(all))], depth+1)
}
