package resource

import (
	"pulumi-k8s-ls/internal/eval"
)

// Made lists the objects of one built-in kind that a program names itself, in whichever file.
type Made struct {
	Objects []Object
	// More means that it makes some whose names are not known.
	More bool

	names map[string]bool
}

// Object is where an object is in a cluster. The namespace is empty if it is not known.
type Object struct{ Namespace, Name string }

// Has reports whether one of the objects has a name.
func (m *Made) Has(name string) bool { return m.names[name] }

func (p *Program) findMade() map[string]*Made {
	made := map[string]*Made{}
	add := func(kind string, body eval.Fields) {
		if made[kind] == nil {
			made[kind] = &Made{names: map[string]bool{}}
		}
		made[kind].add(body)
	}
	for _, recording := range p.recordings {
		for _, s := range recording.sends {
			p.eachBody(s, add)
		}
	}
	for r := range Of[*Resource](p) { // for those in YAML, which are read only where the file has a part in them
		if pair, known := r.Pair(); known && r.text.Exists() {
			add(pair.Kind, r.Body)
		}
	}
	return made
}

// eachBody visits what a call of a typed class makes, or the objects in a call of a group.
func (p *Program) eachBody(s *send, visit func(kind string, body eval.Fields)) {
	named, ok := choose(p.Index, s.classes)
	if !ok || s.read {
		return
	}
	class, isClass := p.Index.Class(named.Module, named.Name)
	for _, body := range s.bodies() {
		if isClass && class.Variant != "List" {
			visit(class.Kind.Kind, body)
		}
		for _, manifest := range OneOrMany(body.Get("objs").Value) {
			if kind, known := manifest.Fields().Get("kind").Value.Only().Text(); known {
				visit(kind, manifest.Fields())
			}
		}
	}
}

// add passes over an object that Pulumi names, since nothing can spell that name out.
func (m *Made) add(body eval.Fields) {
	given := body.Get("metadata")
	if !given.Exists() {
		m.More = m.More || body.Open
		return
	}
	for metadata := range given.Value.Arms() {
		fields := metadata.Fields()
		mayHideName := metadata.Kind() != eval.Null && fields.Open && !fields.Get("name").Exists()
		m.More = m.More || mayHideName
		namespace, _ := fields.Get("namespace").Value.Only().Text()
		for _, slot := range slotsOf(fields, "name") {
			if name, known := slot.Value.Text(); known {
				m.Objects = append(m.Objects, Object{namespace, name})
				m.names[name] = true
			} else if slot.Value.Exists() && slot.Value.Kind() != eval.Null {
				m.More = true
			}
		}
	}
}
