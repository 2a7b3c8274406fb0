package resource

import (
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
)

// Resource is an object that a program declares, with its kind, its body and its options.
type Resource struct {
	Names
	Maker Maker
	// Body holds the constructor's arguments, or the manifest's entries.
	Body eval.Fields
	// Patch marks an object that may leave fields out, and Read one that is only looked up.
	Patch, Read bool
	// Branched means that another branch of the program makes the same kind in another version.
	Branched bool
	// IsNamedByPatch means that it is a kustomization's patch, or that one finds it by its apiVersion.
	IsNamedByPatch bool
	// IsPatched means that a patch or a replacement may apply to it.
	IsPatched bool

	// send is nil for a manifest that stands free, and text is the string that holds one in YAML.
	send *send
	text eval.View
	// presence is some value that is there just when the resource is made.
	presence eval.View
	// mayExist means that the object is adopted, or that the body is forced onto one that may be there.
	mayExist bool
	// spared means that its transformations are only for other resources.
	spared bool
	// load is set for a manifest in a file, and replaced holds what kustomizations set in it.
	load     *load
	replaced *transformer
	// hasBoundedPatches means that nothing changes it besides what replaced and patchedLists hold.
	hasBoundedPatches bool
	patchedLists      [][]string
}

// Maker is what turns a body into a resource: a Class, Custom, a Group, or Nothing.
type Maker interface{ isMaker() }

// Class is a typed class, of the SDK or of a generated one. It sends its own apiVersion and kind.
type Class struct {
	index.Class
	// Callee is where the program names the class.
	Callee *syntax.Node
	// Away means that the class was handed to the code that calls it.
	Away bool
	// Mention is empty for a generated class.
	Mention Mention
}

// Custom is apiextensions.CustomResource.
type Custom struct{}

// Group is a ConfigGroup, a ConfigFile or a Directory that loads a manifest.
type Group struct {
	// Aliased means that it goes through the SDK's typed classes, which have aliases.
	Aliased bool
}

// Nothing is the maker of a manifest that stands free, and of what only stands for a call.
type Nothing struct{}

func (*Class) isMaker()  {}
func (Custom) isMaker()  {}
func (Group) isMaker()   {}
func (Nothing) isMaker() {}

// asCaller is a resource without a body, for what is said of a call's paths, files and strings.
func (s *send) asCaller() *Resource { return &Resource{Maker: Nothing{}, send: s} }

// MadeBy reports whether a site is a resource with one sort of maker.
func MadeBy[T Maker](site Site) bool {
	r, ok := site.(*Resource)
	if ok && r != nil {
		_, ok = r.Maker.(T)
		return ok
	}
	return false
}

// ClassOf is the typed class that makes a site, or nil.
func ClassOf(site Site) *Class {
	if !MadeBy[*Class](site) {
		return nil
	}
	r, _ := site.(*Resource)
	class, _ := r.Maker.(*Class)
	return class
}

// Pair is the apiVersion and the kind that the resource is sent with, if both are known.
func (r *Resource) Pair() (index.Pair, bool) {
	if class := ClassOf(r); class != nil {
		return class.Kind.Pair, true
	}
	return r.Names.Pair()
}

// Call is the call that makes the resource: a constructor, or the group that loads a manifest. It is nil if none is seen.
func (r *Resource) Call() *syntax.Node {
	if r.send == nil || !r.send.node.Is(syntax.Call) {
		return nil
	}
	return r.send.node
}

// Callers lists the calls that lead to the resource's, the nearest first.
func (r *Resource) Callers() []*syntax.Node {
	var calls []*syntax.Node
	if r.send != nil {
		for at := r.send.stack; at != nil; at = at.Caller {
			calls = append(calls, at.Call)
		}
	}
	return calls
}

// Name is the resource's own name in Pulumi. It is absent for a manifest, whose loader has the name.
func (r *Resource) Name() eval.View {
	if MadeBy[*Class](r) || MadeBy[Custom](r) {
		return r.send.name
	}
	return eval.View{}
}

// Transformed reports whether some function may change the resource's body before it is sent.
func (r *Resource) Transformed() bool {
	return r.send != nil && !r.spared && r.send.isTransformed()
}

// Replaces reports whether a transformation is seen to set a field, or one that holds it.
func (r *Resource) Replaces(keys ...string) bool {
	names, _ := r.Pair()
	if r.replaced != nil && r.replaced.replaces(names, keys) {
		return true
	}
	return r.Transformed() && slices.ContainsFunc(r.send.transformers, func(t *transformer) bool { return t.replaces(names, keys) })
}

// IsConditional reports whether only some runs make the resource.
func (r *Resource) IsConditional() bool { return !r.presence.IsAlwaysThere() }

// IsLost reports whether code that was cut short has left the resource's body unsure. It takes nil.
func (r *Resource) IsLost() bool { return r != nil && r.presence.Exists() && r.presence.IsLost() }

// IsInTemplate reports whether the resource is in a file whose text the program rewrites.
func (r *Resource) IsInTemplate() bool { return r != nil && r.load != nil && r.load.isTemplate }

// Loader is the name of the class that loads a manifest.
func (r *Resource) Loader() string { return r.loader().Name }

// HasCustomLoader reports whether that class is a CustomResource, for which the program parses a file.
func (r *Resource) HasCustomLoader() bool { return r.loader().isCustom() }

func (r *Resource) loader() Mention { return r.send.classes[0] }
