package resource

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/eval"
)

// Made lists the objects of one built-in kind that a program names itself, in whichever file, or the names within such objects.
type Made struct {
	Objects []Object
	// More means that it makes some whose names are not known.
	More bool

	names map[string]bool
	// automatic holds the names in Pulumi of those that have none of their own.
	automatic map[string]bool
}

// Object is where an object is in a cluster. The namespace is empty if it is not known.
type Object struct {
	Namespace, Name string
	// Holder is set for a key or a port.
	Holder *Holder
}

// Has reports whether one of the objects has a name.
func (m *Made) Has(name string) bool { return m.names[name] }

// HasAutomatic reports whether Pulumi names one of the objects itself, after a name.
func (m *Made) HasAutomatic(name string) bool { return m.automatic[name] }

// inventory gathers what a program makes.
type inventory struct {
	made map[string]*Made
	// hidesLabels means that some pod may have any label.
	hidesLabels bool
}

func (i *inventory) of(kind string) *Made {
	if i.made[kind] == nil {
		i.made[kind] = &Made{names: map[string]bool{}, automatic: map[string]bool{}}
	}
	return i.made[kind]
}

// add takes the constructor that makes an object, or nil for a manifest.
func (i *inventory) add(kind string, body eval.Fields, constructor *send) {
	i.of(kind).add(body)
	if constructor == nil {
		i.addMembersOf(kind, body, nil)
		return
	}
	i.addMembersOf(kind, body, constructor.result)
	metadata := fieldsAt(body, "metadata")
	isUnnamed := !isUnseen(metadata) && !metadata.Get("name", "generateName", "generate_name").Exists()
	if name, known := constructor.name.Text(); known && isUnnamed && !slices.ContainsFunc(constructor.transformers, (*transformer).mayChangeBody) {
		i.of(kind).automatic[name] = true
	}
}

func (p *Program) findMade() map[string]*Made {
	all := &inventory{made: map[string]*Made{}}
	for _, recording := range p.recordings {
		for _, s := range recording.sends {
			p.eachBody(s, all.add)
		}
	}
	for r := range Of[*Resource](p) { // for those in YAML, which are read only where the file has a part in them
		if pair, known := r.Pair(); known && r.text.Exists() {
			all.add(pair.Kind, r.Body, nil)
		}
	}
	for kind, made := range all.made {
		made.More = made.More || all.hidesLabels && strings.HasPrefix(kind, PodLabel(""))
	}
	return all.made
}

// eachBody visits what a call of a typed class makes, or the objects in a call of a group.
func (p *Program) eachBody(s *send, visit func(kind string, body eval.Fields, constructor *send)) {
	named, ok := choose(p.Index, s.classes)
	if !ok || s.read {
		return
	}
	class, isClass := p.Index.Class(named.Module, named.Name)
	for _, body := range s.bodies() {
		if isClass && class.Variant != "List" {
			visit(class.Kind.Kind, body, s)
		}
		for _, manifest := range OneOrMany(body.Get("objs").Value) {
			if kind, known := manifest.Fields().Get("kind").Value.Only().Text(); known {
				visit(kind, manifest.Fields(), nil)
			}
		}
	}
}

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
		for _, field := range fields.All {
			if field.Key == "name" {
				m.addNames(field.Value, namespace)
			}
		}
	}
}

func (m *Made) addNames(value eval.View, namespace string) {
	for arm := range value.Arms() {
		if name, known := arm.Text(); known {
			m.Objects = append(m.Objects, Object{Namespace: namespace, Name: name})
			m.names[name] = true
		} else if arm.Kind() != eval.Null {
			m.More = true
		}
	}
}
