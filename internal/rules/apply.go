package rules

import (
	"slices"
	"sort"

	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/text"
)

// Batch picks the best fix of each finding, as far as they can be made together. Those that clash wait for the next run.
func Batch(editor *edit.Editor, findings []Finding, unsafeToo bool) (edits []text.Edit, fixed []Applied) {
	importsChanged := false
	for i := range findings {
		fixes := findings[i].Fixes()
		if len(fixes) == 0 {
			continue
		}
		best := fixes[0]
		isAllowed := best.Safe || unsafeToo
		if best.IsBlank || !isAllowed {
			continue
		}
		// Sites that move together have the same fix, and others may want the same import.
		added := slices.DeleteFunc(best.Edits, func(one text.Edit) bool {
			at := position(edits, one)
			return slices.Contains(edits[max(0, at-maxAtOnePlace):at], one)
		})
		if slices.ContainsFunc(added, func(one text.Edit) bool { return clashes(edits, one) }) {
			continue
		}
		// Each fix chose its names, and the imports that it counts on, without the others in sight.
		changesImports := slices.ContainsFunc(added, editor.TouchesImport)
		if changesImports && importsChanged {
			continue
		}
		importsChanged = importsChanged || changesImports
		for _, one := range added {
			edits = slices.Insert(edits, position(edits, one), one)
		}
		fixed = append(fixed, Applied{findings[i].Span, best.Title, best.Safe})
	}
	return edits, fixed
}

// Applied is a fix that a batch makes.
type Applied struct {
	Span  text.Span
	Title string
	Safe  bool
}

// maxAtOnePlace is above the number of insertions that one fix makes at one offset.
const maxAtOnePlace = 16

// position is where an edit belongs among sorted ones: after all that start no later.
func position(sorted []text.Edit, one text.Edit) int {
	return sort.Search(len(sorted), func(i int) bool {
		return sorted[i].Start > one.Start || sorted[i].Start == one.Start && sorted[i].End > one.End
	})
}

// clashes reports whether an edit overlaps or touches another. Two that touch may each count on the comma between them.
func clashes(sorted []text.Edit, one text.Edit) bool {
	at := position(sorted, one)
	touchesEarlier := at > 0 && sorted[at-1].End >= one.Start
	touchesLater := at < len(sorted) && sorted[at].Start <= one.End
	return touchesEarlier || touchesLater
}
