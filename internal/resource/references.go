package resource

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
)

// Reference is an object that points at another.
type Reference struct {
	Names
	Group Slot
	// Spec says what sort of reference it is, and Part where in a body it stands.
	Spec *index.Reference
	Part *Part
}

// mayRefer is a quick test for a value that may hold a reference, since it has one of their keys.
func mayRefer(value eval.View) bool {
	return value.MayHold(func(key string, _ *syntax.Node) bool { return key == "kind" || strings.HasPrefix(key, "api") })
}

func (p *Part) referenceSpec() *index.Reference {
	builtIn := p.Kind != nil && p.Kind.BuiltIn()
	switch {
	case p.Schema != nil && p.Schema.Name != "":
		holder := ""
		if builtIn {
			holder = p.Kind.Kind
		}
		return index.ReferenceOf(p.Schema, p.Key, holder)
	case p.Untyped && !builtIn, p.isCustom():
		return index.CustomReferenceOf(p.Schema, p.Key, func(key string) bool { return p.Fields.Get(p.spellings(key)...).Exists() })
	}
	return nil
}

func (p *Part) spellings(key string) []string {
	if p.Translated {
		return []string{key, spelling.SnakeCase(key)}
	}
	return []string{key}
}

// slots reads a name in a reference, as far as it is known to reach the cluster.
func (p *Part) slots(key string, isLoose bool) []Slot {
	var slots []Slot
	for _, slot := range slotsOf(p.Fields, p.spellings(key)...) {
		if !p.Sends(slot.Value) {
			continue
		}
		if isLoose {
			slot = slot.unlessPattern()
		}
		slot.Unsure, slot.Known = slot.Unsure || p.Unsure, slot.Known && !p.IsReplaced(key)
		slots = append(slots, slot)
	}
	if slots == nil {
		return []Slot{{Conditional: true}}
	}
	return slots
}

// isOwnGroup tells the group of the part's resource. An operator needs no version to find its own kinds, and Tekton's manual gives none.
func (p *Part) isOwnGroup(written string) bool {
	return written != "" && p.Kind != nil && p.Kind.Group() == written
}

// reference adds a site if an object points at another.
func (f *finder) reference(part *Part) {
	spec := part.referenceSpec()
	if spec == nil {
		return
	}
	f.claim(part.Fields)
	has := func(key string) bool { return part.Fields.Get(part.spellings(key)...).Exists() }
	if spec.Purpose == index.DataSource && has("namespace") {
		spec.Refused = false // without the feature gate for that, the whole source is dropped
	}
	names := Names{Node: part.Fields.Object, Loose: spec.Custom}
	if spec.HasAPIVersion && (has("apiVersion") || spec.GroupKey == "") {
		combine(part.slots("apiVersion", spec.Custom), part.slots("kind", spec.Custom), func(apiVersion, kind Slot) {
			isGroupApart := spec.GroupKey != "" && has(spec.GroupKey) && isBareVersion(apiVersion.Text)
			if spec.Custom && (isGroupApart || part.isOwnGroup(apiVersion.Text)) {
				apiVersion.Known = false
			}
			names.APIVersion, names.Kind = apiVersion, kind
			f.add(&Reference{Names: names, Spec: spec, Part: part})
		})
		return
	}
	combine(part.slots(spec.GroupKey, true), part.slots("kind", true), func(group, kind Slot) {
		names.Kind = kind
		f.add(&Reference{names, group, spec, part})
	})
}

// referencesByName are the keys under which the kinds of a group point at an object that programs often make beside them.
var referencesByName = map[string]string{
	"backendRefs": "gateway.networking.k8s.io", "scaleTargetRef": "keda.sh", "issuerRef": "cert-manager.io",
	"secretStoreRef": "external-secrets.io",
}

// NamedTarget is the kind of such an object, and each of the names that a reference gives it.
func (r *Reference) NamedTarget() (kind string, names []*Part) {
	if !r.Part.isOwnGroup(referencesByName[r.Part.Key]) || r.Part.Fields.Open {
		return "", nil
	}
	at := slices.IndexFunc(r.Spec.Usual, func(usual index.GroupKind) bool { return r.Kind.Node == nil || usual.Kind == r.Kind.Text })
	if at < 0 || !r.isToGroup(r.Spec.Usual[at].Group) {
		return "", nil
	}
	inner := r.Part.Inner()
	for i := range inner {
		if inner[i].Key == "name" {
			names = append(names, &inner[i])
		}
	}
	return r.Spec.Usual[at].Kind, names
}

// isToGroup reports whether a reference names a group, or leaves it out.
func (r *Reference) isToGroup(group string) bool {
	if r.APIVersion.Node != nil {
		written, _ := index.SplitAPIVersion(r.APIVersion.Text)
		return r.APIVersion.Known && written == group
	}
	return r.Group.Node == nil || r.Group.Known && r.Group.Text == group
}
