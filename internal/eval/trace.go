package eval

import (
	"iter"
	"maps"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// Trace is what a run saw, besides what it told its host. It is safe for concurrent use once the run has ended.
type Trace struct {
	// Tests and Stores are the comparisons with, and the writes to, the members of the values that were watched.
	Tests, Stores []Access
	// Probes are the other tests of such members, which are not followed.
	Probes []Probe
	// HasPremature means that some box was written into a text.
	HasPremature bool
	// TakesAllVariables means that some code asks for a table of them, through which it may read any.
	TakesAllVariables bool
	// CutShort lists the statements, and the code that nobody calls, whose budget ran out.
	CutShort []*syntax.Node
	// FilesRead holds the paths of the files that the program reads itself, and PathsHandedOn those that it gives to code out of sight.
	FilesRead, PathsHandedOn []string

	logic   *logic
	sources map[string]*lang.Source
	// taken holds each module's path with each name that another took from it, or would take if it were there.
	taken map[[2]string]bool
	lost  []period
	// standIns holds the texts that were keys into a table that is not known, or that a test looked out for.
	standIns map[*syntax.Node]bool
	// checked holds the literals that a test read, which is not followed and may stop the program on them.
	checked map[*syntax.Node]bool
	// examined holds those that went into any test which is not followed.
	examined map[*syntax.Node]bool

	// forks holds the conditions of the program's own tests.
	forks map[cond]bool
	// turns is the condition on which every piece of code that nobody calls is run.
	turns cond

	touches     map[*Symbol]*touches
	endingTests []endingTest
	holes       map[string]*Symbol
	reads
	// hasCursor means that the run answers a question of an editor, and gives no findings.
	hasCursor bool
}

// Source is a file that the run evaluated, or nil.
func (t *Trace) Source(path string) *lang.Source { return t.sources[path] }

// Sources yields the files that the run evaluated.
func (t *Trace) Sources() iter.Seq[*lang.Source] { return maps.Values(t.sources) }

// Files is the number of files that the run evaluated.
func (t *Trace) Files() int { return len(t.sources) }

// Imports reports whether some module took a name from another.
func (t *Trace) Imports(module, name string) bool { return t.taken[[2]string{module, name}] }

// Shed frees the conditions. No View of the run may be used afterwards.
func (t *Trace) Shed() { t.logic, t.forks = nil, nil }

// Access is a comparison or a write.
type Access struct {
	Subject *Symbol
	// Value is what the subject is compared with, or given. That of a removal is null.
	Value View
	Node  *syntax.Node
	// Negated marks a test for being different.
	Negated bool
	equal   cond
}

// Follows reports whether the access is reached only where a test found its two sides equal.
func (a Access) Follows(test Access) bool {
	return a.Value.moment.trace.logic.implies(a.Value.moment.guard, test.equal)
}

// Excludes reports whether no run reaches both of two accesses.
func (a Access) Excludes(other Access) bool {
	return a.Value.logic().excludes(a.Value.moment.guard, other.Value.moment.guard)
}

// Beside reports whether two accesses are reached on the same condition.
func (a Access) Beside(other Access) bool { return a.Value.moment.guard == other.Value.moment.guard }

// Stack is the calls that lead to a place, the innermost first. The nil Stack is the top of a file.
type Stack struct {
	Call   *syntax.Node
	Caller *Stack
}
