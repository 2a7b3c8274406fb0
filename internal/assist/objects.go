package assist

import (
	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/validation"
)

// This file completes the names of the program's other objects, and of their keys and ports.

func namesOtherObject(part *resource.Part) bool {
	_, isMember := validation.MemberOf(part)
	return isMember || validation.RoleOf(part).IsKind()
}

func otherObjectPlace(program *resource.Program, part *resource.Part, node *syntax.Node, offset int) *place {
	here := valuePlace(program.Editor, node, offset, func() []Item { return objectItems(program, part) })
	if here != nil {
		here.namesOtherObject = true
	}
	return here
}

func objectItems(program *resource.Program, part *resource.Part) []Item {
	var names []string
	if member, isMember := validation.MemberOf(part); isMember && part.Schema.Type != index.Integer {
		for _, holder := range program.Holders().MeantBy(member.Kind, member.Holder.Value) {
			if part.MayMean(holder.Namespace) {
				names = append(names, holder.Names...)
			}
		}
		return plainItems(names, "of the "+member.Kind)
	}
	role := validation.RoleOf(part)
	if !role.IsKind() {
		return nil
	}
	kind := string(role)
	for _, object := range program.Made(kind).Objects {
		if part.MayMean(object.Namespace) {
			names = append(names, object.Name)
		}
	}
	return plainItems(names, kind)
}
