package syntax

import "slices"

// Fields is what an object holds once its spreads are followed.
type Fields struct {
	Object *Node
	// All lists the entries in effect. A key comes twice if a conditional spread may override it.
	All []Field
	// Sources are the object literals that the entries come from.
	Sources []*Node
	// Open means that there may be entries that cannot be seen.
	Open bool
}

// Field is an entry of an object. The zero Field is one that is absent.
type Field struct {
	Key   string
	Entry *Node
	Value *Node
	// Maybe marks an entry that holds only under a condition.
	Maybe bool
}

// Certain reports whether the entry is there, and keeps the value that it is written with.
func (f Field) Certain() bool { return f.Entry != nil && !f.Maybe && !f.Reassigned() }

// Reassigned reports whether a later statement may give the entry another value.
func (f Field) Reassigned() bool {
	binding := holder(f.Entry)
	return binding != nil && (binding.changed[f.Key] || binding.changed[""])
}

// Get finds the last entry under any of some spellings of a key.
func (f Fields) Get(keys ...string) Field {
	for _, field := range slices.Backward(f.All) {
		if slices.Contains(keys, field.Key) {
			return field
		}
	}
	return Field{}
}

// FieldsOf lists the entries of an object or of a constant that holds one. Anything else is Open and has no Object.
func FieldsOf(node *Node) Fields { return new(resolver).fields(node) }

func (r *resolver) fields(node *Node) Fields {
	object := r.resolve(node)
	if !object.Is(Object) {
		return Fields{Open: true}
	}
	fields := Fields{Object: object, All: make([]Field, 0, len(object.Items))}
	r.gather(&fields, object, false)
	if len(fields.Sources) > 1 {
		fields.All = inEffect(fields.All)
	}
	return fields
}

func (r *resolver) gather(fields *Fields, object *Node, maybe bool) {
	if !r.enter() {
		fields.Open = true
		return
	}
	defer r.leave()
	r.steps += len(object.Items) / 8
	fields.Sources = append(fields.Sources, object)
	fields.Open = fields.Open || object.Has(Incomplete)
	for _, item := range object.Items {
		switch item.Kind {
		case Entry:
			if key, ok := r.key(item); ok {
				fields.All = append(fields.All, Field{key, item, item.Value, maybe})
			} else {
				fields.Open = true
			}
		case Spread:
			arms := r.alternatives(item.Value, nil)
			fields.Open = fields.Open || len(arms) == 0
			for _, arm := range arms {
				if source := r.resolve(arm); source.Is(Object) {
					r.gather(fields, source, maybe || len(arms) > 1)
				} else {
					fields.Open = true
				}
			}
		default:
			fields.Open = true
		}
	}
}

// inEffect drops the entries that a later one overrides for certain.
func inEffect(all []Field) []Field {
	last := map[string]int{}
	for i, field := range all {
		if !field.Maybe {
			last[field.Key] = i
		}
	}
	kept := all[:0]
	for i, field := range all {
		if i >= last[field.Key] {
			kept = append(kept, field)
		}
	}
	return kept
}
