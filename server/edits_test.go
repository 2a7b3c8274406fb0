//go:build runtimes

package server

import (
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pulumi-k8s-ls/e2e/runtimes"
	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/project"
)

// variant is a program, or what an edit makes of one.
type variant struct {
	runtimes.Program
	title string
	// original is the index of the program that was edited.
	original int
	// rewords marks a completion that replaces a word. Other code may count on the old one, as its user knows.
	rewords bool
}

// Run it with `make e2e-edits`.
func TestEveryEditLeavesAProgramThatParsesAndRuns(t *testing.T) {
	random := rand.New(rand.NewPCG(*seed, 0))
	var python, typescript []variant
	cases := archives(t)
	for _, path := range slices.Sorted(maps.Keys(cases)) {
		s := start(t, t.TempDir())
		s.write(project.SettingsName, "kubeVersion: 1.34\n")
		for _, file := range cases[path].Files {
			s.write(file.Name, readProgram(file).source)
		}
		for _, file := range cases[path].Files {
			if strings.HasSuffix(file.Name, ".py") {
				python = s.appendVariants(python, readProgram(file), random)
			} else if languages.ByPath(file.Name) != nil {
				typescript = s.appendVariants(typescript, readProgram(file), random)
			}
		}
	}
	t.Run("python", func(t *testing.T) { holdToOriginals(t, python, runtimes.Python) })
	t.Run("typescript", func(t *testing.T) { holdToOriginals(t, typescript, runtimes.TypeScript) })
}

func (s *session) appendVariants(all []variant, p program, random *rand.Rand) []variant {
	const itemsPerPlace = 3
	original := len(all)
	add := func(title, source string) {
		all = append(all, variant{runtimes.Program{Name: p.name, Source: source}, title, original, false})
	}
	add("", p.source)
	s.settled(p.name, p.source)
	for _, one := range s.actions(p.name, span{End: position{Line: 1 << 20}}, "quickfix", "source.fixAll") {
		add(one.Title, s.edited(p.name, one.Edit.Changes[s.uri(p.name)]))
	}
	for _, offset := range completionPlaces(p) {
		items := s.complete(p.name, offset)
		random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
		for i, one := range items {
			if i < itemsPerPlace || strings.HasSuffix(one.Label, "…") {
				add("completing "+one.Label, s.edited(p.name, append(one.AdditionalTextEdits, accepted(one))))
				all[len(all)-1].rewords = one.TextEdit.Range.Start != one.TextEdit.Range.End
			}
		}
	}
	return all
}

var placeStart = regexp.MustCompile(`[{(,] ?|\n *|["'][\w]|\w[:=]`)

// completionPlaces lists a program's cursors, and the places where an entry, a key or a value may be written.
func completionPlaces(p program) []int {
	places := slices.Sorted(maps.Values(p.cursors))
	for _, match := range placeStart.FindAllStringIndex(p.source, -1) {
		places = append(places, match[1]-1, match[1])
	}
	return places
}

var snippetPart = regexp.MustCompile(`\$\{\d+:?([^}]*)\}|\\(.)`)

// accepted is an item's edit with its tab stops left as they are.
func accepted(one item) edit {
	const snippet = 2
	if one.InsertTextFormat == snippet {
		one.TextEdit.NewText = snippetPart.ReplaceAllString(one.TextEdit.NewText, "$1$2")
	}
	return one.TextEdit
}

func holdToOriginals(t *testing.T, all []variant, judge func(*testing.T, []runtimes.Program) []runtimes.Verdict) {
	programs := make([]runtimes.Program, len(all))
	for i, one := range all {
		programs[i] = one.Program
	}
	verdicts := judge(t, programs)
	edits, clean := 0, 0
	for i, one := range all {
		before, after := verdicts[one.original], verdicts[i]
		if i == one.original && before.Syntax == "" && len(before.Raised) == 0 {
			clean++
		}
		if before.Syntax != "" || i == one.original {
			continue
		}
		edits++
		if after.Syntax != "" || !one.rewords && len(after.Raised) > len(before.Raised) {
			t.Errorf("%s: %s gives %s%q:\n%s", one.Name, one.title, after.Syntax, after.Raised, changedLines(all[one.original].Source, one.Source))
		}
	}
	const fewest = 20
	if t.Logf("%d edits of programs that parse; %d programs raise nothing", edits, clean); clean < fewest {
		t.Error("so few programs run that the generated SDK must be broken")
	}
}

func changedLines(before, after string) string {
	old := strings.Split(before, "\n")
	return strings.Join(slices.DeleteFunc(strings.Split(after, "\n"), func(line string) bool { return slices.Contains(old, line) }), "\n")
}
