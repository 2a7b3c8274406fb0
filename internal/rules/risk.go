package rules

import (
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/stack"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// risk is what a fix may do besides curing its finding.
type risk struct {
	safe bool
	// warnings go into the fix's title.
	warnings []string
}

func (r risk) fix(title string, edits []text.Edit) Fix {
	if len(r.warnings) > 0 {
		title += " (" + strings.Join(r.warnings, "; ") + ")"
	}
	return Fix{Title: title, Safe: r.safe, Edits: edits}
}

func (r *risk) warn(warning string) {
	r.safe = false
	r.warnings = append(r.warnings, warning)
}

// unsafe is the risk of a guess, or of an edit that switches on what did nothing.
func unsafe() risk { return risk{} }

func warning(words string) func() risk { return func() risk { return risk{warnings: []string{words}} } }

func safeIf(safe bool) func() risk { return func() risk { return risk{safe: safe} } }

// correcting assesses the change of a value that never reached a cluster, so that no running object has it.
// That is safe if the new value is sure, and nothing else reads the old one.
func (p *pass) correcting(in *resource.Resource, value eval.View, sure bool) func() risk {
	return func() risk {
		// A string that stands free may be the data of anything.
		isFreeText := in != nil && in.Loose && value.At().Has(syntax.Embedded)
		isSureValue := sure && !value.Unsure() && !value.At().IsKey()
		if !isSureValue || isFreeText || p.Observed(value, in) || p.MayBeReadUnseen(value, in) {
			return risk{}
		}
		return risk{safe: in.HasInItsCall(value) || !p.ReachesOperator(value, in) && !p.IsDeclared(value)}
	}
}

const helmApplies = "Helm then applies it, which may change or replace running objects"

// changing assesses the change of a field that the cluster accepted, in an object that may be running.
func (p *pass) changing(part *resource.Part, key string) func() risk {
	return func() risk {
		if part == nil || part.Resource == nil || part.Kind == nil {
			return risk{}
		}
		if part.IsOfChart() {
			return risk{warnings: []string{helmApplies}}
		}
		change := stack.Change{
			Pair: part.Kind.Pair, IsPatch: part.Resource.Patch, Options: part.Resource.Options(), Paths: []stack.Path{append(part.Keys(), key)},
		}
		if effect := change.Effect(); effect.Outcome == stack.Replaced {
			return risk{warnings: []string{effect.Warning}}
		}
		return risk{}
	}
}

// reshaping adds to a risk that an entry gets another key, or a value of another type.
func (p *pass) reshaping(assess func() risk, entry *syntax.Node, in *resource.Resource) func() risk {
	return func() risk {
		assessed := assess()
		if p.MayObjectToShape(entry, in) {
			assessed.warn("a type of your own may have to change too")
		}
		return assessed
	}
}

// rekeying assesses the change of an entry's key.
func (p *pass) rekeying(owner *resource.Part, entry *syntax.Node, key string) func() risk {
	return func() risk {
		assessed := p.reshaping(p.changing(owner, key), entry, owner.Resource)()
		if owner.Value.Escaped() {
			assessed.warn("other code is given the object, and may look for the old key")
		}
		return assessed
	}
}
