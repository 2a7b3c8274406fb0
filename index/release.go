package index

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Release is a Kubernetes minor release: 34 stands for 1.34. Zero means none.
type Release int

// Newest is the last release that the lifecycle table describes in full.
const Newest Release = 37

var releasePattern = regexp.MustCompile(`^v?1\.([1-9]\d{0,2})(\.(\d+|x))?([-+][\w.+-]*)?$`)

// ParseRelease reads a release as people and clusters write it: 1.31, v1.31.4 or v1.31.4-gke.100.
func ParseRelease(text string) (Release, error) {
	match := releasePattern.FindStringSubmatch(strings.TrimSpace(text))
	if match == nil {
		return 0, fmt.Errorf("%q is not a Kubernetes release; write it like 1.31 or v1.31.4", text)
	}
	minor, err := strconv.Atoi(match[1])
	return Release(minor), err
}

func (r Release) String() string { return "1." + strconv.Itoa(int(r)) }

// Target is the release that a program is judged against.
type Target struct {
	Release Release
	// Stated is false when nobody chose the release, so that Newest stands in.
	Stated bool
}

// DefaultTarget applies where no flag, setting or snapshot names a release.
var DefaultTarget = Target{Release: Newest}

func (t Target) String() string {
	if t.Stated {
		return "target: " + t.Release.String()
	}
	return "target: " + t.Release.String() + " by default"
}
