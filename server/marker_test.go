package server

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"golang.org/x/tools/txtar"

	"pulumi-k8s-ls/internal/check"
	editing "pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/report"
	"pulumi-k8s-ls/internal/rules"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/walk"
)

var update = flag.Bool("update", false, "rewrite the .fixed files in testdata")

const (
	cursorMark  = "‸"
	noteMark    = " ⇐ "
	fixedSuffix = ".fixed"
)

// program is a file of a case, without its marks. testdata/README.md has the format.
type program struct {
	name, source string
	// notes and cursors go by line, from 0.
	notes   map[int][]string
	cursors map[int]int
}

func readProgram(file txtar.File) program {
	p := program{name: file.Name, notes: map[int][]string{}, cursors: map[int]int{}}
	for i, line := range strings.Split(strings.TrimSuffix(string(file.Data), "\n"), "\n") {
		parts := strings.Split(line, noteMark)
		if at := strings.Index(parts[0], cursorMark); at >= 0 {
			p.cursors[i] = len(p.source) + at
		}
		p.source += strings.Replace(parts[0], cursorMark, "", 1) + "\n"
		p.notes[i] = parts[1:]
	}
	return p
}

// among leaves out the findings of the files that the program loads.
func (p program) among(findings []report.Finding) []report.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f report.Finding) bool { return f.Path != p.name })
}

func archives(t testing.TB) map[string]*txtar.Archive {
	paths, _ := filepath.Glob("testdata/*.txtar")
	all := map[string]*txtar.Archive{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[path] = archive
	}
	if len(all) == 0 {
		t.Fatal("there are no cases")
	}
	return all
}

func TestMarkers(t *testing.T) {
	for path, archive := range archives(t) {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			s := start(t, filepath.Join(t.TempDir(), "a prójekt"))
			s.write(project.SettingsName, "kubeVersion: 1.34\n")
			var programs []program
			for _, file := range archive.Files {
				p := readProgram(file)
				isData := strings.HasPrefix(filepath.Base(path), "files") && languages.OfData(p.name, "") != nil
				if s.write(p.name, p.source); isData || languages.ByPath(p.name) != nil && !walk.IsForeign(p.name) {
					programs = append(programs, p)
				}
			}
			whole := s.runCheck(".", nil).Findings
			for _, p := range programs {
				diagnostics := s.settled(p.name, p.source)
				if len(p.cursors) > 0 {
					s.checkCursors(p)
					continue
				}
				findings, own := p.among(s.runCheck(p.name, nil).Findings), p.among(whole)
				if !slices.EqualFunc(own, findings, func(a, b report.Finding) bool { return a.Range == b.Range && reflect.DeepEqual(a.Fixes, b.Fixes) }) {
					t.Errorf("%s has %v alone, and %v in a run on the project", p.name, findings, own)
				}
				s.checkFindings(p, findings, diagnostics)
				s.checkFixAll(p, archive)
				for _, fixed := range programs {
					if fixed.name == p.name || languages.ByPath(fixed.name) == nil {
						s.write(fixed.name, fixed.source)
					}
				}
			}
			if *update {
				s.must(os.WriteFile(path, txtar.Format(archive), 0o644))
			}
		})
	}
}

func (s *session) runCheck(name string, fixes check.Treatment) *check.Outcome {
	run := &check.Run{Workspace: project.NewWorkspace(project.Options{Rules: rules.Names()}), Folder: s.root, Fixes: fixes, ForceExclude: true}
	outcome, err := run.Paths(s.t.Context(), []string{name})
	s.must(err)
	return outcome
}

func (s *session) checkFindings(p program, findings []report.Finding, diagnostics []diagnostic) {
	if !slices.EqualFunc(findings, diagnostics, func(f report.Finding, d diagnostic) bool {
		return f.Rule == d.Code && f.Message == d.Message && f.Line == d.Range.Start.Line+1
	}) {
		s.t.Errorf("%s: check reports %v, but the server publishes %v", p.name, findings, diagnostics)
		return
	}
	for i, finding := range findings {
		line := finding.Line - 1
		if len(p.notes[line]) == 0 {
			s.t.Errorf("%s:%d: false alarm: %s: %s", p.name, finding.Line, finding.Rule, finding.Message)
			continue
		}
		if problem := s.mismatch(p, p.notes[line][0], finding, diagnostics[i]); problem != "" {
			s.t.Errorf("%s:%d: %s; got %s:%s %q with fixes %v", p.name, finding.Line, problem, finding.Rule, finding.Severity, finding.Message, finding.Fixes)
		}
		p.notes[line] = p.notes[line][1:]
		s.checkActions(p, finding, diagnostics[i], len(findings))
	}
	for line, notes := range p.notes {
		for _, note := range notes {
			s.t.Errorf("%s:%d: no finding for %q", p.name, line+1, note)
		}
	}
}

