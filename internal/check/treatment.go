package check

import (
	"pulumi-k8s-ls/internal/analysis"
	"pulumi-k8s-ls/internal/report"
	"pulumi-k8s-ls/internal/text"
)

// Treatment is what a run does with the fixes: ShowFixes or MakeFixes.
type Treatment interface {
	includesUnsafe() bool
	treat(r *Run, result fileResult, file mended) fileResult
}

// mended is a file whose fixes have been made in memory.
type mended struct {
	path   string
	data   []byte
	before string
	after  *analysis.Result
	fixed  []analysis.Fixed
}

// ShowFixes writes them as a patch. Unsafe includes those that may change what the program does.
type ShowFixes struct{ Unsafe bool }

func (s ShowFixes) includesUnsafe() bool { return s.Unsafe }

func (ShowFixes) treat(r *Run, result fileResult, file mended) fileResult {
	result.diff = diffOf(r.nameToPatch(file.path), file.data, file.before, file.after.File.Source)
	return result
}

// MakeFixes changes the files. Unsafe includes those that may change what the program does.
type MakeFixes struct{ Unsafe bool }

func (m MakeFixes) includesUnsafe() bool { return m.Unsafe }

func (MakeFixes) treat(r *Run, result fileResult, file mended) fileResult {
	if len(file.fixed) == 0 {
		return result
	}
	name, source := r.display(file.path), file.after.File.Source
	result.before = result.findings
	result.findings = report.Locate(name, source, file.after.Findings, r.display)
	for _, one := range file.fixed {
		result.fixed = append(result.fixed, report.Fixed{Path: name, Line: one.Line, Title: one.Title, Safe: one.Safe})
	}
	content, err := text.Splice(file.data, source)
	if err != nil {
		return result.unsaved(err)
	}
	result.content = content
	return result
}
