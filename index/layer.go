package index

import (
	"slices"
	"sync"

	"pulumi-k8s-ls/internal/spelling"
)

// Layer is a set of kinds from one source. A nil Layer is empty.
type Layer struct {
	kinds   []*Kind
	byPair  map[Pair]*Kind
	byGroup map[string][]*Kind
	byName  map[string][]*Kind
	// byLook holds each kind under the keys that its near misses share with it. It is made when it is first needed.
	byLook func() map[groupLook][]*Kind
	// base has the kinds that the layer takes over from another, without a copy.
	base *Layer
}

// groupLook is one of spelling.Looks, within an API group.
type groupLook struct{ group, look string }

func newLayer(kinds []*Kind) *Layer {
	l := &Layer{
		byPair:  make(map[Pair]*Kind, len(kinds)),
		byGroup: map[string][]*Kind{},
		byName:  make(map[string][]*Kind, len(kinds)),
	}
	for _, kind := range kinds {
		if l.byPair[kind.Pair] != nil {
			continue
		}
		l.kinds = append(l.kinds, kind)
		l.byPair[kind.Pair] = kind
		l.byGroup[kind.Group()] = append(l.byGroup[kind.Group()], kind)
		l.byName[kind.Kind] = append(l.byName[kind.Kind], kind)
	}
	l.byLook = sync.OnceValue(l.sortByLook)
	return l
}

func (l *Layer) sortByLook() map[groupLook][]*Kind {
	byLook := map[groupLook][]*Kind{}
	for _, kind := range l.kinds {
		for _, look := range spelling.Looks(kind.Kind) {
			key := groupLook{kind.Group(), look}
			byLook[key] = append(byLook[key], kind)
		}
	}
	return byLook
}

// Over is the layer with the kinds of another, except those of which it has some version itself.
func (l *Layer) Over(base *Layer) *Layer {
	if len(l.kinds) == 0 {
		return base
	}
	both := *l
	both.base = base
	return &both
}

// gather joins the layer's own answer and its base's.
func (l *Layer) gather(ask func(*Layer) []*Kind) []*Kind {
	switch {
	case l == nil:
		return nil
	case l.base == nil:
		return ask(l)
	}
	kinds := slices.Clone(ask(l))
	for _, kind := range l.base.gather(ask) {
		if !l.hasVersionOf(kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

func (l *Layer) hasVersionOf(kind *Kind) bool {
	return slices.ContainsFunc(l.byName[kind.Kind], func(own *Kind) bool { return own.Group() == kind.Group() })
}

// Kinds lists the layer's kinds. The caller must not change them.
func (l *Layer) Kinds() []*Kind { return l.gather(func(l *Layer) []*Kind { return l.kinds }) }

func (l *Layer) lookup(pair Pair) *Kind {
	if l == nil {
		return nil
	}
	if own := l.byPair[pair]; own != nil {
		return own
	}
	if inherited := l.base.lookup(pair); inherited != nil && !l.hasVersionOf(inherited) {
		return inherited
	}
	return nil
}

func (l *Layer) group(name string) []*Kind {
	return l.gather(func(l *Layer) []*Kind { return l.byGroup[name] })
}

func (l *Layer) named(kind string) []*Kind {
	return l.gather(func(l *Layer) []*Kind { return l.byName[kind] })
}

func (l *Layer) resembling(group, name string) []*Kind {
	return l.gather(func(l *Layer) (kinds []*Kind) {
		for _, look := range spelling.Looks(name) {
			kinds = append(kinds, l.byLook()[groupLook{group, look}]...)
		}
		return kinds
	})
}

// defines reports whether the layer has every version of a kind, so that lower layers have no say on it.
func (l *Layer) defines(kind *Kind) bool {
	for _, own := range l.named(kind.Kind) {
		if own.Origin == FromProject && own.Certain() && own.Group() == kind.Group() {
			return true
		}
	}
	return false
}

// serves is for a layer of CRDs, which may define a version and switch it off.
func (l *Layer) serves(pair Pair) bool {
	kind := l.lookup(pair)
	return kind != nil && kind.Declared != Removed
}
