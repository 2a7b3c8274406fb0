package resource

import (
	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
)

// KindWithID is the kind of the typed resource whose id in Pulumi a value is. It is nil for any other value.
func (p *Program) KindWithID(value eval.View) *index.Kind {
	symbol := value.Symbol()
	if symbol == nil || symbol.Key != "id" {
		return nil
	}
	owner, isMade := symbol.Owner.Label.(*made)
	if !isMade || owner.renders {
		return nil
	}
	named, _ := choose(p.Index, owner.classes)
	class, _ := p.Index.Class(named.Module, named.Name)
	return class.Kind
}
