package analysis

import (
	"slices"
	"sync"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/rules"
	"pulumi-k8s-ls/internal/text"
)

// severalTargets is nil for one release.
func severalTargets(releases []index.Release) (targets []index.Target) {
	if len(releases) > 1 {
		for _, release := range releases {
			targets = append(targets, index.Target{Release: release, Stated: true})
		}
	}
	return targets
}

// alsoAt is the context of a file that another project loads too, with these targets.
func (c Context) alsoAt(releases []index.Release) Context {
	all := append(slices.Clone(releases), c.Target.Release)
	for _, target := range c.Targets {
		all = append(all, target.Release)
	}
	slices.Sort(all)
	if c.Targets = severalTargets(slices.Compact(all)); c.Targets != nil {
		c.Target = c.Targets[len(c.Targets)-1]
	}
	return c
}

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
