package analysis

import (
	"sync"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/rules"
	"pulumi-k8s-ls/internal/text"
)

// judgeAtEach merges the findings of several targets, and keeps the fixes that suit them all.
func (c Context) judgeAtEach(runs *resource.Runs, programs []*resource.Program) ([]rules.Finding, map[*resource.Resource]bool) {
	verdicts, noted := rules.RunAtEach(programs, c.Config)
	before := sync.OnceValue(func() []int { return rules.Breakages(verdicts) })
	try := func(edits []text.Edit) (was, is []int) {
		var changed *resource.Runs
		if runs.Again != nil {
			changed = runs.Again(text.Apply(programs[0].File.Source, edits))
		}
		if changed == nil { // nothing that names a kind is left
			return before(), make([]int, len(verdicts))
		}
		after, _ := rules.RunAtEach(c.programs(c.withOutside(changed), nil), c.Config)
		return before(), rules.Breakages(after)
	}
	return rules.Merge(programs[0].Index, verdicts, try), noted
}
