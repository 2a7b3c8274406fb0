package rules

import (
	"fmt"
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// Severity says how much a finding matters.
type Severity int

// The severities, from the least.
const (
	Off Severity = iota
	Hint
	Warning
	Error
)

var severityNames = []string{"off", "hint", "warning", "error"}

func (s Severity) String() string { return severityNames[s] }

// ParseSeverity undoes String.
func ParseSeverity(name string) (Severity, error) {
	if i := slices.Index(severityNames, name); i >= 0 {
		return Severity(i), nil
	}
	return Off, fmt.Errorf("%q is not a severity; use %s", name, text.Either(severityNames))
}

// Finding is one mistake.
type Finding struct {
	Rule     string
	Severity Severity
	Span     text.Span
	Message  string
	// Subject, if set, tells the finding from others better than the text that it marks.
	Subject string
	// Object is the name of the resource that it is about, if that is known.
	Object string
	// API is the kind that a lifecycle finding is about.
	API     *index.Kind
	Related []Related
	// Targets lists those at which it holds, where there are several.
	Targets []string

	rule  *Rule
	fixes []func() []Fix
	// resource and bystanders may be nil.
	resource   *resource.Resource
	bystanders func() bystanders
	// inManifest tells apart the findings that stand on the URL of one.
	inManifest string
}

// MarksDeprecated reports whether what the finding marks has a successor.
func (f *Finding) MarksDeprecated() bool { return f.rule == deprecatedAPI || f.rule == deprecatedField }

// MarksUnnecessary reports whether what the finding marks does nothing.
func (f *Finding) MarksUnnecessary() bool { return f.rule == unusedIgnore }

// spot is what gets one finding, however many runs and targets object to it.
type spot struct {
	text.Span
	inManifest string
}

func (f *Finding) spot() spot { return spot{f.Span, f.inManifest} }

// Related is another place that helps to understand a finding.
type Related struct {
	// Source is the text of the file at Path.
	Path, Source string
	Span         text.Span
	Message      string
}

// Fix is a cure for a finding.
type Fix struct {
	Title string
	// Safe means that Pulumi then updates the same object in place, and that no other code sees a change.
	Safe  bool
	Edits []text.Edit
	// IsBlank means that it leaves a value to be filled in, so that no batch makes it.
	IsBlank bool
}

// Fixes works out the cures, the best first. The findings of one run must not be asked concurrently.
func (f *Finding) Fixes() []Fix {
	others := noBystanders
	if f.fixes != nil && f.bystanders != nil {
		others = f.bystanders()
	}
	if others == soundBystanders {
		return nil
	}
	var fixes []Fix
	for _, plan := range f.fixes {
		for _, fix := range plan() {
			var consistent bool
			if fix.Edits, consistent = text.Normalize(fix.Edits); !consistent || len(fix.Edits) == 0 {
				continue
			}
			if f.resource.IsInTemplate() {
				fix.warn("the program rewrites this file, and may look for the old text")
			}
			if others == doubtfulBystanders {
				fix.warn("another object is built from the same text, and may need it as it is")
			}
			fix.Title = text.Printable(fix.Title)
			fixes = append(fixes, fix)
		}
	}
	return fixes
}

func (f *Fix) warn(warning string) { f.Title, f.Safe = f.Title+" ("+warning+")", false }
