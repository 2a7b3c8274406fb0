package migrate

import (
	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
)

// Step is the move of one site.
type Step struct {
	Site     resource.Site
	From, To *index.Kind
}

// resource is the step's site, or nil if that only names a kind.
func (s Step) resource() *resource.Resource {
	r, _ := s.Site.(*resource.Resource)
	return r
}

// Destination words what the step moves to.
func (s Step) Destination() string {
	if s.renamesKind() {
		return s.To.String()
	}
	return s.To.APIVersion
}

// newVersion names the version that the step moves to, with its group if only that tells it from the old one.
func (s Step) newVersion() string {
	if s.From.Version() == s.To.Version() {
		return s.To.APIVersion
	}
	return s.To.Version()
}

// class is nil unless the site is a typed class.
func (s Step) class() *resource.Class { return resource.ClassOf(s.Site) }

func (s Step) isOfOperator() bool {
	_, isCompared := index.ChangesBetween(s.From.Pair, s.To.APIVersion)
	return isCompared || s.From.Life() != nil
}

func (s Step) renamesKind() bool { return !s.From.BuiltIn() && s.From.Kind != s.To.Kind }

// makesAnotherObject reports whether the cluster stores what a step moves to apart from what it moves from.
func (s Step) makesAnotherObject() bool {
	return s.renamesKind() || !s.From.BuiltIn() && s.From.Group() != s.To.Group()
}

// isCorrection reports whether a step only mends the spelling of a kind, which has then most likely never been deployed.
func (s Step) isCorrection() bool { return s.From.APIVersion == s.To.APIVersion }
