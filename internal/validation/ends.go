package validation

import (
	"strings"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// ends are how a string is known to start and to end. In one that is wholly known, each is all of it.
type ends struct {
	start, end string
	isWhole    bool
}

func wholly(written string) ends { return ends{written, written, true} }

func endsOf(part *resource.Part) ends {
	if written, isKnown := textOf(part); isKnown {
		return wholly(written)
	}
	outline, isOne := part.Value.Outline()
	if !isOne || text.HasPlaceholder(outline.String()) {
		return ends{}
	}
	start, end := outline.Ends()
	return ends{start: start, end: end}
}

// mayEqual is false for two strings that differ whatever is in the pieces that are not known.
func (e ends) mayEqual(other ends) bool {
	mayStartAlike := e.mayStartWith(other.start) && other.mayStartWith(e.start)
	mayEndAlike := e.mayEndWith(other.end) && other.mayEndWith(e.end)
	return mayStartAlike && mayEndAlike
}

func (e ends) mayStartWith(start string) bool {
	return strings.HasPrefix(e.start, start) || !e.isWhole && strings.HasPrefix(start, e.start)
}

func (e ends) mayEndWith(end string) bool {
	return strings.HasSuffix(e.end, end) || !e.isWhole && strings.HasSuffix(end, e.end)
}
