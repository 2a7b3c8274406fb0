package crdfile

import (
	"fmt"
	"strings"
	"testing"

	"pulumi-k8s-ls/index"
)

const lamp = `kind: CustomResourceDefinition
spec:
  group: a.example.com
  names: {kind: Lamp}
  versions: [{name: v1, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: array, items: {enum: [a]}}}}}}]
`

func TestABadDocumentIsLocatedAndHidesNoOther(t *testing.T) {
	found, err := Read([]byte("a: 1\n---\nkind: CustomResourceDefinition\nspec: a: b\n---\n" + lamp))
	if len(found) != 1 || found[0].Line != 9 || err == nil || !strings.HasPrefix(err.Error(), "line 4: ") {
		t.Errorf("got %+v, %v", found, err)
	}
}

func TestAPropertyMayBeNamedByANumber(t *testing.T) {
	found, err := Read([]byte(strings.Replace(lamp, "properties: {", "properties: {404: {type: string}, ", 1)))
	if err != nil {
		t.Fatal(err)
	}
	if fields := index.NewProjectLayer(found).Kinds()[0].Schema().Fields; fields["404"] == nil || fields["spec"] == nil {
		t.Errorf("got %v", fields)
	}
}

func TestAliasExpansionIsBounded(t *testing.T) {
	bomb := lamp + "x0: &a0 [a, a, a, a, a, a, a, a, a]\n"
	for i := range 12 {
		bomb += fmt.Sprintf("x%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 9))
	}
	if _, err := Read([]byte(bomb)); err == nil || !strings.Contains(err.Error(), "aliasing") {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(lamp))
	f.Add([]byte(`{"items": [{"kind": "CustomResourceDefinition", "spec": {"group": "a.b", "version": "v1", "names": {"kind": "A"}}}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		found, _ := Read(data)
		for _, kind := range index.NewProjectLayer(found).Kinds() {
			if !index.WellFormed(kind.APIVersion) || kind.Kind == "" || kind.Schema() != nil && kind.Schema().Field("metadata") == nil {
				t.Errorf("got %+v", kind)
			}
		}
	})
}

func TestOfARepeatedKeyTheLastCounts(t *testing.T) {
	found, err := Read([]byte(strings.Replace(lamp, "{kind: Lamp}", "{kind: Bulb, plural: lamps, kind: Lamp}", 1)))
	if err != nil || len(found) != 1 || found[0].Kind != "Lamp" || found[0].Plural != "lamps" {
		t.Errorf("got %+v, %v", found, err)
	}
}

func TestTheItemsOfAServersListNeedNoKind(t *testing.T) {
	const list = `{"kind": "CustomResourceDefinitionList", "items": [null, {"spec": {"group": "a.b", "version": "v1", "names": {"kind": "A"}}}]}`
	if found, err := Read([]byte(list)); err != nil || len(found) != 1 {
		t.Errorf("got %+v, %v", found, err)
	}
}

func TestCopiesOfACRDDisagreeOnlyInWhatTheyTake(t *testing.T) {
	for other, disagree := range map[string]bool{"description: Words, enum: [a]": false, "enum: [b], type: string": true} {
		found, err := Read([]byte(lamp + "---\n" + strings.Replace(lamp, "enum: [a]", other, 1)))
		if err != nil || index.NewProjectLayer(found).Kinds()[0].Partial != disagree {
			t.Errorf("%s: got %+v, %v", other, found, err)
		}
	}
}

func TestBareWordsAreReadAsKubernetesDoes(t *testing.T) {
	fields := "properties: {day: {type: string, default: 2024-01-01}, lit: {type: boolean, default: yes}, mode: {type: string, default: off}, "
	found, err := Read([]byte(strings.NewReplacer("properties: {", fields, "name: v1,", "name: v1, served: no,").Replace(lamp)))
	if err != nil || !found[0].Unserved {
		t.Fatalf("got %+v, %v", found, err)
	}
	for name, want := range map[string]string{"day": `"2024-01-01"`, "lit": "true", "mode": `"off"`} {
		if got := found[0].Schema.Fields[name].Default; got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
