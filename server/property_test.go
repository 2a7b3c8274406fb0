package server

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"go.lsp.dev/protocol"
	"golang.org/x/tools/txtar"

	"pulumi-k8s-ls/handlers"
	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/analysis"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/rules"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/workspace"
)

var (
	seed  = flag.Uint64("seed", 1, "the seed of the property tests")
	every = flag.Int("every", 40, "thin the prefixes and the mangled programs out to one in this many")
)

// programs lists the source files of all cases.
func programs(t testing.TB) []program {
	var all []program
	cases := archives(t)
	for _, path := range slices.Sorted(maps.Keys(cases)) {
		all = append(all, programsIn(cases[path])...)
	}
	return all
}

func programsIn(archive *txtar.Archive) (all []program) {
	for _, file := range archive.Files {
		if languages.ByPath(file.Name) != nil {
			all = append(all, readProgram(file))
		}
	}
	return all
}

func boundary(source string, offset int) int {
	for offset < len(source) && !utf8.RuneStart(source[offset]) {
		offset++
	}
	return offset
}

// randomEdit is mostly one that keeps the syntax whole.
func randomEdit(random *rand.Rand, source string) text.Edit {
	at := boundary(source, random.IntN(len(source)+1))
	after := func(mark string) int { return at + strings.Index(source[at:]+mark, mark) + len(mark) }
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	switch roll := random.IntN(10); {
	case roll < 4 && after(`: "`) < len(source):
		return text.Edit{Span: text.At(after(`: "`)), Text: pick("x", "é🚀", "v1", "")}
	case roll < 7 && after("{") < len(source):
		return text.Edit{Span: text.At(after("{")), Text: pick(`"kind": "Pod", `, `"a": labels, `, "\n", `"b": f(k8s), `, `"c": {"apiVersion": "v1", "kind": "pod"}, `)}
	case roll < 8 && after(", ") < len(source):
		return text.Edit{Span: text.At(after(", ")), Text: pick("# note\n", "// note\n", "[x for x in y], ", "x => x, ", "y as k8s.batch.v1beta1.CronJob, ")}
	}
	end := boundary(source, min(len(source), at+random.IntN(4)))
	return text.Edit{Span: text.Span{Start: at, End: end}, Text: pick("", "", `"`, "(", "}", "\r\n", "labels = 1\n")}
}

func TestEditsGiveWhatOpeningTheFinalTextGives(t *testing.T) {
	if testing.Short() {
		t.Skip("long")
	}
	for path, archive := range archives(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			editAtRandom(t, programsIn(archive))
		})
	}
}

func editAtRandom(t *testing.T, programs []program) {
	random := rand.New(rand.NewPCG(*seed, uint64(len(programs))))
	s := start(t, t.TempDir())
	for _, p := range programs {
		edited, fresh := "edited/"+p.name, "fresh/"+p.name
		s.settled(edited, p.source)
		for range 25 {
			change := randomEdit(random, s.texts[edited])
			if strings.HasSuffix(s.texts[edited][:change.Start], "\r") || strings.HasSuffix(s.texts[edited][:change.End], "\r") {
				continue // no position lies within a line break
			}
			undo := text.Edit{Span: text.Span{Start: change.Start, End: change.Start + len(change.Text)}, Text: change.In(s.texts[edited])}
			s.replace(edited, change.Span, change.Text)
			s.open(fresh, s.texts[edited])
			s.replace(edited, text.At(0), "") // the twin may install an operator, so this version is the one to compare
			if got, want := s.observe(edited), s.observe(fresh); !reflect.DeepEqual(got, want) {
				t.Fatalf("%s, after %+v:\n%s\ngot  %v\nwant %v", p.name, change, s.texts[edited], got, want)
			}
			if slices.Contains(flaws(p.name, s.texts[edited]), "a syntax error") {
				s.replace(edited, undo.Span, undo.Text)
			}
		}
		s.open(fresh, s.texts[edited]) // later programs may import it, and its last edit may have been undone
	}
}

// observe lists a document's diagnostics, and what each of its actions would make of it. Both folders read as one.
func (s *session) observe(name string) []any {
	seen := []any{strings.ReplaceAll(fmt.Sprint(s.diagnosed(name)), "/fresh/", "/edited/")}
	for _, one := range s.actions(name, span{End: position{Line: 1 << 20}}, "quickfix") {
		seen = append(seen, one.Title, one.Edit.Changes[s.uri(name)])
	}
	return seen
}

