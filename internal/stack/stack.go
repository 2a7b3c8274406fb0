// Package stack says what Pulumi does to a running object when the code that declares it changes.
package stack

import (
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
)

// Outcome is what becomes of the object.
type Outcome int

// The outcomes, from the best to the worst.
const (
	Updated  Outcome = iota // it stays, and changes as the edit says
	Doubtful                // something else has a say
	Replaced
)

// Effect is an outcome with its cause.
type Effect struct {
	Outcome Outcome
	// Warning says what will happen, unless the object is simply updated.
	Warning string
}

// Change is an edit to the code of one object.
type Change struct {
	// Pair is what the object is afterwards.
	Pair    index.Pair
	IsPatch bool
	Options resource.Options
	// Paths are the fields that get another value, or come or go.
	Paths []Path
	// Restated are fields that now spell out a value that the object has already, so that ignoring them loses nothing.
	Restated []Path
}

// Effect holds a change against the provider's table and the resource's options.
func (c Change) Effect() Effect {
	ignored := parsePaths(c.Options.IgnoreChanges)
	seen := slices.Clone(c.Paths)
	for _, path := range c.Restated {
		if !slices.ContainsFunc(ignored, path.isWithin) {
			seen = append(seen, path)
		}
	}
	if field := firstOverlap(fixedFields(c.Pair, c.IsPatch), seen); field != nil {
		return Effect{Replaced, "Pulumi will replace the object, since " + field.String() + " changes"}
	}
	if option := firstOverlap(parsePaths(c.Options.ReplaceOnChanges), seen); option != nil {
		return Effect{Replaced, "Pulumi will replace the object, since replaceOnChanges has " + option.String()}
	}
	if option := firstOverlap(ignored, c.Paths); option != nil {
		return Effect{Doubtful, "Pulumi will not send all of it, since ignoreChanges has " + option.String()}
	}
	switch {
	case c.Options.Transformed:
		return Effect{Doubtful, "its transformations see the change, and may have Pulumi replace the object"}
	case c.Options.Hidden:
		return Effect{Doubtful, "Pulumi may replace the object, since its options are out of sight"}
	}
	return Effect{}
}
