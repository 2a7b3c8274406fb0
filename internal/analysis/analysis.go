// Package analysis is the one way from a text to its findings, which the editor and `check` share.
package analysis

import (
	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/rules"
	"pulumi-k8s-ls/internal/sites"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/walk"
)

// Context is what a program is judged against.
type Context struct {
	Index *index.Index
	rules.Config
}

// NewContext loads a project's index. The errors are those of the CRD files that its settings name.
func NewContext(p *project.Project) (Context, []error) {
	ix, problems := p.Index()
	config := rules.Config{Target: p.Target, Severities: map[string]rules.Severity{}}
	for name, severity := range p.Rules {
		config.Severities[name], _ = rules.ParseSeverity(severity) // the settings have been validated
	}
	return Context{ix, config}, problems
}

// Result is an analysed text.
type Result struct {
	*sites.Program
	Findings []rules.Finding
}

// Parse is a parser's Parse or Advance.
type Parse func(source string) (*syntax.File, error)

// Read parses a text and finds its sites. It fails only at a limit.
func (c Context) Read(parse Parse, source string) (*sites.Program, error) {
	if len(source) > syntax.MaxFileSize {
		return nil, walk.TooLarge(syntax.MaxFileSize)
	}
	file, err := parse(source)
	if err != nil {
		return nil, err
	}
	return sites.Find(file, c.Index), nil
}

// Analyze is Read, and then the rules.
func (c Context) Analyze(parse Parse, source string) (*Result, error) {
	program, err := c.Read(parse, source)
	if err != nil {
		return nil, err
	}
	return &Result{program, rules.Run(program, c.Config)}, nil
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
	edits, applied := rules.Batch(result.File, findings, unsafeToo)
	if len(edits) == 0 {
		return nil, nil
	}
	next, err := c.Analyze(parse, text.Apply(result.File.Source, edits))
	switch {
	case err == nil && (result.File.Broken() || !next.File.Broken()) && next.File.Source != result.File.Source:
		return next, applied
	case err != nil || len(findings) == 1:
		return nil, nil
	}
	if next, applied = c.round(parse, result, findings[:len(findings)/2], unsafeToo); next != nil {
		return next, applied
	}
	return c.round(parse, result, findings[len(findings)/2:], unsafeToo)
}
