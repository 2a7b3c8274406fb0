package index

import "testing"

func TestWhatOneReleaseLeftFreeIsFreeInAll(t *testing.T) {
	second, _ := ParseOperatorRelease("2.0")
	object, list, free, text := &Schema{Type: Object}, &Schema{Type: Array}, &Schema{Type: Any}, &Schema{Type: String}
	atFirst := &History{Forms: []Form{{Schema: text}, {From: second}}}
	later := &History{Forms: []Form{{From: second, Schema: text}}}
	always := &History{Forms: []Form{{Schema: text}}}
	changes := func(from, to *Schema) []Form { return []Form{{Schema: from}, {From: second, Schema: to}} }
	for name, c := range map[string]struct {
		history History
		isFree  bool
	}{
		"a map that became free":     {History{Forms: changes(object, free), Values: atFirst}, true},
		"a map that became open":     {History{Forms: changes(object, &Schema{Type: Object, Open: true}), Values: atFirst}, true},
		"a map that was free":        {History{Forms: changes(free, object), Values: later}, true},
		"a list that became free":    {History{Forms: changes(list, free), Items: atFirst}, true},
		"a list that was a string":   {History{Forms: changes(text, list), Items: later}, false},
		"a map that stayed the same": {History{Forms: []Form{{Schema: object}}, Values: always}, false},
	} {
		if joined := c.history.Joined(); (joined.Items == nil && joined.Values == nil) != c.isFree {
			t.Errorf("%s gives %+v", name, joined)
		}
	}
}
