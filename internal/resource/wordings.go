package resource

import (
	"path/filepath"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/source/document"
	"pulumi-k8s-ls/internal/source/pulumifile"
	"pulumi-k8s-ls/internal/walk"
)

// This file spells out the versions and URLs that a program takes from its stacks' settings, or from a file of data.

// Piece is a part of a text: what is written out, or a setting. With neither, it is not known.
type Piece struct {
	Text    string
	IsKnown bool
	Setting *Setting
	// notIn names the stacks that are seen to do without it, where some other may have it.
	notIn []string
}

// Wording is one way in which a text may come out.
type Wording []Piece

// unknownWordings are those of a text of which nothing is known.
var unknownWordings = []Wording{{Piece{}}}

// maxWordings bounds the ways of one text, and maxPieceDepth the templates within templates.
const (
	maxWordings   = 16
	maxPieceDepth = 8
)

// wordings lists the ways in which a value may come out as a text. An absent value has none.
func (f *follower) wordings(value eval.View, depth int) []Wording {
	var all []Wording
	// A text that a condition replaces is unsure. Without it, the one that replaces it would seem the only one.
	hasSureText := value.AnyArm(isSureText)
	for arm := range value.Arms() {
		own := f.wordingsOfArm(arm, depth)
		if written, known := arm.Text(); known && arm.Unsure() && hasSureText && !f.isInNoStack(arm) {
			own = append(own, Wording{{Text: written, IsKnown: true}})
		}
		without := f.stacksWithout(arm)
		for _, wording := range own {
			all = append(all, wording.absentFrom(without))
		}
	}
	if len(all) > maxWordings {
		return unknownWordings
	}
	return all
}

func (w Wording) absentFrom(stacks []string) Wording {
	marked := slices.Clone(w)
	for i := range marked {
		marked[i].notIn = slices.Concat(marked[i].notIn, stacks)
	}
	return marked
}

func isSureText(arm eval.View) bool {
	_, known := arm.Text()
	return known && !arm.Unsure()
}

func (f *follower) wordingsOfArm(arm eval.View, depth int) []Wording {
	written, known := arm.Text()
	if isSureText(arm) {
		return []Wording{{{Text: written, IsKnown: true}}}
	}
	if pieces := arm.Pieces(); pieces != nil && !known && depth < maxPieceDepth {
		return f.joined(pieces, depth+1)
	}
	if written, isInFile := f.textInFile(arm); isInFile {
		return []Wording{{{Text: written, IsKnown: true}}}
	}
	if arm.Kind() == eval.Null {
		return nil
	}
	return []Wording{{{Setting: f.settingOf(arm)}}}
}

func (f *follower) joined(pieces []eval.View, depth int) []Wording {
	all := []Wording{nil}
	for _, piece := range pieces {
		var longer []Wording
		for _, ending := range f.wordings(piece, depth) {
			for _, start := range all {
				longer = append(longer, slices.Concat(start, ending))
			}
		}
		all = longer
		if len(all) == 0 || len(all) > maxWordings {
			return unknownWordings
		}
	}
	return all
}

// textInFile reads a string that the program takes from a file which it has parsed.
func (f *follower) textInFile(value eval.View) (written string, isFound bool) {
	file, keys := value.InFile()
	root, _ := document.Parse([]byte(f.textOf(file))) // one that is broken has no members
	node := document.Member(root, keys...)
	if node == nil || node.ShortTag() != "!!str" {
		return "", false
	}
	return node.Value, true
}

// textOf is empty for a file whose path is not known.
func (f *follower) textOf(file eval.View) string {
	path, _, isKnown := file.Path()
	if !isKnown || !filepath.IsAbs(path) && f.folder == "" {
		return ""
	}
	return f.files.Text(walk.Absolute(f.folder, path))
}

// outcome is what a stack makes of a wording. They are in the order in which one piece decides for the whole.
type outcome int

const (
	writtenOut outcome = iota
	setInStack
	// setOnCondition is a setting that the code may pass over although the stack has it.
	setOnCondition
	outOfSight
	keptSecret
	unsetInStack
)

// TextsIn lists what a value may be in a stack. A setting that it has wins over what is written out, which is then its default.
// IsDoubtful means that something out of sight may take their place.
func TextsIn(stack pulumifile.Stack, wordings []Wording) (texts []string, isDoubtful bool) {
	byOutcome := map[outcome][]string{}
	for _, wording := range wordings {
		if slices.ContainsFunc(wording, func(piece Piece) bool { return slices.Contains(piece.notIn, stack.Name) }) {
			continue
		}
		text, result := wording.spell(stack)
		byOutcome[result] = append(byOutcome[result], text)
	}
	isDoubtful = byOutcome[outOfSight] != nil || hasSetting(wordings, func(setting *Setting) bool {
		_, presence := setting.in(stack)
		return presence == pulumifile.Presumed
	})
	switch {
	case byOutcome[keptSecret] != nil:
		return nil, false
	case byOutcome[setInStack] != nil:
		return byOutcome[setInStack], isDoubtful
	}
	mayBeInherited := byOutcome[unsetInStack] != nil && stack.MayInherit()
	return append(byOutcome[writtenOut], byOutcome[setOnCondition]...), isDoubtful || mayBeInherited
}

// MayBeSetUnseen reports whether a value reads a setting, in a project that has no stack's file at all.
func MayBeSetUnseen(stack pulumifile.Stack, wordings []Wording) bool {
	return stack.Name == "" && hasSetting(wordings, func(*Setting) bool { return true })
}

func hasSetting(wordings []Wording, fits func(*Setting) bool) bool {
	for _, wording := range wordings {
		for _, piece := range wording {
			if piece.Setting != nil && fits(piece.Setting) {
				return true
			}
		}
	}
	return false
}

func (w Wording) spell(stack pulumifile.Stack) (string, outcome) {
	var whole strings.Builder
	result := writtenOut
	for _, piece := range w {
		switch {
		case piece.IsKnown:
			whole.WriteString(piece.Text)
		case piece.Setting == nil:
			result = max(result, outOfSight)
		default:
			value, presence := piece.Setting.in(stack)
			whole.WriteString(value)
			result = max(result, outcomeOf(presence, piece.Setting.Overrides))
		}
	}
	return whole.String(), result
}

func outcomeOf(setting pulumifile.Presence, overrides bool) outcome {
	switch {
	case setting == pulumifile.Absent:
		return unsetInStack
	case setting == pulumifile.Hidden:
		return keptSecret
	case overrides:
		return setInStack
	}
	return setOnCondition
}
