package rules

import (
	"fmt"
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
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

// plan adds fixes that wait until somebody asks. It does nothing for a finding that was not reported.
func (f *Finding) plan(fixes func() []Fix) {
	if f != nil {
		f.fixes = append(f.fixes, fixes)
	}
}

// offer adds one fix.
func (f *Finding) offer(title string, assess func() risk, edits func() []text.Edit) {
	f.plan(func() []Fix { return []Fix{assess().fix(title, edits())} })
}

// offerValue adds the fix that gives a slot another value.
func (p *pass) offerValue(finding *Finding, slot resource.Slot, value string, assess func() risk) {
	finding.plan(func() []Fix { return []Fix{p.valueFix(finding, slot, value, assess)} })
}

func (p *pass) valueFix(finding *Finding, slot resource.Slot, value string, assess func() risk) Fix {
	title := fmt.Sprintf("Change to %q", slot.Before+value+slot.After)
	return p.withReaders(assess(), finding, slot).fix(title, p.rewriteFor(finding.rule, slot, value))
}

// offerRemoval adds the fix that drops a slot's entry, unless others use the object that holds it.
func (p *pass) offerRemoval(finding *Finding, slot resource.Slot, assess func() risk) {
	if entry := slot.Entry; slot.InPlace() && !slot.Conditional && p.Editor.Editable(entry) {
		finding.offer("Remove "+entry.Text, assess, func() []text.Edit { return p.unlessShared(entry, p.Editor.Remove(entry)) })
	}
}

// unlessShared drops the edits to an entry of an object that others use too.
func (p *pass) unlessShared(entry *syntax.Node, edits []text.Edit) []text.Edit {
	if entry != nil && p.Editor.Shared(entry) {
		return nil
	}
	return edits
}

// didYouMean ends a message with a guess, if there is one.
func didYouMean(guesses []string) string {
	if len(guesses) == 0 {
		return ""
	}
	return "; did you mean " + text.Either(guesses) + "?"
}

// isNear reports whether what is written is a near miss of a name, which is evidence that it is meant for that.
func isNear(written, name string) bool {
	_, near := spelling.Distance(text.Shorten(written), name, spelling.Near)
	return near || spelling.IsSwap(written, name)
}

// nearNames lists the names that a written one may be meant as. The less that can be said against it, the nearer they must be.
func nearNames(written string, names []string, ceiling Severity) []string {
	written, strictness := text.Shorten(written), spelling.Careful
	if ceiling >= Warning {
		strictness = spelling.Loose
	}
	if near := orElse(spelling.Closest(written, names, strictness), spelling.Slips(written, names)); len(near) > 0 {
		return near
	}
	return nil
}
