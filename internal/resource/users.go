package resource

import (
	"slices"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
)

// User is a resource, or a chart's call, whose body is built from some piece of the source.
type User struct {
	*Resource
	// Sort is the same for users that the same schema describes.
	Sort any
	// IsDescribed means that the schema is sure, so that the piece is right for a user that has no finding on it.
	IsDescribed bool

	body *eval.Fields
}

// HoldsAny reports whether one of some objects is in the user's body.
func (u User) HoldsAny(objects eval.Set) bool {
	return slices.ContainsFunc(u.body.All, func(field eval.Field) bool { return field.Value.HoldsAny(objects) })
}

// UsersOf lists those of a key, a value or an object. An object that is spread has its users too.
func (p *Program) UsersOf(node *syntax.Node) []User {
	users := p.users()[node.Place()]
	if !node.Is(syntax.Object) {
		return users
	}
	for _, entry := range node.Items {
		if entry.Is(syntax.Entry) {
			others := p.users()[entry.Head.Place()]
			if len(others) > len(users) {
				users = others
			}
		}
	}
	return users
}

func (p *Program) findUsers() map[syntax.Place][]User {
	users := map[syntax.Place][]User{}
	add := func(user User) {
		note := func(node *syntax.Node) {
			known := users[node.Place()]
			if isNew := known == nil || known[len(known)-1] != user; isNew && p.File.Holds(node) {
				users[node.Place()] = append(known, user)
			}
		}
		note(user.body.Object)
		note(user.APIVersion.Node)
		note(user.Kind.Node)
		for _, field := range user.body.All {
			note(field.KeyNode)
			field.Value.EachPlace(note)
		}
	}
	for r := range Of[*Resource](p) {
		pair, _ := r.Pair()
		kind := p.Index.Lookup(pair)
		add(User{r, pair, kind != nil && kind.Certain(), &r.Body})
	}
	for _, values := range p.Values {
		add(User{values.Root.Resource, values.Chart, true, &values.Root.Fields})
	}
	return users
}

// LooksUp reports whether any code reads the value under a key, where that is written.
func (p *Program) LooksUp(key *syntax.Node) bool {
	return slices.ContainsFunc(p.recordings, func(r *Recording) bool { return r.LooksUp(key) })
}
