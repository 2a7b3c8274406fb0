package resource

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/source/pulumifile"
)

// This file says what a stack's name and settings make of a run: which files it loads, and which resources it never makes.

// stackPath is a path as one stack has it. The name is empty for a path that is the same in all.
type stackPath struct {
	eval.View
	stack string
}

// inEachStack fills in the settings that a path is made of. It is left as it is for a stack that does not show them.
func (f *follower) inEachStack(path eval.View) (paths []stackPath) {
	if !path.HasHoles() {
		return []stackPath{{View: path}}
	}
	f.noteUnseenLoads() // a stack need not have a file in the repository
	isUnseen := false
	for _, stack := range f.stacks {
		if path.IsRuledOut(f.answersOf(stack)) {
			continue
		}
		filled, isWhole := path.Filled(func(symbol *eval.Symbol) (string, bool) {
			text, presence := f.settings[symbol].in(stack)
			return text, presence == pulumifile.Given && !strings.Contains(text, "://")
		})
		if isUnseen = isUnseen || !isWhole; isWhole {
			paths = append(paths, stackPath{filled, stack.Name})
		}
	}
	if isUnseen || paths == nil {
		paths = append(paths, stackPath{View: path})
	}
	return paths
}

// answersOf gives the settings that a stack is known to have, or to lack.
func (r *Recording) answersOf(stack pulumifile.Stack) (answers []eval.Answer) {
	for symbol, setting := range r.settings {
		if setting.Path == nil && !setting.IsStackName {
			continue
		}
		text, presence := setting.in(stack)
		isPlain := setting.kind == eval.Text || setting.kind == eval.Bool && (text == "true" || text == "false")
		isLeftOut := presence == pulumifile.Absent && stack.Name != "" && !stack.MayInherit()
		if presence == pulumifile.Given && isPlain {
			answers = append(answers, eval.Answer{Symbol: symbol, Kind: setting.kind, Text: text})
		} else if isLeftOut {
			answers = append(answers, eval.Answer{Symbol: symbol, Kind: eval.Null})
		}
	}
	return answers
}

// isInNoStack reports whether every stack is seen to do without a value, as with a default that all override.
func (r *Recording) isInNoStack(value eval.View) bool {
	mayHave := func(stack pulumifile.Stack) bool { return !value.IsRuledOut(r.answersOf(stack)) }
	return r.stacks != nil && !slices.ContainsFunc(r.stacks, mayHave)
}

// IsNeverMadeIn reports whether some stacks, by their names, are all seen to do without a resource.
func (r *Resource) IsNeverMadeIn(names []string) bool {
	if r == nil || r.send == nil || r.send.run == nil || !r.presence.Exists() {
		return false
	}
	run := r.send.run
	mayMake := func(name string) bool {
		if r.load != nil && r.load.stack != "" {
			return r.load.stack == name
		}
		at := slices.IndexFunc(run.stacks, func(stack pulumifile.Stack) bool { return stack.Name == name })
		return at < 0 || !r.presence.IsRuledOut(run.answersOf(run.stacks[at]))
	}
	return !slices.ContainsFunc(names, mayMake)
}
