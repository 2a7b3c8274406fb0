package index

import (
	"encoding/json"
	"maps"
	"sync"
)

// typeTable decodes named types on first use.
type typeTable struct {
	lines map[string][]byte
	base  *typeTable

	mu     sync.Mutex
	linked map[string]*Schema
}

func (t *typeTable) lookup(name string) *Schema {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.load(name)
}

func (t *typeTable) load(name string) *Schema {
	if schema, ok := t.linked[name]; ok {
		return schema
	}
	schema := t.decode(name)
	if schema == nil {
		return nil
	}
	t.linked[name] = schema // before its fields, which may lead back to it
	for _, field := range schema.Fields {
		t.link(field)
	}
	return schema
}

// link fills a reference with the type that it names. The field's own description wins.
func (t *typeTable) link(field *Schema) {
	if field == nil {
		return
	}
	if field.Name == "" {
		t.link(field.Items)
		t.link(field.Values)
		return
	}
	if target := t.load(field.Name); target != nil {
		description := field.Description
		*field = *target
		if description != "" {
			field.Description = description
		}
	}
}

// decode reads one type. Where the base has it too, its enums and measured facts stay.
func (t *typeTable) decode(name string) *Schema {
	if t == nil {
		return nil
	}
	base := t.base.decode(name)
	var own *Schema
	if json.Unmarshal(t.lines[name], &own) != nil || own == nil {
		return base
	}
	maps.DeleteFunc(own.Fields, func(_ string, field *Schema) bool { return field == nil })
	if base == nil || base.Fields == nil {
		if t.base != nil {
			own.Waived = own.Required // nobody has measured which of them a server enforces
		}
		return own
	}
	base.Description = own.Description
	for key, field := range own.Fields {
		if known := base.Fields[key]; known != nil {
			known.Description = field.Description
		} else {
			base.Fields[key] = field
		}
	}
	return base
}
