package resource

import "pulumi-k8s-ls/internal/eval"

// ReleaseName is what Helm is told to call the installation of a chart.
type ReleaseName struct {
	// Value is where the user would change it.
	Value eval.View
	Text  string
	// IsOwn means that it comes from the resource's own name, and IsAutomatic that Pulumi adds a suffix to that.
	IsOwn, IsAutomatic bool
	Caller             *Resource
}

// releaseNames adds those that a call is known to give.
func (f *finder) releaseNames(s *send) {
	class, caller := s.classes[0], s.asCaller()
	if !class.isOfHelm() || class.Module == "helm/v2" || s.isTransformed() || caller.Options().Adopts {
		return
	}
	add := func(value eval.View, prefix string, like ReleaseName) {
		for arm := range value.Arms() {
			if written, known := arm.Text(); known && written != "" && !arm.Unsure() {
				like.Value, like.Text, like.Caller = arm, prefix+written, caller
				f.ReleaseNames = append(f.ReleaseNames, like)
			}
		}
	}
	bodies, own := s.bodies(), s.name
	if len(bodies) > 1 { // one condition may choose both
		own = own.Only()
	}
	for _, body := range bodies {
		given := body.Get("name").Value
		switch {
		case class.Module == "helm/v3" && class.Name == "Chart":
			if prefix, isKnown := releasePrefixOf(body); isKnown {
				add(own, prefix, ReleaseName{IsOwn: true})
			}
		case !isNothing(given):
			add(given, "", ReleaseName{})
		case !body.Open && !body.Unsure:
			add(own, "", ReleaseName{IsOwn: true, IsAutomatic: class.Name == "Release"})
		}
	}
}

// releasePrefixOf is what the older Chart puts before its own name.
func releasePrefixOf(body eval.Fields) (prefix string, isKnown bool) {
	if config := body.Get("config").Value; config.Exists() {
		body = config.Fields()
	}
	given := fieldOf(body, "resourcePrefix")
	if isNothing(given) {
		return "", true
	}
	written, isKnown := given.Only().Text()
	return written + "-", isKnown && written != ""
}
