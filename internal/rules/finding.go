package rules

import (
	"fmt"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/sites"
	"pulumi-k8s-ls/internal/syntax"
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
	return Off, fmt.Errorf("%q is not a severity; use %s", name, either(severityNames))
}

// Finding is one mistake.
type Finding struct {
	Rule     string
	Severity Severity
	Span     text.Span
	Message  string
	// API is the kind that a lifecycle finding is about.
	API *index.Kind

	fixes []func() Fix
}

// Fix is a cure for a finding.
type Fix struct {
	Title string
	// Safe means that the program then means the same object under the same Pulumi identity.
	Safe  bool
	Edits []text.Edit
}

// Fixes works out the cures, the best first. The findings of one run must not be asked concurrently.
func (f *Finding) Fixes() []Fix {
	var fixes []Fix
	for _, plan := range f.fixes {
		fix := plan()
		var consistent bool
		if fix.Edits, consistent = text.Normalize(fix.Edits); consistent && len(fix.Edits) > 0 {
			fix.Title = text.Printable(fix.Title)
			fixes = append(fixes, fix)
		}
	}
	return fixes
}

// offer adds a fix, whose edits wait until somebody asks. It does nothing for a finding that was not reported.
func (f *Finding) offer(title string, safe bool, edits func() []text.Edit) {
	if f != nil {
		f.fixes = append(f.fixes, func() Fix { return Fix{title, safe, edits()} })
	}
}

// offerValue adds the fix that gives a slot another value.
func (p *pass) offerValue(finding *Finding, slot sites.Slot, value string, safe bool) {
	whole := slot.Before + value + slot.After
	finding.offer(fmt.Sprintf("Change to %q", whole), safe, func() []text.Edit { return p.File.SetString(slot.Node, whole) })
}

// offerRemoval adds the fix that drops a slot's entry, unless others use the object that holds it.
func (p *pass) offerRemoval(finding *Finding, slot sites.Slot, safe bool) {
	if entry := slot.Entry; entry != nil && !slot.Conditional && !syntax.Shared(entry) && p.File.Editable(entry) {
		finding.offer("Remove "+entry.Text, safe, func() []text.Edit { return p.File.Remove(entry) })
	}
}

// either words a choice: "a", "a or b", "a, b or c".
func either(words []string) string {
	const most = 8
	switch {
	case len(words) > most:
		return fmt.Sprintf("%s or one of %d more", strings.Join(words[:most-1], ", "), len(words)-most+1)
	case len(words) > 1:
		return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
	}
	return strings.Join(words, "")
}

// didYouMean ends a message with a guess, if there is one.
func didYouMean(guesses []string) string {
	if len(guesses) == 0 {
		return ""
	}
	return "; did you mean " + either(guesses) + "?"
}

// shorten keeps a program's own text from swamping a message.
func shorten(value string) string {
	const most = 80
	if runes := []rune(value); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return value
}