func (s *session) mismatch(p program, note string, finding report.Finding, published diagnostic) string {
	clauses := strings.Split(note, " | ")
	rule, severity, _ := strings.Cut(clauses[0], ":")
	if rule != finding.Rule || finding.Severity != severity && (severity != "" || finding.Severity != rules.Named(rule).Severity.String()) {
		return "want " + clauses[0]
	}
	for _, clause := range clauses[1:] {
		verb, argument, _ := strings.Cut(clause, " ")
		holds := false
		switch verb {
		case "on":
			holds = s.offsets(p.name, published.Range).In(p.source) == argument
		case "says":
			holds = strings.Contains(finding.Message, argument)
		case "nofix":
			holds = len(finding.Fixes) == 0
		case "safe", "unsafe":
			holds = len(finding.Fixes) > 0 && finding.Fixes[0].Safe == (verb == "safe") &&
				strings.Contains(applyFix(p.source, finding.Fixes[0]), strings.ReplaceAll(argument, "⏎", "\n"))
		case "related":
			holds = len(finding.Related) == 1 && len(published.RelatedInformation) == 1 &&
				strings.HasSuffix(fmt.Sprintf("%s:%d", finding.Related[0].Path, finding.Related[0].Line), argument) &&
				published.RelatedInformation[0].Location.URI == s.uri(finding.Related[0].Path)
		case "titled":
			holds = slices.ContainsFunc(finding.Fixes, func(fix report.Fix) bool { return strings.Contains(fix.Title, argument) })
		}
		if !holds {
			return "want " + clause
		}
	}
	return ""
}

func applyFix(source string, fix report.Fix) string {
	mapper := text.NewMapper(source, text.CodePoints)
	var edits []text.Edit
	for _, one := range fix.Edits {
		edits = append(edits, text.Edit{Text: one.Text, Span: text.Span{
			Start: mapper.Offset(text.Position{Line: one.Line - 1, Column: one.Column - 1}),
			End:   mapper.Offset(text.Position{Line: one.EndLine - 1, Column: one.EndColumn - 1}),
		}})
	}
	return text.Apply(source, edits)
}

// checkActions holds every action to the same rules: it is check's fix, it adds no flaw, and the finding goes.
func (s *session) checkActions(p program, finding report.Finding, published diagnostic, total int) {
	actions := s.actions(p.name, published.Range, "quickfix")
	var results []string
	for _, one := range actions {
		after := s.edited(p.name, one.Edit.Changes[s.uri(p.name)])
		results = append(results, after)
		before := flaws(p.name, p.source)
		for _, flaw := range flaws(p.name, after) {
			if !slices.Contains(before, flaw) {
				s.t.Errorf("%s:%d: %q adds %s:\n%s", p.name, finding.Line, one.Title, flaw, after)
			}
		}
		if one.Title == "Ignore "+finding.Rule+" on this line" && s.countAfter(p, after, "") >= total {
			s.t.Errorf("%s:%d: %q silences nothing:\n%s", p.name, finding.Line, one.Title, after)
		}
	}
	for _, fix := range finding.Fixes {
		isMove := strings.HasPrefix(fix.Title, "Migrate to ")
		if saysWhy := strings.ContainsAny(fix.Title, "(,"); isMove && fix.Safe == saysWhy {
			s.t.Errorf("%s:%d: %q must give a reason exactly if it is unsafe", p.name, finding.Line, fix.Title)
		}
		after := applyFix(p.source, fix)
		if !slices.Contains(results, after) {
			s.t.Errorf("%s:%d: no code action does what %q does", p.name, finding.Line, fix.Title)
		}
		if s.countAfter(p, after, finding.Message) >= s.countAfter(p, p.source, finding.Message) {
			s.t.Errorf("%s:%d: %q leaves its finding:\n%s", p.name, finding.Line, fix.Title, after)
		}
	}
}

