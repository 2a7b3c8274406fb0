// Package analysis is the one way from a text to its findings, which the editor and `check` share.
package analysis

import (
	"slices"
	"sync"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/operators"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/rules"
	"pulumi-k8s-ls/internal/workspace"
)

// Context is what a program is judged against.
type Context struct {
	Index *index.Index
	rules.Config
	// Installation gives what the repository installs, and Outside reads what programs name. Either may be nil.
	Installation func() *operators.Installation
	Outside      resource.Outside

	project *project.Project
}

// NewContext loads a project's index. The survey is asked for only if a program uses a custom kind.
// The errors are those of the CRD files that its settings name.
func NewContext(p *project.Project, survey func() *workspace.Survey) (Context, []error) {
	ix, problems := p.Index()
	config := rules.Config{
		Target:               p.Target,
		Severities:           map[string]rules.Severity{},
		ConfiguresAutonaming: sync.OnceValue(p.ConfiguresAutonaming),
		OldestSDK:            sync.OnceValue(p.OldestSDK),
	}
	config.Targets = severalTargets(p.Targets)
	for name, severity := range p.Rules {
		config.Severities[name], _ = rules.ParseSeverity(severity) // the settings have been validated
	}
	installation := sync.OnceValue(func() *operators.Installation { return operators.Survey(p, survey()) })
	return Context{Index: ix, Config: config, Installation: installation, Outside: p.Outside(), project: p}, problems
}

// Result is an analysed text.
type Result struct {
	*resource.Program
	Findings []rules.Finding

	noted map[*resource.Resource]bool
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
	if c.Installation != nil {
		c.StillLacking = func(kind *index.Kind) *index.Installed { return c.Installation().StillLacking(kind) }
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
	plain := resource.FindAgain(c.Index, runs, settled)
	groups := plain.CustomGroups()
	if groups == nil || c.Installation == nil {
		return []*resource.Program{plain}
	}
	indexes := c.Installation().Indexes(c.Index, groups, runs.Installs())
	if indexes[0] == c.Index {
		return []*resource.Program{plain}
	}
	var programs []*resource.Program
	for _, ix := range indexes {
		programs = append(programs, resource.FindAgain(ix, runs, settled))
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
