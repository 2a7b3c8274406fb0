package rules

import (
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/validation"
)

// This file holds what the two rules on well-known keys share.

// keyUse is a key of a label, an annotation or a taint, be it written as a key or as a value.
type keyUse struct {
	validation.Use
	name string
}

func (k keyUse) place() place {
	if k.IsKey {
		return partPlace(k.Part, k.Part.KeyNode)
	}
	return partPlace(k.Part, k.Part.Value.At())
}

// keyUses yields those that have a prefix, as all well-known keys do.
func (p *pass) keyUses(yield func(keyUse) bool) {
	for _, use := range p.validated.Uses {
		name := use.Part.Key
		if !use.IsKey {
			name, _ = use.Part.Value.Text()
		}
		if !use.Role.IsKey() || !strings.Contains(name, "/") {
			continue
		}
		if isSent := use.Part.Value.Kind() != eval.Null && !use.Part.IsReplaced(); isSent && !yield(keyUse{use, name}) {
			return
		}
	}
}

// offerOtherKey leaves a label alone that something else may select by: a selector cannot follow it, and seldom can change.
func (p *pass) offerOtherKey(finding *Finding, key keyUse, cure string) {
	if key.Role == validation.Label && p.keys().inSelector[key.name] {
		return
	}
	if key.IsKey {
		p.offerKey(finding, key.Part, cure)
	} else {
		p.offerValue(finding, key.Part.Slot(), cure, p.changing(key.Part.Parent, key.Part.Key))
	}
}

// keyIndex says where a program uses each key.
type keyIndex struct {
	inSelector map[string]bool
	inResource map[placedKey]bool
}

type placedKey struct {
	name     string
	role     validation.Role
	resource *resource.Resource
}

func (p *pass) indexKeys() keyIndex {
	keys := keyIndex{map[string]bool{}, map[placedKey]bool{}}
	for key := range p.keyUses {
		keys.inResource[placedKey{key.name, key.Role, key.Part.Resource}] = true
		if key.Role == validation.Label && key.Part.Parent.Key != "labels" {
			keys.inSelector[key.name] = true
		}
	}
	return keys
}
