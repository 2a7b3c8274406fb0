package index

// Layer is a set of kinds from one source. A nil Layer is empty.
type Layer struct {
	kinds   []*Kind
	byPair  map[Pair]*Kind
	byGroup map[string][]*Kind
	byName  map[string][]*Kind
}

func newLayer(kinds []*Kind) *Layer {
	l := &Layer{
		byPair: make(map[Pair]*Kind, len(kinds)), byGroup: map[string][]*Kind{}, byName: make(map[string][]*Kind, len(kinds)),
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
	return l
}

// Kinds lists the layer's kinds. The caller must not change them.
func (l *Layer) Kinds() []*Kind {
	if l == nil {
		return nil
	}
	return l.kinds
}

func (l *Layer) lookup(pair Pair) *Kind {
	if l == nil {
		return nil
	}
	return l.byPair[pair]
}

func (l *Layer) group(name string) []*Kind {
	if l == nil {
		return nil
	}
	return l.byGroup[name]
}

func (l *Layer) named(kind string) []*Kind {
	if l == nil {
		return nil
	}
	return l.byName[kind]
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
