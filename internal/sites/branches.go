package sites

import "pulumi-k8s-ls/internal/syntax"

// markBranches finds the resources that a program makes in one version or another, as it does to serve several releases.
func (f *finder) markBranches() {
	type choice struct {
		condition *syntax.Node
		kind      string
	}
	type branch struct {
		arm        *syntax.Node
		apiVersion string
		site       *Site
	}
	branches := map[choice][]branch{}
	for _, site := range f.Sites {
		pair, known := site.Pair()
		for arm := site.Node; known && site.Role <= Manifest && arm.Parent != nil; arm = arm.Parent {
			if parent := arm.Parent; (parent.Kind == syntax.If || parent.Kind == syntax.Choice || parent.Kind == syntax.Switch) &&
				parent.Head != arm {
				key := choice{parent, pair.Kind}
				branches[key] = append(branches[key], branch{arm, pair.APIVersion, site})
			}
		}
	}
	for _, all := range branches {
		first, differs := all[0], false
		for _, other := range all {
			differs = differs || other.arm != first.arm && other.apiVersion != first.apiVersion
		}
		for _, one := range all {
			one.site.Branched = one.site.Branched || differs
		}
	}
}
