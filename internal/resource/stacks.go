package resource

import (
	"slices"
	"strings"
	"sync"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/source/pulumifile"
)

// This file says what a stack's name and settings make of a run: which files it loads, and which resources it never makes.

// stack is one of the project's, with what it makes of a run's conditions.
type stack struct {
	pulumifile.Stack
	outcomes func() eval.Outcomes
}

func (r *Recording) takeStacks(all []pulumifile.Stack) {
	for _, one := range all {
		r.stacks = append(r.stacks, stack{one, sync.OnceValue(func() eval.Outcomes { return r.Given(r.answersOf(one)) })})
	}
}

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
		if path.IsRuledOut(stack.outcomes()) {
			continue
		}
		filled, isWhole := path.Filled(func(symbol *eval.Symbol) (string, bool) {
			input := f.inputs[symbol]
			if input == nil {
				return "", false
			}
			text, presence := input.in(stack.Stack)
			isAtHand := presence == pulumifile.Given || presence == pulumifile.Presumed
			return text, isAtHand && !strings.Contains(text, "://")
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
	for symbol, input := range r.inputs {
		text, presence := input.in(stack)
		isFlag := input.kind() == eval.Bool && (text == "true" || text == "false")
		isPlain := input.kind() == eval.Text || isFlag
		isLeftOut := presence == pulumifile.Absent && stack.Name != "" && !stack.MayInherit()
		if presence == pulumifile.Given && isPlain {
			answers = append(answers, eval.Answer{Symbol: symbol, Kind: input.kind(), Text: text})
		} else if isLeftOut {
			answers = append(answers, eval.Answer{Symbol: symbol, Kind: eval.Null})
		}
	}
	return answers
}

// isInNoStack reports whether every stack is seen to do without a value, as with a default that all override.
func (r *Recording) isInNoStack(value eval.View) bool {
	mayHave := func(one stack) bool { return !value.IsRuledOut(one.outcomes()) }
	return r.stacks != nil && !slices.ContainsFunc(r.stacks, mayHave)
}

// stacksWithout names those that are seen to do without a value. If all are, it may be for a stack that has no file, and none is named.
func (r *Recording) stacksWithout(value eval.View) (names []string) {
	for _, one := range r.stacks {
		if value.IsRuledOut(one.outcomes()) {
			names = append(names, one.Name)
		}
	}
	if len(names) == len(r.stacks) {
		return nil
	}
	return names
}

// IsOnlyForOthersThan reports whether some stacks, by their names, are all seen to do without a resource that another may make.
func (r *Resource) IsOnlyForOthersThan(names []string) bool {
	if r == nil || r.send == nil || r.send.run == nil || !r.presence.Exists() {
		return false
	}
	if r.load != nil && r.load.stack != "" {
		return !slices.Contains(names, r.load.stack)
	}
	without, isMadeByOthers := 0, false
	for _, one := range r.send.run.stacks {
		isAmong, mayMake := slices.Contains(names, one.Name), !r.presence.IsRuledOut(one.outcomes())
		isMadeByOthers = isMadeByOthers || mayMake && !isAmong
		if isAmong && !mayMake {
			without++
		}
	}
	return isMadeByOthers && without == len(names)
}
