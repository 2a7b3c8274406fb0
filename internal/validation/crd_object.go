package validation

import (
	"slices"
	"strings"

	fieldpath "k8s.io/apimachinery/pkg/util/validation/field"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
)

// This file turns a body into the object that Kubernetes' validators take.

// unseen stands where a value cannot be known. It has no type of JSON, so a rule that reads it ends in an error, and says nothing.
// No two are equal.
type unseen struct{ Place string }

func isUnseen(data any) bool {
	_, is := data.(unseen)
	return is
}

// maxObjectParts bounds an object, which spells out each use of a shared constant.
const maxObjectParts = 20_000

// object is a body as data, with the way back from each path.
type object struct {
	data  map[string]any
	parts map[string]*resource.Part
	// combined lists the values whose schemas have an allOf, anyOf, oneOf or not.
	combined []placed
	// flawless holds the paths of the values that are known whole, and have no mistake in their types and fields.
	flawless map[string]bool
	// optional lists the paths of the fields that may or may not be there.
	optional []string

	isLeftOut   func(path string) bool
	gaps, flaws int
}

type placed struct {
	part         *resource.Part
	data         any
	isKnownWhole bool
}

// objectOf is nil if not even the top of a body can be seen. It leaves out some of the fields that may or may not be there.
func objectOf(root *resource.Part, isLeftOut func(path string) bool) *object {
	o := &object{parts: map[string]*resource.Part{}, flawless: map[string]bool{}, isLeftOut: isLeftOut}
	if o.data, _ = o.fields(root, nil).(map[string]any); o.data == nil {
		return nil
	}
	var name any = unseen{"metadata.name"}
	given := whole(root).get("metadata", "name")
	if written, known := given.text(); known && written != "" {
		name, o.parts["metadata.name"] = written, given.only
	}
	metadata := map[string]any{"name": name}
	if !whole(root).get("metadata", "generateName").isAbsent() {
		metadata["generateName"] = o.gap(fieldpath.NewPath("metadata", "generateName"))
	}
	o.data["apiVersion"], o.data["kind"], o.data["metadata"] = root.Kind.APIVersion, root.Kind.Kind, metadata
	var top *fieldpath.Path
	o.flawless[top.String()] = o.gaps+o.flaws == 0 && !isUnseen(name)
	o.noteCombined(placed{root, o.data, o.gaps == 0})
	return o
}

func (o *object) gap(path *fieldpath.Path) any {
	o.gaps++
	return unseen{path.String()}
}

func (o *object) value(part *resource.Part, path *fieldpath.Path) any {
	if !isSeen(part) || part.Schema == nil || part.IsBlank() || len(o.parts) > maxObjectParts {
		return o.gap(path)
	}
	written := path.String()
	o.parts[written] = part
	gaps, flaws := o.gaps, o.flaws
	data := o.content(part, path)
	if !hasItsType(part) {
		o.flaws++
	}
	o.flawless[written] = o.gaps == gaps && o.flaws == flaws
	o.noteCombined(placed{part, data, o.gaps == gaps})
	return data
}

func (o *object) noteCombined(value placed) {
	if limits := value.part.Schema.Limits; limits != nil && limits.Combined != "" {
		o.combined = append(o.combined, value)
	}
}

var kindsByType = map[index.Type][]eval.Kind{
	index.Object: {eval.Object}, index.Array: {eval.List}, index.String: {eval.Text}, index.Boolean: {eval.Bool},
	index.Integer: {eval.Number}, index.Number: {eval.Number}, index.IntOrString: {eval.Number, eval.Text},
}

func hasItsType(part *resource.Part) bool {
	return part.Schema.Type == index.Any || slices.Contains(kindsByType[part.Schema.Type], part.Value.Kind())
}

func (o *object) content(part *resource.Part, path *fieldpath.Path) any {
	switch part.Value.Kind() {
	case eval.Object:
		return o.fields(part, path)
	case eval.List:
		return o.items(part, path)
	}
	// A value outside its enum has a finding of its own, and may be meant as any other.
	if data, known := scalarData(part); known && !isOutsideEnum(part, part.Value.Written()) {
		return data
	}
	return o.gap(path)
}

// scalarData is a string, a number or a boolean as JSON has it.
func scalarData(part *resource.Part) (any, bool) {
	if number, known := numberOf(part); known && number == float64(int64(number)) {
		return int64(number), true
	} else if known {
		return number, true
	}
	if written := part.Value.Written(); part.Value.Kind() == eval.Bool {
		return written == "true", written != ""
	}
	return textOf(part)
}

func (o *object) fields(part *resource.Part, path *fieldpath.Path) any {
	inner := part.Inner()
	isMisspelt := func(entry resource.Part) bool { return entry.Schema == nil && !part.Schema.Open }
	if !isComplete(part) || part.Schema.Type != index.Object || slices.ContainsFunc(inner, isMisspelt) {
		return o.gap(path)
	}
	data := map[string]any{}
	for i := range inner {
		key := inner[i].Key
		below := path.Child(key)
		if part.Schema.Fields[key] == nil {
			below = path.Key(key)
		}
		at := whole(part).get(key)
		switch _, isDone := data[key]; {
		case isDone || part.Parent == nil && key == "metadata":
		case at.isAbsent() && !inner[i].Schema.IsNullable(): // a null that the CRD allows may or may not be sent
		case at.only != nil && !at.only.InStatus() && (part.Schema.Open || isSeen(at.only)):
			data[key] = o.value(at.only, below)
		case part.Schema.Needs(key):
			data[key] = o.gap(below)
		default:
			o.optional = append(o.optional, below.String())
			if gap := o.gap(below); !o.isLeftOut(below.String()) {
				data[key] = gap
			}
		}
	}
	if slices.ContainsFunc(part.Schema.Required, func(key string) bool { return data[key] == nil && part.Schema.Needs(key) }) {
		o.flaws++
	}
	return data
}

func (o *object) items(part *resource.Part, path *fieldpath.Path) any {
	inner := part.Inner()
	_, isWhole := part.Value.Items()
	if !isWhole || slices.ContainsFunc(inner, func(item resource.Part) bool { return item.Value.Conditional() }) {
		return o.gap(path)
	}
	items := make([]any, len(inner))
	for i := range inner {
		items[i] = o.value(&inner[i], path.Index(i))
	}
	// A search through such a list passes over an item that it cannot compare, and so reaches a verdict.
	if part.Schema.Element().Type != index.Object && slices.ContainsFunc(items, isUnseen) {
		return o.gap(path)
	}
	return items
}

// partAt finds the part at a path, or the nearest one above it.
func (o *object) partAt(path string, root *resource.Part) *resource.Part {
	for path != "" {
		if part := o.parts[path]; part != nil {
			return part
		}
		path = path[:max(0, strings.LastIndexAny(path, ".["))]
	}
	return root
}
