package index

import (
	"slices"

	"pulumi-k8s-ls/internal/lazy"
)

// History is what one value of a kind has been in the releases of its operator. The catalogue stores one for each pair.
type History struct {
	// Forms lists the changes in order. The first holds for as long as the value around this one is there, unless it says otherwise.
	Forms  []Form              `json:"forms"`
	Fields map[string]*History `json:"fields,omitempty"`
	Items  *History            `json:"items,omitempty"`
	Values *History            `json:"values,omitempty"`
}

// Form is a schema without what it holds, from one release on. A nil Schema means that the value is gone.
type Form struct {
	From   OperatorRelease `json:"from,omitzero"`
	Schema *Schema         `json:"is,omitempty"`
}

// At is the schema in one release. It is nil if that lacks the value.
func (h *History) At(release OperatorRelease) *Schema {
	if h == nil {
		return nil
	}
	return h.fill(h.formAt(release), func(inner *History) *Schema { return inner.At(release) })
}

func (h *History) formAt(release OperatorRelease) (form *Schema) {
	for _, change := range h.Forms {
		if !release.Before(change.From) {
			form = change.Schema
		}
	}
	return form
}

func (h *History) fill(form *Schema, read func(*History) *Schema) *Schema {
	if form == nil {
		return nil
	}
	schema := *form
	schema.Items, schema.Values = read(h.Items), read(h.Values)
	if len(h.Fields) > 0 {
		schema.Fields = make(map[string]*Schema, len(h.Fields))
	}
	for name, field := range h.Fields {
		if inner := read(field); inner != nil {
			schema.Fields[name] = inner
		}
	}
	return &schema
}

// Joined is the latest schema, widened to take what any release took.
func (h *History) Joined() *Schema {
	if h == nil {
		return nil
	}
	var joined *Schema
	for _, change := range slices.Backward(h.Forms) {
		switch {
		case change.Schema == nil:
		case joined == nil:
			latest := *change.Schema
			joined = &latest
		default:
			joined.widen(change.Schema)
		}
	}
	first, last := h.Forms[0], h.Forms[len(h.Forms)-1]
	joined.Releases.From = first.From
	if last.Schema == nil {
		joined.Releases.Until = last.From
	}
	joined = h.fill(joined, (*History).Joined)
	if h.wasFreeOf(h.Items) {
		joined.Items = nil
	}
	if h.wasFreeOf(h.Values) {
		joined.Values = nil
	}
	return joined
}

// wasFreeOf reports whether some release took any content where others say what the items or the values are.
func (h *History) wasFreeOf(content *History) bool {
	return content != nil && slices.ContainsFunc(h.Forms, func(change Form) bool {
		isFree := change.Schema != nil && (change.Schema.Type == Any || change.Schema.Open)
		return isFree && content.formAt(change.From) == nil
	})
}

func (s *Schema) widen(earlier *Schema) {
	if s.Type != earlier.Type {
		s.Type = Any
	}
	tookAnyValue := s.Enum != nil && earlier.Enum == nil
	s.Open = s.Open || earlier.Open || tookAnyValue
	for _, value := range earlier.Enum {
		if !slices.Contains(s.Enum, value) && !slices.Contains(s.FormerEnum, value) {
			s.FormerEnum = append(s.FormerEnum, value)
		}
	}
	for _, name := range s.Required {
		if !slices.Contains(earlier.Required, name) {
			s.Waived = append(slices.Clip(s.Waived), name)
		}
	}
}

// storedHistory stands for a pair's history in the catalogue. It keeps the schemas that are made of that, and not the history.
type storedHistory struct {
	pair    Pair
	schemas lazy.Map[OperatorRelease, *Schema]
}

func (s *storedHistory) at(release OperatorRelease) *Schema {
	return s.cached(release, func(h *History) *Schema { return h.At(release) })
}

func (s *storedHistory) joined() *Schema { return s.cached(OperatorRelease{}, (*History).Joined) }

func (s *storedHistory) cached(key OperatorRelease, derive func(*History) *Schema) *Schema {
	return s.schemas.Get(key, func() *Schema { return derive(readHistory(s.pair)).asResource() })
}

// SchemaOfAllReleases is the catalogue's schema of a pair with every field that it ever had. It may be nil.
func SchemaOfAllReleases(pair Pair) *Schema {
	if listed := catalogLayer().lookup(pair); listed != nil {
		return listed.Schema()
	}
	return nil
}
