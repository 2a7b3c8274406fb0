// Package analysis is the one way from a text to its findings, which the editor and `check` share.
package analysis

import (
	"slices"
	"sync"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/operators"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/rules"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/workspace"
)

// Context is what a program is judged against.
type Context struct {
	Index *index.Index
	rules.Config
	// Installation gives what the repository installs, and Outside reads what programs name. Either may be nil.
	Installation func() *operators.Installation
	Outside      resource.Outside
}

// NewContext loads a project's index. The survey is asked for only if a program uses a custom kind.
// The errors are those of the CRD files that its settings name.
func NewContext(p *project.Project, survey func() *workspace.Survey) (Context, []error) {
	ix, problems := p.Index()
	config := rules.Config{Target: p.Target, Severities: map[string]rules.Severity{}, ConfiguresAutonaming: sync.OnceValue(p.ConfiguresAutonaming)}
	if len(p.Targets) > 1 {
		for _, release := range p.Targets {
			config.Targets = append(config.Targets, index.Target{Release: release, Stated: true})
		}
	}
	for name, severity := range p.Rules {
		config.Severities[name], _ = rules.ParseSeverity(severity) // the settings have been validated
	}
	installation := sync.OnceValue(func() *operators.Installation { return operators.Survey(p, survey()) })
	return Context{ix, config, installation, p.Outside()}, problems
}

// Result is an analysed text.
type Result struct {
	*resource.Program
	Findings []rules.Finding

	noted map[*resource.Resource]bool
}

// Parse gives the runs of a document if it had a text. They are nil if it would name no kind. It fails only at a limit.
type Parse func(source string) (*resource.Runs, error)

// Document is a file in a snapshot of the workspace.
type Document struct {
	Files *workspace.Snapshot
	// Root is the folder in which the files that import it are looked for.
	Root, Path string
	Language   *lang.Language
}

// Parse tries a text in the document's place.
func (d Document) Parse(source string) (*resource.Runs, error) {
	reading := d.Files.WithText(d.Path, source, d.Language).Read(d.Root, d.Path)
	return reading.Runs, reading.Err
}

// Around is a Parse for what bears on one offset, which is enough for completion and hover, and not for findings.
func (d Document) Around(offset int) Parse {
	return func(source string) (*resource.Runs, error) {
		reading := d.Files.WithText(d.Path, source, d.Language).Glance(d.Root, d.Path, offset)
		return reading.Runs, reading.Err
	}
}

// Read finds the sites of a text. It gives nil if the text names no kind, or is beyond a limit.
func (c Context) Read(parse Parse, source string) *resource.Program {
	runs, _ := parse(source)
	if runs == nil {
		return nil
	}
	return c.Find(runs)
}

// Find lists the sites of a file for completion and hover, with every operator at its newest installed release.
func (c Context) Find(runs *resource.Runs) *resource.Program {
	program := resource.Find(c.Index, c.withOutside(runs))
	if c.Installation == nil {
		return program
	}
	if ix := c.Installation().Newest(c.Index, program.CustomGroups(), runs.Installs()); ix != c.Index {
		return resource.Find(ix, c.withOutside(runs))
	}
	return program
}

func (c Context) withOutside(runs *resource.Runs) *resource.Runs {
	wider := *runs
	wider.Outside = c.Outside
	return &wider
}

// Judge applies the rules to a file's runs.
func (c Context) Judge(runs *resource.Runs) *Result { return c.judge(runs, nil) }

func (c Context) judge(runs *resource.Runs, settled resource.Settled) *Result {
	programs := c.programs(c.withOutside(runs), settled)
	if rules.Unsettles(programs[0]) {
		programs = c.programs(c.withOutside(runs), nil)
	}
	result := &Result{Program: programs[0]}
	if c.Targets == nil {
		result.Findings, result.noted = rules.Run(programs, c.Config)
	} else {
		result.Findings, result.noted = c.judgeAtEach(runs, programs)
	}
	return result
}

// programs finds the sites once for each release that their operators have in some stack.
func (c Context) programs(runs *resource.Runs, settled resource.Settled) []*resource.Program {
	programs := []*resource.Program{resource.FindAgain(c.Index, runs, settled)}
	if groups := programs[0].CustomGroups(); groups != nil && c.Installation != nil {
		if indexes := c.Installation().Indexes(c.Index, groups, runs.Installs()); indexes[0] != c.Index {
			programs = nil
			for _, ix := range indexes {
				programs = append(programs, resource.FindAgain(ix, runs, settled))
			}
		}
	}
	return programs
}

// Memory is what the judging of one version of a file leaves for the next.
type Memory struct {
	targets []index.Target
	settled resource.Settled
}

// JudgeAgain gives the findings of Judge, and passes over the bodies that were sound and have not changed.
func (c Context) JudgeAgain(runs *resource.Runs, memory Memory) (*Result, Memory) {
	targets := append([]index.Target{c.Target}, c.Targets...)
	if !slices.Equal(memory.targets, targets) {
		memory.settled = nil
	}
	result := c.judge(runs, memory.settled)
	return result, Memory{targets, result.Settle(result.noted)}
}

// Fixed is a fix that has been made.
type Fixed struct {
	// Line counts from 1, in the text as it was then.
	Line  int
	Title string
	Safe  bool
}

// maxRounds is above the number of the SDK's modules, whose imports move one in a round.
const maxRounds = 100

// FixAll makes fixes until none is left.
func (c Context) FixAll(parse Parse, result *Result, unsafeToo bool) (*Result, []Fixed) {
	var fixed []Fixed
	for range maxRounds {
		next, applied := c.round(parse, result, result.Findings, unsafeToo)
		if next == nil {
			break
		}
		mapper := text.NewMapper(result.File.Source, text.Bytes)
		for _, one := range applied {
			fixed = append(fixed, Fixed{mapper.Position(one.Span.Start).Line + 1, one.Title, one.Safe})
		}
		result = next
	}
	return result, fixed
}

// round makes the fixes of some findings, or returns nil. If together they add a syntax error it tries each half,
// so that one bad fix neither lands nor holds up the rest.
func (c Context) round(parse Parse, result *Result, findings []rules.Finding, unsafeToo bool) (*Result, []rules.Applied) {
	edits, applied := rules.Batch(result.Editor, findings, unsafeToo)
	if len(edits) == 0 {
		return nil, nil
	}
	next := c.judgeText(parse, result, text.Apply(result.File.Source, edits))
	switch {
	case next != nil && (result.File.Broken() || !next.File.Broken()) && next.File.Source != result.File.Source:
		return next, applied
	case next == nil || len(findings) == 1:
		return nil, nil
	}
	if next, applied = c.round(parse, result, findings[:len(findings)/2], unsafeToo); next != nil {
		return next, applied
	}
	return c.round(parse, result, findings[len(findings)/2:], unsafeToo)
}

// judgeText analyses the text that fixes leave. It gives nil at a limit.
func (c Context) judgeText(parse Parse, before *Result, source string) *Result {
	runs, err := parse(source)
	if err != nil {
		return nil
	}
	if runs == nil { // the fixes took out all that named a kind, as removing the last ignore comment may
		file, err := before.File.Language.Parse(before.File.Path, source, before.File)
		if err != nil {
			return nil
		}
		runs = resource.Alone(file)
	}
	return c.Judge(runs)
}
