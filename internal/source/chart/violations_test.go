package chart

import "testing"

func TestADependencyIsEnabledByItsFirstConditionOrElseByAnyTag(t *testing.T) {
	parent, err := files{
		"Chart.yaml":                   []byte("name: shop\ndependencies: [{name: db, condition: 'one,two', tags: [a, b]}]"),
		"charts/db/Chart.yaml":         []byte("name: db"),
		"charts/db/values.schema.json": []byte(`{"required": ["size"]}`),
	}.read()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		given     values
		unknown   string
		isEnabled bool
	}{
		{given: values{}, isEnabled: true},
		{given: values{"tags": values{"a": false}}},
		{given: values{"tags": values{"a": false, "b": true}}, isEnabled: true},
		{given: values{"tags": values{"a": true, "b": false}}, isEnabled: true},
		{given: values{"tags": values{"b": true}}, unknown: "a", isEnabled: true},
		{given: values{"tags": values{"b": true}}, unknown: "b"},
		{given: values{"tags": values{"a": true}}, unknown: "one"},
		{given: values{"one": false, "two": true, "tags": values{"a": true}}},
		{given: values{"two": true, "tags": values{"a": false}}, isEnabled: true},
	} {
		isKnown := func(path []string) bool { return path[len(path)-1] != c.unknown }
		if got := parent.Violations(c.given, isKnown); (got != nil) != c.isEnabled {
			t.Errorf("%v, with %q unknown: got %v", c.given, c.unknown, got)
		}
	}
}
