package project

import (
	"path/filepath"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/resource"
)

// outcome is what a stack makes of a wording. They are in the order in which one piece decides for the whole.
type outcome int

const (
	written outcome = iota
	set
	// setOnCondition is a setting that the code may pass over although the stack has it.
	setOnCondition
	unknown
	secret
	unset
)

// Texts lists what a value may be in the stack. A setting that it has wins over what is written out, which is then its default.
// IsDoubtful means that something out of sight may take their place.
func (s Stack) Texts(wordings []resource.Wording) (texts []string, isDoubtful bool) {
	byOutcome := map[outcome][]string{}
	for _, wording := range wordings {
		text, result := s.spell(wording)
		byOutcome[result] = append(byOutcome[result], text)
	}
	switch {
	case byOutcome[secret] != nil:
		return nil, false
	case byOutcome[set] != nil:
		return byOutcome[set], byOutcome[unknown] != nil
	}
	mayBeInherited := byOutcome[unset] != nil && s.mayInherit()
	return append(byOutcome[written], byOutcome[setOnCondition]...), byOutcome[unknown] != nil || mayBeInherited
}

func (s Stack) spell(wording resource.Wording) (string, outcome) {
	var whole strings.Builder
	result := written
	for _, piece := range wording {
		switch {
		case piece.IsKnown:
			whole.WriteString(piece.Text)
		case piece.Setting == nil:
			result = max(result, unknown)
		default:
			value, presence := s.setting(piece.Setting.Namespace, piece.Setting.Path...)
			whole.WriteString(value)
			result = max(result, outcomeOf(presence, piece.Setting.Overrides))
		}
	}
	return whole.String(), result
}

func outcomeOf(setting presence, overrides bool) outcome {
	switch {
	case setting == absent:
		return unset
	case setting == hidden:
		return secret
	case overrides:
		return set
	}
	return setOnCondition
}

// textsIn lists what a value may be in any stack of a program. IsExact means that all of them are known to have the same.
func (w *Workspace) textsIn(program string, wordings []resource.Wording) (all []string, isExact bool) {
	isExact = true
	for _, stack := range w.stacks(filepath.Dir(program)) {
		texts, isDoubtful := stack.Texts(wordings)
		all = append(all, texts...)
		if isDoubtful || texts == nil {
			isExact = false
		}
	}
	slices.Sort(all)
	all = slices.Compact(all)
	return all, isExact && len(all) == 1
}
