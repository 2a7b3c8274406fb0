package resource

import (
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// User is a resource, or a chart's call, whose body is built from some piece of the source.
type User struct {
	*Resource
	// Kind is nil if nothing describes the body.
	Kind *index.Kind
}

// container is a body, or an object or a list in some. One that many share is gone through once.
type container struct {
	// user is set for a body, and owners for any other.
	user   *User
	owners []*container
}

// usage says which containers hold what.
type usage struct {
	file       *lang.Source
	ofPlace    map[syntax.Place][]*container
	byIdentity map[any]*container
}

// UsersOf lists those that send a key, a value, or any of an object.
func (p *Program) UsersOf(place syntax.Place) []*User {
	return usersAbove(p.usage().ofPlace[place])
}

// UsersOfObjects lists those that send any of some very objects.
func (p *Program) UsersOfObjects(objects []eval.View) []*User {
	var held []*container
	for _, object := range objects {
		if c := p.usage().byIdentity[object.Identity()]; c != nil {
			held = append(held, c)
		}
	}
	return usersAbove(held)
}

func usersAbove(containers []*container) (users []*User) {
	seen := map[*container]bool{}
	for pending := slices.Clone(containers); len(pending) > 0; pending = pending[1:] {
		c := pending[0]
		if seen[c] {
			continue
		}
		seen[c] = true
		pending = append(pending, c.owners...)
		if c.user != nil {
			users = append(users, c.user)
		}
	}
	return users
}

func (p *Program) findUsage() *usage {
	u := &usage{file: p.File, ofPlace: map[syntax.Place][]*container{}, byIdentity: map[any]*container{}}
	for r := range Of[*Resource](p) {
		pair, _ := r.Pair()
		body := &container{user: &User{r, p.Index.Lookup(pair)}}
		u.note(body, r.APIVersion.Node, r.Kind.Node)
		if MadeBy[*Class](r) || !isList(body.user.Kind) {
			u.addFields(body, r.Body)
		}
	}
	for _, values := range p.Values {
		u.addFields(&container{user: &User{values.Root.Resource, values.Root.Kind}}, values.Root.Fields)
	}
	return u
}

func (u *usage) note(in *container, nodes ...*syntax.Node) {
	for _, node := range nodes {
		if u.file.Holds(node) {
			u.ofPlace[node.Place()] = append(u.ofPlace[node.Place()], in)
		}
	}
}

func (u *usage) addFields(in *container, fields eval.Fields) {
	u.note(in, fields.Object)
	u.note(in, fields.Sources...)
	for _, field := range fields.All {
		u.note(in, field.KeyNode)
		if field.Entry != nil && field.Entry.Parent != fields.Object { // as with keyword arguments
			u.note(in, field.Entry.Parent)
		}
		u.addValue(in, field.Value)
	}
}

func (u *usage) addValue(in *container, value eval.View) {
	for arm := range value.Arms() {
		u.note(in, arm.At())
		if arm.IsData() {
			u.addContainer(in, arm)
		}
	}
}

func (u *usage) addContainer(owner *container, value eval.View) {
	if known := u.byIdentity[value.Identity()]; known != nil {
		known.owners = append(known.owners, owner)
		return
	}
	own := &container{owners: []*container{owner}}
	u.byIdentity[value.Identity()] = own
	if value.Kind() == eval.Object {
		u.addFields(own, value.Fields())
	}
	items, _ := value.Items()
	for _, item := range items {
		u.addValue(own, item)
	}
}

// LooksUp reports whether any code reads the value under a key, where that is written.
func (p *Program) LooksUp(key *syntax.Node) bool {
	return slices.ContainsFunc(p.recordings, func(r *Recording) bool { return r.LooksUp(key) })
}

// FindsMemberBy reports whether any code may look a member of an enumeration up by the value that is written at a place.
func (p *Program) FindsMemberBy(place *syntax.Node) bool {
	return slices.ContainsFunc(p.recordings, func(r *Recording) bool { return r.FindsMemberBy(place) })
}

// HasAsArgument reports whether some call is given a text, as one is that looks a key up out of sight.
func (p *Program) HasAsArgument(text string) (found bool) {
	p.walkFilesWith(text, func(node *syntax.Node, _ *lang.Source) {
		found = found || node.Is(syntax.String) && node.Text == text && node.Parent.Is(syntax.Call)
	})
	return found
}
