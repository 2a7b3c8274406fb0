// Package sites finds where a program names a kind, and in what role.
//
// It knows the SDK's calling conventions and follows the index's types. It knows neither grammar, and judges nothing.
package sites

import (
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/syntax"
)

// Role says what a program does with the name of a kind.
type Role int

// The roles.
const (
	Typed      Role = iota // a typed class, which sends its own constants
	Custom                 // a CustomResource
	Manifest               // a whole object, as data or as YAML
	Reference              // an object that points at another
	Credential             // the exec credential of a kubeconfig
	Lookup                 // "apps/v1/Deployment", to find a resource in a chart
	Comparison             // a test on the object that a transformation receives
	Assignment             // a change to that object
	Token                  // a Pulumi type
	Definition             // the constants of a class in an SDK's own source
)

// Site is one place that names a kind. A conditional value makes one site for each arm.
type Site struct {
	Role Role
	// Node is the call, the object or the string.
	Node *syntax.Node
	// Call makes the resource: it is a constructor, or the group that loads a manifest. It is nil if none is seen.
	Call *syntax.Node
	// Fields are the arguments of the call, or the entries of the object.
	Fields                  syntax.Fields
	APIVersion, Kind, Group Slot
	// Loose means that nothing shows the site to reach Kubernetes, so that only evidence counts against it.
	Loose bool
	// Patch marks an object that may leave fields out, and Read one that is only looked up.
	Patch, Read bool
	// Branched means that another branch of the program makes the same kind in another version.
	Branched bool
	// Aliased means that a manifest is loaded through the SDK's typed classes, which have aliases.
	Aliased bool
	// Transformed means that transformations may change the body on its way, and Translated that
	// the SDK turns a reference's keys into camelCase.
	Transformed, Translated bool

	// Class is what Callee stands for, in a Typed site.
	Class  index.Class
	Callee *syntax.Node
	// Reference describes a Reference site, and Part says where in a body it stands.
	Reference *index.Reference
	Part      *Part
	// Token is the Pulumi type of a Token or, if it has one, of a Definition.
	Token string
}

// Slot is an apiVersion, a kind or a group at a site.
type Slot struct {
	// Node is where the value is written or, for a constant, used. It is nil if it is absent or only implied.
	Node *syntax.Node
	// Entry holds the value, unless it is positional.
	Entry *syntax.Node
	Text  string
	Known bool
	// Conditional marks one of several values.
	Conditional bool
	// Before and After are the rest of the string, where it holds more than this value.
	Before, After string
}

// Pair is the apiVersion and the kind that the site sends, if both are known.
func (s *Site) Pair() (index.Pair, bool) {
	if s.Role == Typed {
		return s.Class.Kind.Pair, true
	}
	return index.Pair{APIVersion: s.APIVersion.Text, Kind: s.Kind.Text}, s.APIVersion.Known && s.Kind.Known
}

// Conditional reports whether the site is one arm of a choice.
func (s *Site) Conditional() bool { return s.APIVersion.Conditional || s.Kind.Conditional }

// Slots lists the values that are written at the site.
func (s *Site) Slots() []*Slot {
	var written []*Slot
	for _, slot := range []*Slot{&s.Kind, &s.APIVersion, &s.Group} {
		if slot.Node != nil {
			written = append(written, slot)
		}
	}
	return written
}

var absent = []Slot{{}}

// slotsOf reads a value, with one slot for each arm. An absent value gives one empty slot.
func slotsOf(field syntax.Field) []Slot {
	arms := syntax.Alternatives(field.Value)
	if len(arms) == 0 {
		return absent
	}
	slots := make([]Slot, len(arms))
	for i, arm := range arms {
		slots[i] = Slot{Node: arm, Entry: field.Entry, Conditional: field.Maybe || len(arms) > 1}
		if !field.Reassigned() {
			slots[i].Text, slots[i].Known = syntax.Text(arm)
		}
	}
	return slots
}

// combine pairs the arms of two values. If both have several, which go together is unknown unless
// they hang on the same condition.
func (f *finder) combine(first, second []Slot, visit func(a, b Slot)) {
	switch {
	case !first[0].Conditional || !second[0].Conditional:
		for _, a := range first {
			for _, b := range second {
				visit(a, b)
			}
		}
	case len(first) == len(second) && f.sameCondition(first, second):
		for i := range first {
			visit(first[i], second[i])
		}
	default:
		for _, a := range first {
			visit(a, Slot{Conditional: true})
		}
		for _, b := range second {
			visit(Slot{Conditional: true}, b)
		}
	}
}

func (f *finder) sameCondition(first, second []Slot) bool {
	a, b := first[0], second[0]
	if len(first) == 1 {
		return a.Entry != nil && b.Entry != nil && a.Entry.Parent == b.Entry.Parent
	}
	x, y := a.Node.Parent, b.Node.Parent
	return len(first) == 2 && x.Is(syntax.Choice) && y.Is(syntax.Choice) && x.Head != nil && y.Head != nil &&
		f.File.Code(x.Head) == f.File.Code(y.Head)
}

// unlessPattern forgets a value that something else fills in or matches against.
func (s Slot) unlessPattern() Slot {
	s.Known = s.Known && !strings.ContainsAny(s.Text, "*?{}$<>%|")
	return s
}