// countAfter counts the diagnostics of another text in a program's place: all, or those with one message.
func (s *session) countAfter(p program, source, message string) int {
	s.change(p.name, object{"text": source})
	defer s.change(p.name, object{"text": p.source})
	return len(slices.DeleteFunc(s.diagnosed(p.name), func(d diagnostic) bool { return message != "" && d.Message != message }))
}

// flaws lists what would keep a program from running: a syntax error, and the names that nothing defines.
func flaws(name, source string) []string {
	language := languages.ByPath(name)
	if language == nil {
		return flawsOfYAML(source)
	}
	file, err := language.Parse(name, source, nil)
	if err != nil || file.Broken() {
		return []string{"a syntax error"}
	}
	var found []string
	editor := editing.New(file.File, language.Spelling, language.Fills, func(string) bool { return false })
	file.Walk(func(node *syntax.Node) {
		if editor.IsUndeclared(node) {
			found = append(found, "the undefined name "+node.Text)
		}
	})
	return found
}

func flawsOfYAML(source string) []string {
	for decoder := yaml.NewDecoder(strings.NewReader(source)); ; {
		if err := decoder.Decode(new(any)); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return []string{"a syntax error"}
		}
	}
}

// checkFixAll makes all fixes, which must converge, and compares the result with the case's .fixed file if it has one.
func (s *session) checkFixAll(p program, archive *txtar.Archive) {
	for _, left := range s.runCheck(p.name, check.MakeFixes{Unsafe: true}).Findings {
		if len(left.Fixes) > 0 && !left.Fixes[0].IsBlank {
			s.t.Errorf("%s:%d: the fixes do not converge: %s", p.name, left.Line, left.Message)
		}
	}
	fixed, err := os.ReadFile(filepath.Join(s.root, p.name))
	s.must(err)
	for i, file := range archive.Files {
		if file.Name != p.name+fixedSuffix || string(file.Data) == string(fixed) {
			continue
		}
		if archive.Files[i].Data = fixed; !*update {
			s.t.Errorf("%s: the fixes give\n%s\nwant\n%s", p.name, fixed, file.Data)
		}
	}
}

func (s *session) checkCursors(p program) {
	for line, offset := range p.cursors {
		items, hover := s.complete(p.name, offset), s.hover(p.name, offset)
		var labels []string
		for _, one := range items {
			labels = append(labels, one.Label)
		}
		if len(p.notes[line]) == 0 {
			s.t.Errorf("%s:%d: nothing is expected of the cursor", p.name, line+1)
		}
		for _, note := range p.notes[line] {
			if got, holds := s.holds(p, offset, note, items, labels, hover); !holds {
				s.t.Errorf("%s:%d: want %s; got %s", p.name, line+1, note, got)
			}
		}
	}
}

func (s *session) holds(p program, offset int, note string, items []item, labels []string, hover string) (got string, holds bool) {
	verb, argument, _ := strings.Cut(note, " ")
	words := strings.Fields(strings.ReplaceAll(argument, `""`, "\x00"))
	for i := range words {
		words[i] = strings.Trim(words[i], "\x00")
	}
	offered := func(word string) bool { return slices.Contains(labels, word) }
	got = fmt.Sprintf("%d items %q", len(labels), labels[:min(len(labels), 12)])
	switch verb {
	case "offers":
		return got, !slices.ContainsFunc(words, func(word string) bool { return !offered(word) })
	case "omits":
		return got, len(labels) > 0 && !slices.ContainsFunc(words, offered)
	case "first":
		return got, slices.Equal(labels[:min(len(words), len(labels))], words)
	case "only":
		return got, slices.Equal(labels, words)
	case "silent":
		return got + " and the hover " + hover, len(labels) == 0 && hover == ""
	case "hover":
		return hover, !slices.ContainsFunc(strings.Split(argument, " | "), func(part string) bool { return !strings.Contains(hover, strings.ReplaceAll(part, "⏎", "\n")) })
	case "defined":
		var location struct {
			URI   string
			Range span
		}
		s.at("definition", p.name, offset, &location)
		got = fmt.Sprintf("%s:%d", location.URI, location.Range.Start.Line+1)
		return got, strings.HasSuffix(got, "/"+argument)
	case "accept":
		label, wanted, _ := strings.Cut(argument, " | ")
		if i := slices.Index(labels, label); i >= 0 {
			got = s.edited(p.name, append(items[i].AdditionalTextEdits, items[i].TextEdit))
			return got, strings.Contains(got, strings.ReplaceAll(wanted, "⏎", "\n"))
		}
	}
	return got, false
}
