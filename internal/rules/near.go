package rules

import (
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/text"
)

// This file guesses what a wrong name was meant to be.

// didYouMean ends a message with a guess, if there is one.
func didYouMean(guesses []string) string {
	if len(guesses) == 0 {
		return ""
	}
	return "; did you mean " + text.Either(guesses) + "?"
}

// isNear reports whether what is written is a near miss of a name, which is evidence that it is meant for that.
func isNear(written, name string) bool {
	return spelling.IsNear(text.Shorten(written), name, spelling.Near) || spelling.IsSwap(written, name)
}

// nearNames lists the names that a written one may be meant as. The less that can be said against it, the nearer they must be.
func nearNames(written string, names []string, ceiling Severity) []string {
	written, strictness := text.Shorten(written), spelling.Careful
	if ceiling >= Warning {
		strictness = spelling.Loose
	}
	if near := orElse(spelling.Closest(written, names, strictness), spelling.Slips(written, names)); len(near) > 0 {
		return near
	}
	return nil
}

func orElse(preferred, fallback []string) []string {
	if len(preferred) > 0 {
		return preferred
	}
	return fallback
}
