package analysis

import (
	"crypto/sha256"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/rules"
	"pulumi-k8s-ls/internal/text"
)

// Fixed is a fix that has been made.
type Fixed struct {
	// Line counts from 1, in the text as it was then.
	Line  int
	Title string
	Safe  bool
}

// maxRounds is above the number of the SDK's modules, whose imports move one in a round.
const maxRounds = 100

// FixAll makes fixes until none is left, or they go in a circle.
func (c Context) FixAll(parse Parse, result *Result, unsafeToo bool) (*Result, []Fixed) {
	var fixed []Fixed
	seen := map[[sha256.Size]byte]bool{}
	for range maxRounds {
		seen[sha256.Sum256([]byte(result.File.Source))] = true
		next, applied := c.round(parse, result, result.Findings, unsafeToo)
		if next == nil || seen[sha256.Sum256([]byte(next.File.Source))] {
			break
		}
		mapper := text.NewMapper(result.File.Source, text.Bytes)
		for _, one := range applied {
			fixed = append(fixed, Fixed{Line: mapper.Position(one.Span.Start).Line + 1, Title: one.Title, Safe: one.Safe})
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
	if next == nil {
		return nil, nil
	}
	addsSyntaxError := !result.File.Broken() && next.File.Broken() || len(next.Malformed) > len(result.Malformed)
	if !addsSyntaxError && next.File.Source != result.File.Source {
		return next, applied
	}
	if len(findings) == 1 {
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
