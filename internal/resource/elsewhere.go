package resource

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/source/document"
	"pulumi-k8s-ls/internal/syntax"
)

// This file says what else may make an object that the program is not seen to make.

// MentionsToOperator reports whether a custom resource or a chart is given a name, so that it may make an object of that name.
func (p *Program) MentionsToOperator(name string) bool {
	isName := func(_ string, at *syntax.Node) bool {
		return at.Is(syntax.String) && at.Text == name && !isInReference(at)
	}
	return slices.ContainsFunc(p.operatorSends(), func(s *send) bool { return s.mayHold(isName) })
}

// isInReference reports whether a string is written in an object that only points at another, which no operator then makes.
func isInReference(name *syntax.Node) bool {
	object := name.Parent.Parent
	if !name.Parent.Is(syntax.Entry) || object == nil {
		return false
	}
	owner := object.Enclosing(syntax.Entry)
	return owner != nil && referencesByName[owner.Text] != ""
}

// OtherFilesMention reports whether a file that the program loads has a text under a key, so that it may make an object that has it.
func (p *Program) OtherFilesMention(key, value string) bool {
	return p.runs.Text != nil && p.inOtherFiles.Get([2]string{key, value}, func() (found bool) {
		for _, recording := range p.recordings {
			recording.Loaded(func(path string, _ *syntax.Node) {
				found = found || path != p.File.Path && document.MayHaveEntry(p.runs.Text(path), key, value)
			})
		}
		return found
	})
}

func (p *Program) installsFromOutside() bool {
	installs := p.runs.Installs()
	return installs.Downloads != nil || slices.ContainsFunc(installs.Charts, func(chart *Chart) bool { return chart.Local == "" })
}

// MayInstall reports whether an object of some name may come from a URL that the program loads, or from a chart that is named like it.
func (p *Program) MayInstall(name string) bool {
	installs := p.runs.Installs()
	return installs.Downloads != nil || slices.ContainsFunc(installs.Charts, func(chart *Chart) bool {
		release, known := chart.send.name.Text()
		return !known || strings.HasPrefix(name, release)
	})
}
