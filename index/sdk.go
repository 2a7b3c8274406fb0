package index

import (
	"slices"
	"strings"
)

// SDK is the list of classes in an installed SDK.
type SDK struct {
	pairs map[Pair]bool
	kinds *Layer
}

// NewSDK reads an SDK's type tokens.
func NewSDK(tokens []string) *SDK {
	sdk := &SDK{pairs: map[Pair]bool{}}
	for _, token := range tokens {
		if pair, ok := TokenPair(token); ok && !slices.Contains(pinned().tokens, token) && isAPIModule(pair) {
			sdk.pairs[pair] = true
		}
	}
	var kinds []*Kind
	for _, token := range tokens {
		if pair, _ := TokenPair(token); sdk.pairs[pair] && !sdk.isVariant(pair) {
			kinds = append(kinds, &Kind{Pair: pair, Origin: FromSDK})
		}
	}
	sdk.kinds = newLayer(kinds)
	return sdk
}

// isAPIModule tells Kubernetes' groups from the provider's own modules.
func isAPIModule(pair Pair) bool {
	return !slices.Contains([]string{"helm.sh", "yaml", "kustomize", "meta"}, pair.Group())
}

func (s *SDK) isVariant(pair Pair) bool {
	for _, suffix := range []string{"Patch", "List"} {
		if base, ok := strings.CutSuffix(pair.Kind, suffix); ok && s.pairs[Pair{pair.APIVersion, base}] {
			return true
		}
	}
	return false
}

func (s *SDK) layer() *Layer {
	if s == nil {
		return nil
	}
	return s.kinds
}

// Class finds a resource class by its SDK module and name, such as "batch/v1" and "CronJobPatch".
func (ix *Index) Class(module, name string) (Class, bool) {
	class, ok := ix.provider.classes[module+"/"+name]
	return class, ok
}

// HasClass reports whether the project's SDK has a class for the kind, as far as that is known.
func (ix *Index) HasClass(kind *Kind) bool {
	if sdk := ix.sdk(); sdk != nil && len(sdk.pairs) > 0 {
		return kind.Module != "" && sdk.pairs[kind.Pair]
	}
	if ix.HasOwnProvider() {
		return ix.provider.inSchema[kind.Pair]
	}
	return kind.Module != ""
}

// InputType finds the type behind an SDK input class, such as "core/v1" and "ServicePort". It may be nil.
func (ix *Index) InputType(module, name string) *Schema {
	label, version, _ := strings.Cut(module, "/")
	group, ok := ix.provider.modules[label]
	if !ok {
		return nil
	}
	if label == "meta" {
		group = label // its one resource, Status, is in the core group, but its types are not
	}
	return ix.provider.types.lookup(TypeName(Pair{JoinAPIVersion(group, version), name}))
}

// ModuleGroup is the API group behind an SDK module's name: "rbac" gives "rbac.authorization.k8s.io".
func (ix *Index) ModuleGroup(module string) (group string, ok bool) {
	group, ok = ix.provider.modules[module]
	return group, ok
}

// ProviderTokens lists the provider's types that have no pair, such as "kubernetes:helm.sh/v3:Release".
func (ix *Index) ProviderTokens() []string { return ix.provider.tokens }

// Class is a typed resource class of the SDK.
type Class struct {
	// Kind is the resource that the class, or each item of a List class, stands for.
	Kind *Kind
	// Variant is "", "Patch" or "List".
	Variant string
}

// Name is the class's name in both SDKs.
func (c Class) Name() string { return c.Kind.Kind + c.Variant }

// Sends is the pair that the class sends, whatever literals it is given.
func (c Class) Sends() Pair {
	if c.Variant == "List" {
		return Pair{c.Kind.APIVersion, c.Name()}
	}
	return c.Kind.Pair
}
