package index

import (
	"fmt"
	"strings"
)

// Life says in which releases an operator serves a pair.
type Life struct {
	Operator string
	// Served lists the stretches in order. A pair that was carried back to older releases has several.
	Served       []Stretch
	DeprecatedIn OperatorRelease
}

// Stretch runs from one release to just before another. A bound that is none lies beyond what the catalogue has.
type Stretch struct{ From, Until OperatorRelease }

// Holds reports whether a release lies in the stretch.
func (s Stretch) Holds(release OperatorRelease) bool {
	return !release.Before(s.From) && (s.Until.IsZero() || release.Before(s.Until))
}

// RemovedIn is none for a pair that the newest release serves.
func (l *Life) RemovedIn() OperatorRelease { return l.Served[len(l.Served)-1].Until }

// IntroducedAfter is the first release after a given one that serves the pair, or none.
func (l *Life) IntroducedAfter(release OperatorRelease) OperatorRelease {
	for _, stretch := range l.Served {
		if release.Before(stretch.From) {
			return stretch.From
		}
	}
	return OperatorRelease{}
}

// StatusAt says what a release does with the pair.
func (l *Life) StatusAt(release OperatorRelease) Status {
	for _, stretch := range l.Served {
		switch {
		case !stretch.Holds(release):
		case !l.DeprecatedIn.IsZero() && !release.Before(l.DeprecatedIn):
			return Deprecated
		default:
			return Served
		}
	}
	if l.IntroducedAfter(release).IsZero() {
		return Removed
	}
	return Unavailable
}

// String is the form that the catalogue stores: operator=from..until,from..until!deprecated.
func (l *Life) String() string {
	bound := func(release OperatorRelease) string {
		if release.IsZero() {
			return ""
		}
		return release.String()
	}
	stretches := make([]string, len(l.Served))
	for i, stretch := range l.Served {
		stretches[i] = bound(stretch.From) + ".." + bound(stretch.Until)
	}
	return strings.TrimSuffix(fmt.Sprintf("%s=%s!%s", l.Operator, strings.Join(stretches, ","), bound(l.DeprecatedIn)), "!")
}

func readLife(stored string) *Life {
	bound := func(text string) OperatorRelease {
		release, _ := ParseOperatorRelease(text) // an empty one is none
		return release
	}
	operator, rest, _ := strings.Cut(stored, "=")
	stretches, deprecated, _ := strings.Cut(rest, "!")
	life := &Life{Operator: operator, DeprecatedIn: bound(deprecated)}
	for stretch := range strings.SplitSeq(stretches, ",") {
		from, until, _ := strings.Cut(stretch, "..")
		life.Served = append(life.Served, Stretch{bound(from), bound(until)})
	}
	return life
}

// Lives lists what each operator that has a pair does with it. There are several if an operator has channels, the widest last.
func (k *Kind) Lives() []*Life {
	var lives []*Life
	for stored := range strings.FieldsSeq(k.lives) {
		lives = append(lives, readLife(stored))
	}
	return lives
}

// Life is the one that the kind is judged by. It is nil for a kind whose operator's releases are not known, or have no say.
func (k *Kind) Life() *Life {
	lives := k.Lives()
	if len(lives) == 0 {
		return nil
	}
	for _, life := range lives {
		if k.Installed != nil && k.Installed.Operator == life.Operator {
			return life
		}
	}
	return lives[len(lives)-1]
}
