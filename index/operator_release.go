package index

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// OperatorRelease is a release of an operator, or of a chart. The zero value is none.
type OperatorRelease struct{ major, minor, patch int }

// anyPatch stands in a release that names no patch, which is judged as the last one.
const anyPatch = math.MaxInt32

var operatorReleasePattern = regexp.MustCompile(`^v?(\d{1,6})\.(\d{1,6})(?:\.(\d{1,6}|x|\*))?(?:[-+][\w.+-]*)?$`)

// ParseOperatorRelease reads a release as people and tags write it: 1.16, v1.16.2 or 1.16.0-rc.1.
func ParseOperatorRelease(text string) (OperatorRelease, error) {
	match := operatorReleasePattern.FindStringSubmatch(strings.TrimSpace(text))
	if match == nil {
		return OperatorRelease{}, fmt.Errorf("%q is not a release; write it like 1.16 or v1.16.2", text)
	}
	number := func(digits string) int {
		if value, err := strconv.Atoi(digits); err == nil {
			return value
		}
		return anyPatch
	}
	return OperatorRelease{number(match[1]), number(match[2]), number(match[3])}, nil
}

// IsZero reports whether the release is none.
func (r OperatorRelease) IsZero() bool { return r == OperatorRelease{} }

// Compare orders releases.
func (r OperatorRelease) Compare(other OperatorRelease) int {
	return cmp.Or(cmp.Compare(r.major, other.major), cmp.Compare(r.minor, other.minor), cmp.Compare(r.patch, other.patch))
}

// Before reports whether the release is older than another.
func (r OperatorRelease) Before(other OperatorRelease) bool { return r.Compare(other) < 0 }

// Minor stands for any patch of the release.
func (r OperatorRelease) Minor() OperatorRelease { return OperatorRelease{r.major, r.minor, anyPatch} }

// First is the first patch of the release.
func (r OperatorRelease) First() OperatorRelease { return OperatorRelease{r.major, r.minor, 0} }

func (r OperatorRelease) String() string {
	if r.patch == anyPatch {
		return fmt.Sprintf("%d.%d", r.major, r.minor)
	}
	return fmt.Sprintf("%d.%d.%d", r.major, r.minor, r.patch)
}

// Short leaves out a patch of zero, as one does in naming the release that brought a change.
func (r OperatorRelease) Short() string {
	if r.patch == 0 {
		return r.Minor().String()
	}
	return r.String()
}

// MarshalText undoes UnmarshalText.
func (r OperatorRelease) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText is ParseOperatorRelease.
func (r *OperatorRelease) UnmarshalText(text []byte) (err error) {
	*r, err = ParseOperatorRelease(string(text))
	return err
}
