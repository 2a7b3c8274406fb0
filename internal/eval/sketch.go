package eval

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

// Sketch is some plain values laid out flat, so that those of two runs can be compared. It keeps no run alive.
// A value is plain if it hangs on no condition, and nothing has changed it or may.
type Sketch []stroke

type stroke struct {
	key, text            string
	keyNode, at, literal *syntax.Node
	label                any
	// count is the number of an object's entries or a list's items, or the place of a symbol among those of the sketch.
	count   int32
	kind    Kind
	partial bool
}

// maxStrokes bounds a sketch, which spells out each use of a shared constant.
const maxStrokes = 2000

// Sketcher draws one sketch after another in the same memory.
type Sketcher struct {
	// Describe gives what is comparable about a label of the host's.
	Describe func(label any) any
	// DescribeSymbol does the same for what the host knows of a symbol, also in a text. It may be nil.
	DescribeSymbol func(*Symbol) any

	strokes Sketch
	symbols []*Symbol
	moment  *moment
}

// Draw sketches some fields, and reports whether they are plain. The sketch lasts until the next is drawn.
func (s *Sketcher) Draw(fields ...[]Field) (Sketch, bool) {
	s.strokes, s.symbols = s.strokes[:0], s.symbols[:0]
	for _, some := range fields {
		for i := range some {
			field := &some[i]
			s.moment = field.Value.moment
			if s.moment == nil {
				continue
			}
			isCertain := s.moment.guard == always && field.Value.when == always && !field.Value.doubted && !field.Unsure
			if !isCertain || !s.value(field.Key, field.KeyNode, &field.Value.value) {
				return nil, false
			}
		}
	}
	return s.strokes, true
}

func (s *Sketcher) value(key string, keyNode *syntax.Node, v *Value) bool {
	if len(s.strokes) >= maxStrokes || s.moment.trace.isChecked(v) {
		return false
	}
	s.strokes = append(s.strokes, stroke{key: key, text: v.text, keyNode: keyNode, at: v.at, literal: v.literal, kind: v.kind, partial: v.partial})
	drawn := &s.strokes[len(s.strokes)-1]
	switch ref := v.ref.(type) {
	case *object:
		drawn.count = int32(len(ref.writes))
		if ref.label != nil {
			drawn.label = s.Describe(ref.label)
		}
		return ref.isConstant() || s.object(ref)
	case *list:
		drawn.count = int32(len(ref.current()))
		return ref.isConstant() || s.list(ref)
	case *Symbol:
		if !slices.Contains(s.symbols, ref) {
			s.symbols = append(s.symbols, ref)
		}
		drawn.count = int32(slices.Index(s.symbols, ref))
		if ref.Maker != nil { // which may tell its type
			drawn.text, drawn.partial = ref.Maker.Key, ref.IsInspected()
		} else {
			drawn.text = ref.Key
		}
		if s.DescribeSymbol != nil {
			drawn.label = s.DescribeSymbol(ref)
		}
		return true
	case *box:
		return s.value("", nil, &ref.content)
	case *template:
		drawn.label = ref.isTidied || s.moment.trace.examined[v.literal]
		return ref.premature == nil && !ref.isSerialized && (!v.partial || s.pieces(ref))
	}
	return v.ref == nil
}

// pieces takes one of several values for a hole, unless the host may know which it is.
func (s *Sketcher) pieces(t *template) bool {
	for i := range t.pieces {
		piece := &t.pieces[i]
		if piece.kind == OneOf && s.DescribeSymbol == nil {
			piece = &Value{}
		}
		if !s.value("", nil, piece) {
			return false
		}
	}
	return true
}

func (s *Sketcher) object(o *object) bool {
	if o.tangled || o.unfinished || o.class != nil || s.moment.trace.isLoose(&o.container) {
		return false
	}
	for i := range o.writes {
		if w := &o.writes[i]; w.at > s.moment.at || !s.value(w.key, w.keyNode, &w.value) {
			return false
		}
	}
	return true
}

func (s *Sketcher) list(l *list) bool {
	if l.unordered || l.states[len(l.states)-1].at > s.moment.at || s.moment.trace.isLoose(&l.container) {
		return false
	}
	items := l.current()
	for i := range items {
		if it := &items[i]; it.many || it.when != always || !s.value("", nil, &it.value) {
			return false
		}
	}
	return true
}
