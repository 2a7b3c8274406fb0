package index

import (
	"maps"
	"slices"
	"strings"
)

// Type is the sort of value that a schema takes.
type Type string

// The types. Any is the zero value.
const (
	Any         Type = ""
	Object      Type = "object"
	Array       Type = "array"
	String      Type = "string"
	Integer     Type = "integer"
	Number      Type = "number"
	Boolean     Type = "boolean"
	IntOrString Type = "int-or-string"
	Quantity    Type = "quantity"
)

// Schema describes one value in a body. Its JSON form is part of the snapshot format.
type Schema struct {
	// Name is the provider's name of a built-in type, such as "core/v1:ServicePort".
	Name        string `json:"name,omitempty"`
	Type        Type   `json:"type,omitempty"`
	Description string `json:"description,omitempty"`
	// Default is JSON text.
	Default string   `json:"default,omitempty"`
	Enum    []string `json:"enum,omitempty"`
	// FormerEnum lists the values that only older releases of an operator took.
	FormerEnum []string `json:"-"`
	// Releases are those of an operator that have the field, in a schema that joins them all.
	Releases Stretch `json:"-"`
	// Limits is nil for a built-in type, and where a CRD sets none.
	Limits *Limits `json:"limits,omitempty"`
	// Formatted marks a CRD's string with a format, in whose place the API server also lets a list pass.
	Formatted bool `json:"formatted,omitempty"`
	// Typeless marks an object for which its CRD names fields and no type, so that any other value passes too.
	Typeless bool `json:"typeless,omitempty"`
	// Open means that fields outside Fields, or values outside Enum, are accepted too.
	Open     bool     `json:"open,omitempty"`
	Required []string `json:"required,omitempty"`
	// Waived lists the Required fields that an API server lets one leave out.
	Waived []string `json:"waived,omitempty"`
	// Typed lists the fields that the SDK's class of a built-in type requires.
	Typed  []string           `json:"typed,omitempty"`
	Fields map[string]*Schema `json:"fields,omitempty"`
	// Items describes the elements of an array, and Values those of a map.
	Items  *Schema `json:"items,omitempty"`
	Values *Schema `json:"values,omitempty"`
}

// Field describes the value under a key, be it a field or an entry of a map. It is nil if there is none.
func (s *Schema) Field(name string) *Schema {
	if s == nil {
		return nil
	}
	if field, ok := s.Fields[name]; ok {
		return field
	}
	return s.Values
}

// FieldNames lists the fields, the expected ones first and each half in alphabetical order.
// It leaves out those that an operator has dropped.
func (s *Schema) FieldNames() []string {
	var needed, optional []string
	for _, name := range slices.Sorted(maps.Keys(s.Fields)) {
		switch {
		case !s.Fields[name].Releases.Until.IsZero():
		case s.Expects(name):
			needed = append(needed, name)
		default:
			optional = append(optional, name)
		}
	}
	return append(needed, optional...)
}

// Expects reports whether the API documents a field as required. A default satisfies "required".
func (s *Schema) Expects(name string) bool {
	field := s.Fields[name]
	return slices.Contains(s.Required, name) && (field == nil || field.Default == "")
}

// Needs reports whether an object is surely refused without the field.
func (s *Schema) Needs(name string) bool { return s.Expects(name) && !slices.Contains(s.Waived, name) }

// IsNullable reports whether a CRD says that the value may be null.
func (s *Schema) IsNullable() bool { return s != nil && s.Limits != nil && s.Limits.Nullable }

// Declared lists the fields that a typed class requires.
func (s *Schema) Declared() []string {
	if s.Name != "" {
		return s.Typed
	}
	return s.Required
}

// ShortName is a built-in type's name without its module.
func (s *Schema) ShortName() string { return s.Name[strings.LastIndex(s.Name, ":")+1:] }

// Element looks through arrays to what they hold.
func (s *Schema) Element() *Schema {
	for s != nil && s.Items != nil {
		s = s.Items
	}
	return s
}

// At is the schema at the end of some keys, or nil. Lists take no step.
func (s *Schema) At(keys []string) *Schema {
	for _, key := range keys {
		s = s.Element().Field(key)
	}
	return s
}

// TypeName words the type for a reader: "integer", "list of strings", "map of quantities".
func (s *Schema) TypeName() string {
	switch {
	case s.Items != nil:
		return "list of " + s.Items.pluralName()
	case s.Values != nil && len(s.Fields) == 0:
		return "map of " + s.Values.pluralName()
	case s.Type == Any:
		return "any"
	case s.Type == Array:
		return "list"
	case s.Type == IntOrString:
		return "integer or string"
	}
	return string(s.Type)
}

func (s *Schema) pluralName() string {
	head, rest, nested := strings.Cut(s.TypeName(), " of ")
	switch {
	case nested:
		return head + "s of " + rest
	case s.Type == Any:
		return "anything"
	case s.Type == Quantity:
		return "quantities"
	case s.Type == IntOrString:
		return "integers or strings"
	}
	return head + "s"
}

// asResource adds the fields that every resource has, whatever its CRD says of them.
func (s *Schema) asResource() *Schema {
	if s == nil {
		return nil
	}
	resource := *s
	resource.Fields = map[string]*Schema{"apiVersion": {Type: String}, "kind": {Type: String}}
	maps.Copy(resource.Fields, s.Fields)
	resource.Fields["metadata"] = metadataWith(s.Fields["metadata"].Field("name"))
	return &resource
}

// metadataWith takes what a CRD asks of its objects' names, which is all that it may ask of their metadata.
func metadataWith(asked *Schema) *Schema {
	usual := pinned().types.lookup(objectMeta)
	if asked == nil || asked.Limits == nil && asked.Enum == nil {
		return usual
	}
	metadata, name := *usual, *usual.Fields["name"]
	name.Limits, name.Enum = asked.Limits, asked.Enum
	metadata.Fields = maps.Clone(usual.Fields)
	metadata.Fields["name"] = &name
	return &metadata
}

// AnyKind stands for a kind of which only what all kinds share is known.
var AnyKind = &Kind{
	Pair: Pair{Kind: "Object"}, Origin: FromCatalog, Partial: true,
	schema: once((&Schema{Type: Object, Open: true, Required: []string{"apiVersion", "kind"}}).asResource),
}

const objectMeta = "meta/v1:ObjectMeta"
