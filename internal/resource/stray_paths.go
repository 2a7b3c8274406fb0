package resource

import (
	"regexp"

	"pulumi-k8s-ls/internal/eval"
)

// StrayPath is the path of a file, which a call is given where it takes what the file holds.
type StrayPath struct {
	Slot
	Caller *Resource
	// IsForChart tells a file of values from one of manifests.
	IsForChart bool
}

var dataFilePath = regexp.MustCompile(`^[\w./*-]+\.(ya?ml|json)$`)

func (f *follower) noteIfStrayPath(value eval.View, isForChart bool) {
	slot := SlotOf(value, nil)
	isPath := slot.Known && dataFilePath.MatchString(slot.Text)
	isSure := value.IsAlwaysThere() && !slot.Unsure // a helper may take either, and test for the file
	if isPath && isSure && !f.send.isItselfTransformed {
		f.named.strayPaths = append(f.named.strayPaths, StrayPath{slot, f.send.asCaller(), isForChart})
	}
}

// noteIfStrayValueFile takes one of a chart's files of values. A text in the place of an asset is left to a compiler that sees it.
func (f *follower) noteIfStrayValueFile(given eval.View) {
	if asset, holdsText := labelOf(given).(stringAsset); holdsText {
		f.noteIfStrayPath(asset.text.Only(), true)
		return
	}
	compiler := f.root.Language.SDK.Compiler
	if compiler == nil || given.At() != nil && !compiler.ChecksType(given.At()) {
		f.noteIfStrayPath(given, true)
	}
}
