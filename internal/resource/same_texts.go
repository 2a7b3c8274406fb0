package resource

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/eval"
)

// This file tells when two values are the same text, although that may not be known.

// withFallback is a value that is not known, or a text where that is missing.
type withFallback struct {
	given    *eval.Symbol
	fallback string
}

func fallbackIn(value eval.View) (withFallback, bool) {
	arms := slices.Collect(value.Arms())
	if len(arms) != 2 || arms[0].Symbol() == nil || !arms[0].StandsIfGiven() {
		return withFallback{}, false
	}
	fallback, isKnown := arms[1].Text()
	return withFallback{arms[0].Symbol(), fallback}, isKnown
}

// identityOf is the same for two values that are seen to be the same text. It is nil if that cannot be told.
func identityOf(value eval.View) any {
	if value.Kind() == eval.OneOf {
		if identity, hasFallback := fallbackIn(value); hasFallback {
			return identity
		}
	}
	value = value.Only()
	if written, known := value.Text(); known {
		return written
	}
	if value.Symbol() == nil {
		return nil
	}
	if owner := ownerOf(value, "metadata.name"); owner != nil {
		return owner
	}
	return value.Symbol()
}

// ownerOf is the resource whose property at one of some paths a value is, or nil.
func ownerOf(value eval.View, paths ...string) *made {
	symbol := value.Only().Symbol()
	if symbol == nil {
		return nil
	}
	root, keys := symbol.Root()
	owner, _ := root.Label.(*made)
	if !slices.Contains(paths, strings.Join(keys, ".")) {
		return nil
	}
	return owner
}
