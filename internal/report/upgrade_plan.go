package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/text"
)

// breakage is a release that stops serving some API: one of Kubernetes, or of an operator.
type breakage struct {
	operator string
	release  index.OperatorRelease
}

func breakageOf(api *index.Kind) (breakage, bool) {
	if life := api.Life(); life != nil {
		return breakage{life.Operator, life.RemovedIn()}, !life.RemovedIn().IsZero()
	}
	release, _ := index.ParseOperatorRelease(api.RemovedIn.String()) // it has the same form
	return breakage{release: release}, api.RemovedIn != 0
}

// writeUpgradePlan says which release of what stops serving which of the APIs that were found.
func writeUpgradePlan(w io.Writer, findings []Finding, p palette) {
	uses := map[breakage]map[string]int{}
	for _, finding := range findings {
		if finding.api == nil || finding.Rule == "unavailable-api" {
			continue
		}
		if at, breaks := breakageOf(finding.api); breaks {
			if uses[at] == nil {
				uses[at] = map[string]int{}
			}
			uses[at][strings.TrimSpace(finding.api.String())]++
		}
	}
	order := slices.SortedFunc(maps.Keys(uses), func(a, b breakage) int {
		return cmp.Or(cmp.Compare(a.operator, b.operator), a.release.Compare(b.release))
	})
	for i, at := range order {
		if i == 0 || order[i-1].operator != at.operator {
			fmt.Fprintln(w, p.paint("strong", "What breaks at which "+cmp.Or(at.operator, "Kubernetes")+" release:"))
		}
		heading := at.release.Short()
		for _, api := range slices.Sorted(maps.Keys(uses[at])) {
			fmt.Fprintf(w, "  %-5s %s (%s)\n", heading, api, text.Count(uses[at][api], "use"))
			heading = ""
		}
	}
	if len(uses) > 0 {
		fmt.Fprintln(w)
	}
}
