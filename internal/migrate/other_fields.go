package migrate

import (
	"slices"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/stack"
)

// editsAnotherField reports whether a literal that is edited also serves in a part of the same body that the move leaves as it is.
func (r *rewrite) editsAnotherField() bool {
	if len(r.editsIn) == 0 || r.resource() == nil {
		return false
	}
	search := fieldSearch{rewrite: r, openedPaths: map[string]bool{}, seen: map[any]bool{}}
	for _, one := range r.opened {
		search.openedPaths[spelling.Fold(one.path.String())] = true
	}
	return search.findsIn(r.resource().Body, nil, true)
}

type fieldSearch struct {
	*rewrite
	// openedPaths holds those that the move has looked into, and seen the objects that were met off those.
	openedPaths map[string]bool
	seen        map[any]bool
}

func (s fieldSearch) findsIn(fields eval.Fields, path stack.Path, isOpened bool) bool {
	for _, field := range fields.All {
		if !isOpened && field.Entry != nil && s.editsIn[field.Entry.Parent.Place()] != nil {
			return true
		}
		inner := append(slices.Clip(path), field.Key)
		isInnerOpened := isOpened && s.openedPaths[spelling.Fold(inner.String())]
		for _, value := range resource.OneOrMany(field.Value) {
			if value.Kind() != eval.Object || !isInnerOpened && s.seen[value.Identity()] {
				continue
			}
			if !isInnerOpened {
				s.seen[value.Identity()] = true
			}
			if s.findsIn(value.Fields(), inner, isInnerOpened) {
				return true
			}
		}
	}
	return false
}
