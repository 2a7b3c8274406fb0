package spelling

import (
	"strings"

	"github.com/hbollon/go-edlib"
)

// NearVersion reports whether what is not in the form of a version is one slip away from a known one.
func NearVersion(written, known string) bool {
	return IsNear(written, known, Careful) || edlib.OSADamerauLevenshteinDistance(written, known) == 1
}

// NearGroup reports whether a written API group is a near miss of a known one: one label is misspelt,
// the last label is another, or ".k8s.io" is added to or dropped from a built-in group.
func NearGroup(written, known string, builtIn bool) bool {
	const suffix = ".k8s.io"
	written = strings.ToLower(strings.TrimSpace(written))
	differsBySuffix := builtIn && (written+suffix == known || written == known+suffix)
	if written == known || differsBySuffix {
		return true
	}
	if strings.Count(written, ".") != strings.Count(known, ".") {
		return false
	}
	a, b := strings.Split(written, "."), strings.Split(known, ".")
	differing := -1
	for i := range a {
		if a[i] != b[i] {
			if differing >= 0 {
				return false
			}
			differing = i
		}
	}
	if len(a) > 1 && differing == len(a)-1 {
		return true
	}
	label, wanted := a[differing], b[differing]
	if builtIn {
		// A label such as k8s is too short to judge by itself.
		isOneEdit := len(known) >= 4 && edlib.OSADamerauLevenshteinDistance(label, wanted) == 1
		return isOneEdit || IsNear(label, wanted, Near)
	}
	if IsGroupSlip(written, known) {
		return true
	}
	distance, near := Distance(label, wanted, Careful)
	return near && distance == 1 // azmonitoring is a real neighbour of monitoring
}

// IsGroupSlip is IsSlip, but takes another letter in a first label as short as a cloud's services have for another group: ecs and eks.
func IsGroupSlip(written, known string) bool {
	const longestInitials = 3
	label, _, _ := strings.Cut(written, ".")
	wanted, _, _ := strings.Cut(known, ".")
	if label != wanted && len(wanted) <= longestInitials {
		return IsSwap(written, known) || isDoubled(written, known)
	}
	return IsSlip(written, known)
}