// exercise asks for everything at some offsets. It fails on a range outside the text, and a panic fails the test.
func exercise(t *testing.T, language *lang.Language, source string, offsets ...int) {
	loaded := analysis.Context{Index: index.New(index.Sources{}), Config: rules.Config{Target: index.DefaultTarget}}
	document := analysis.Document{Files: workspace.New(), Path: "untitled", Language: language}
	runs, _ := document.Parse(source)
	if runs == nil {
		return
	}
	result := loaded.Judge(runs)
	within := func(what string, span text.Span) {
		if span.Start < 0 || span.Start > span.End || span.End > len(source) {
			t.Fatalf("%s has the span %v, outside\n%s", what, span, source)
		}
	}
	for _, finding := range result.Findings {
		within(finding.Message, finding.Span)
		edits := rules.NewSilencer(result.Program).Silence(&finding)
		for _, fix := range finding.Fixes() {
			edits = append(edits, fix.Edits...)
		}
		for _, edit := range edits {
			within("a fix of "+finding.Message, edit.Span)
		}
	}
	view := &handlers.View{Client: handlers.Client{Unit: text.Bytes, Snippets: true}, Context: loaded, Result: result, Parse: document.Parse}
	mapper := text.NewMapper(source, text.Bytes)
	for _, offset := range offsets {
		at := mapper.Position(offset)
		cursor := protocol.Position{Line: uint32(at.Line), Character: uint32(at.Column)}
		view.Hover(cursor)
		view.Definition(cursor)
		if list := view.Completion(t.Context(), cursor); list != nil {
			for _, offered := range list.Items {
				// The protocol wants an item's range on one line, around the cursor.
				r := offered.TextEdit.(*protocol.TextEdit).Range
				if r.Start.Line != cursor.Line || r.End.Line != cursor.Line || r.Start.Character > cursor.Character || r.End.Character < cursor.Character {
					t.Fatalf("%q at %v has the range %v in\n%s", offered.Label, cursor, r, source)
				}
			}
		}
	}
}

// Short programs are asked at every offset of every prefix. Of long ones a sample of the prefixes is asked
// at the end, where the typing is, and at a random offset.
func TestRequestsOnPrefixes(t *testing.T) {
	if testing.Short() {
		t.Skip("long")
	}
	const short = 100
	for i, p := range programs(t) {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(*seed, uint64(i)))
			var all []int
			for end := range p.source + " " {
				switch all = append(all, end); {
				case len(p.source) <= short && len(p.cursors) > 0 || end == len(p.source) && !slices.Contains(flaws(p.name, p.source), "a syntax error"):
					exercise(t, languages.ByPath(p.name), p.source[:end], all...)
				case random.IntN(*every) == 0:
					exercise(t, languages.ByPath(p.name), p.source[:end], end, all[random.IntN(len(all))])
				}
			}
		})
	}
}

// Swapping tokens between programs reaches odd trees far sooner than a fuzzer's bytes do.
func TestRequestsOnMangledPrograms(t *testing.T) {
	if testing.Short() {
		t.Skip("long")
	}
	token, random, all := regexp.MustCompile(`\w+|\s+|.`), rand.New(rand.NewPCG(*seed, 0)), programs(t)
	for range 80_000 / *every {
		p := all[random.IntN(len(all))]
		tokens, at := token.FindAllString(p.source, -1), 0
		for range 1 + random.IntN(4) {
			donor := token.FindAllString(all[random.IntN(len(all))].source, -1)
			from := random.IntN(len(donor))
			at = random.IntN(len(tokens) + 1)
			tokens = slices.Replace(tokens, at, min(len(tokens), at+random.IntN(5)), donor[from:min(len(donor), from+random.IntN(5))]...)
		}
		exercise(t, languages.ByPath(p.name), strings.Join(tokens, ""), len(strings.Join(tokens[:at], "")))
	}
}

// All programs as seeds would take the fuzzer's whole time before it tried anything new.
func FuzzPrograms(f *testing.F) {
	const longest, oneIn = 1000, 5
	for i, p := range programs(f) {
		if len(p.source) <= longest && i%oneIn == 0 {
			f.Add(p.source, strings.HasSuffix(p.name, ".py"), uint(len(p.source)/2))
		}
	}
	f.Fuzz(func(t *testing.T, source string, isPython bool, offset uint) {
		language := languages.ByPath(map[bool]string{true: "a.py", false: "a.ts"}[isPython])
		exercise(t, language, source, int(offset%uint(len(source)+1)))
	})
}

func FuzzMessages(f *testing.F) {
	f.Add(`{"jsonrpc":"2.0","id":1,"method":"textDocument/hover","params":{"textDocument":{"uri":"untitled:a"},"position":{"line":0,"character":30}}}`)
	f.Add(`{"jsonrpc":"2.0","method":"textDocument/didChange","params":{"textDocument":{"uri":"untitled:a"},"contentChanges":[{"range":{"start":{"line":0,"character":3},"end":{"line":9,"character":-1}},"text":"x"}]}}`)
	f.Add(`{"jsonrpc":"2.0","id":"a","method":"textDocument/codeAction","params":{"textDocument":{"uri":"untitled:a"},"range":{},"context":{"only":["source"]}}}`)
	f.Add(`{"jsonrpc":"2.0","method":"workspace/didChangeConfiguration","params":{"settings":{"kubeVersion":1.30,"rules":{"unknown-kind":"hint"}}}}`)
	root := f.TempDir()
	f.Fuzz(func(t *testing.T, body string) {
		if strings.Contains(body, "exit") || strings.Contains(body, "shutdown") || strings.Contains(body, "crds") || strings.Contains(body, "file:") {
			t.Skip("it would end the session, or read this machine's files")
		}
		s := start(t, root)
		s.open("untitled:a", removedJob)
		s.must(s.SendBody(body))
		s.open("untitled:b", "")
		s.diagnosed("untitled:b")
		for _, message := range s.seen {
			if message.Error != nil && message.Error.Code == -32603 {
				t.Fatal(message.Error)
			}
		}
	})
}
