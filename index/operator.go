package index

import (
	_ "embed" // the generated table of operators
	"encoding/json"
	"slices"
	"sync"
)

//go:embed data/catalog/operators.json
var operatorTable []byte

// Operator is something that installs CRDs, and whose releases the catalogue knows.
type Operator struct {
	// Name is what settings call it.
	Name string `json:"name"`
	// Oldest and Newest bound the releases that the catalogue has.
	Oldest OperatorRelease `json:"oldest"`
	Newest OperatorRelease `json:"newest"`
	// Undated means that its lifecycles come from its notes, and its fields from some one release.
	Undated bool `json:"undated,omitempty"`
	// Manifests are the starts of the maker's URLs that go on with a release, without their scheme.
	Manifests []string `json:"manifests,omitempty"`
	// Channel is a word in those URLs, if another operator has the same ones.
	Channel string  `json:"channel,omitempty"`
	Charts  []Chart `json:"charts,omitempty"`
}

// Chart is a maker's chart that installs an operator.
type Chart struct {
	Name string `json:"name"`
	// From lists the repositories and registries that publish it, without their scheme.
	From []string `json:"from"`
	// Releases lists where the operator's release changes, unless the chart is numbered as the operator is.
	Releases []ChartRelease `json:"releases,omitempty"`
	// MinorOnly means that the chart counts its own patches.
	MinorOnly bool `json:"minorOnly,omitempty"`
	// Revives, if set, is a value that has the chart serve a dropped version again.
	Revives *Revival `json:"revives,omitempty"`
}

// ChartRelease says that a chart installs a release of its operator, from one of its own versions on.
type ChartRelease [2]OperatorRelease

// Revival is a value of a chart that serves a dropped apiVersion again.
type Revival struct {
	Value      string          `json:"value"`
	APIVersion string          `json:"apiVersion"`
	Since      OperatorRelease `json:"since"`
}

var operators = sync.OnceValue(func() (all []*Operator) {
	if err := json.Unmarshal(operatorTable, &all); err != nil {
		panic("index/data/catalog/operators.json: " + err.Error())
	}
	return all
})

// Operators lists the catalogue's operators by name. The caller must not change them.
func Operators() []*Operator { return operators() }

// OperatorNamed finds an operator, or returns nil.
func OperatorNamed(name string) *Operator {
	if i := slices.IndexFunc(operators(), func(o *Operator) bool { return o.Name == name }); i >= 0 {
		return operators()[i]
	}
	return nil
}

// Covers reports whether the catalogue has read a release.
func (o *Operator) Covers(release OperatorRelease) bool {
	return !release.Before(o.Oldest.First()) && !o.Newest.Minor().Before(release)
}

// Installs is the operator's release in one version of the chart. It is none if the chart is older than the catalogue knows.
// IsFloor means that the chart is newer, so that the release may be too.
func (c *Chart) Installs(version OperatorRelease) (release OperatorRelease, isFloor bool) {
	switch {
	case c.MinorOnly:
		return version.Minor(), false
	case c.Releases == nil:
		return version, false
	}
	for _, change := range c.Releases {
		if !version.Before(change[0]) {
			release = change[1]
		}
	}
	if isOfAnyAge := release.major == 0 && release.minor == 0; isOfAnyAge { // each patch of 0.0 may drop a version
		return OperatorRelease{}, false
	}
	return release, c.Releases[len(c.Releases)-1][0].Before(version)
}
