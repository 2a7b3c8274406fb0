package resource

import (
	"maps"

	"pulumi-k8s-ls/internal/eval"
)

// This file says when an object of the program is the very one that a name stands for, and no namesake.

// IsSurelyMeantBy reports whether the holder is the program's alone, and is there beside a part in every run that has that.
func (h *Holder) IsSurelyMeantBy(part *Part) bool {
	object, user := h.object, part.Resource
	isAlwaysThere := len(object.body.All) > 0 && part.Value.Needs(object.body.All[0].Value)
	return isAlwaysThere && object.isOwn() && object.sharesNamespace(user.Body) && shareProvider(object.sender, user.send)
}

// isOwn is false for a Service that only forwards a name, and for data that a type or an annotation may have a controller fill in.
func (o madeObject) isOwn() bool {
	if options := o.sender.asCaller().Options(); options.MayAdopt || options.IgnoreChanges != nil {
		return false
	}
	if o.kind == "Service" {
		return !fieldOf(fieldsAt(o.body, "spec"), "externalName").Exists()
	}
	secretType, _ := o.body.Get("type").Value.Text()
	return secretType != "kubernetes.io/service-account-token" && !fieldsAt(o.body, "metadata").Get("annotations").Exists()
}

func (o madeObject) sharesNamespace(body eval.Fields) bool {
	one, other := fieldsAt(o.body, "metadata"), fieldsAt(body, "metadata")
	own, others := one.Get("namespace").Value, other.Get("namespace").Value
	if o.constructor != nil && ownerOf(others, "metadata.namespace") == o.constructor.result {
		return true
	}
	if !own.Exists() && !others.Exists() {
		return !one.MayHaveMore() && !other.MayHaveMore()
	}
	return identityOf(own) != nil && identityOf(own) == identityOf(others)
}

// shareProvider matters since a provider has a cluster, and a default namespace.
func shareProvider(one, other *send) bool {
	return one != nil && other != nil && maps.Equal(one.providerSources(), other.providerSources())
}

// providerSources has, by their keys, the identities of the options that may give a call its provider.
func (s *send) providerSources() map[string]any {
	sources := map[string]any{}
	fields, isWhole := optionFields(s.options)
	for _, field := range fields {
		if field.Key == "provider" || field.Key == "providers" || field.Key == "parent" {
			sources[field.Key] = field.Value.Identity()
		}
	}
	if !isWhole {
		sources["others"] = s.options.Identity()
	}
	return sources
}
