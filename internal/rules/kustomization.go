package rules

import (
	"fmt"

	"pulumi-k8s-ls/internal/text"
)

// reportStrayKeys reports only near misses, since a later kustomize may have more keys.
func (p *pass) reportStrayKeys() {
	for _, stray := range p.StrayKeys {
		written := stray.Node.Text
		near := nearNames(written, stray.Free, Hint)
		if near == nil {
			continue
		}
		at := place{node: stray.Node, resource: stray.Resource}
		finding := p.report(at, "a kustomization has no key %s, so kustomize will refuse it%s", text.Quote(written), didYouMean(near))
		for _, name := range near {
			finding.offer(fmt.Sprintf("Rename to %q", name), unsafe, func() []text.Edit {
				return p.Editor.Rename(stray.Node, name, p.Editor.MannerAt(stray.Node, false))
			})
		}
	}
}
