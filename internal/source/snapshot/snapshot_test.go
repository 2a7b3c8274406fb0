package snapshot

import (
	"bytes"
	_ "embed"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pulumi-k8s-ls/index"
)

// Files like this one are in users' repositories. It must open in every release, so never change it.
//
//go:embed testdata/format1.json
var format1 []byte

func mustDecode(t *testing.T, data []byte) *File {
	t.Helper()
	file, err := Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestFormat1KeepsItsMeaning(t *testing.T) {
	file := mustDecode(t, format1)
	cluster := file.Cluster()
	ix := index.New(index.Sources{Cluster: cluster})
	greenhouse := func(version string) *index.Kind {
		return ix.Lookup(index.Pair{APIVersion: "garden.example.com/" + version, Kind: "Greenhouse"})
	}
	spec := greenhouse("v1").Schema().Field("spec")
	for claim, holds := range map[string]bool{
		"release":          cluster.Release == 31,
		"missing":          len(file.Missing) == 1,
		"served kind":      cluster.Serves(index.Pair{APIVersion: "v1", Kind: "Namespace"}),
		"absent kind":      cluster.Lacks(index.Pair{APIVersion: "batch/v1", Kind: "Job"}),
		"unseen kind":      !cluster.Lacks(index.Pair{APIVersion: "metrics.example.com/v1beta1", Kind: "Reading"}),
		"scope":            greenhouse("v1").Scope == index.Namespaced,
		"scale":            file.Kinds[0].Scalable,
		"unserved version": greenhouse("v1alpha1").Declared == index.Removed,
		"deprecation":      greenhouse("v1beta1").Declared == index.Deprecated && greenhouse("v1beta1").Warning == "Use v1.",
		"description":      spec.Field("climate").Description == "What it is like <inside>.",
		"enum":             slices.Equal(spec.Field("climate").Enum, []string{"Arid", "Tropical"}),
		"required":         spec.Needs("climate"),
		"default":          !spec.Needs("panes"),
		"open object":      spec.Field("extras").Open,
		"list":             spec.Field("beds").Items.Field("width").Type == index.Number,
		"map":              spec.Field("vents").Field("north").Type == index.IntOrString,
	} {
		if !holds {
			t.Errorf("lost: %s", claim)
		}
	}
}

func TestEncodeIsStable(t *testing.T) {
	file := mustDecode(t, format1)
	slices.Reverse(file.Kinds)
	encoded, err := file.Encode()
	want := strings.NewReplacer("\r", "", `"format":1`, `"format":2`).Replace(string(format1))
	if err != nil || string(encoded) != want {
		t.Errorf("got error %v and:\n%s", err, encoded)
	}
}

func TestLimitsAndRulesSurvive(t *testing.T) {
	file := mustDecode(t, format1)
	file.Kinds[0].Schema = index.ReadOpenAPI(map[string]any{
		"type": "object", "minProperties": 1, "oneOf": []any{map[string]any{"required": []any{"a"}}},
		"x-kubernetes-validations": []any{map[string]any{"rule": "self.a < 3", "message": "too much"}},
	}, false)
	encoded, err := file.Encode()
	if err != nil {
		t.Fatal(err)
	}
	want := &index.Limits{MinProperties: new(int64(1)), Combined: `{"oneOf":[{"required":["a"]}]}`, Rules: []index.Rule{{Rule: "self.a < 3", Message: "too much"}}}
	if got := mustDecode(t, encoded).Kinds[0].Schema.Limits; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestDecodeTakesWhatEditorsAndLaterReleasesAdd(t *testing.T) {
	text := strings.Replace(string(format1), `"release"`, `"added":[1],"release"`, 1)
	text = "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
	if file := mustDecode(t, []byte(text)); len(file.Kinds) != 5 {
		t.Errorf("got %d kinds, want 5", len(file.Kinds))
	}
}

func withKind(kind string) string { return `{"format":1,"release":"1.31","kinds":[` + kind + `]}` }

func withSchema(schema string) string {
	return withKind(`{"apiVersion":"a.example.com/v1","kind":"A","schema":` + schema + `}`)
}

func nested(depth int) string {
	return withSchema(strings.Repeat(`{"items":`, depth) + "{}" + strings.Repeat("}", depth))
}

func TestDecodeRefuses(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"empty":           {"", "corrupt (line 1: unexpected end"},
		"cut short":       {string(format1[:300]), "unexpected end"},
		"merge conflict":  {"{\n\"format\":1,\n<<<<<<< HEAD\n", "line 3: invalid character '<'"},
		"other JSON":      {`{"name":"app"}`, "no format version"},
		"null":            {`null`, "no format version"},
		"a list":          {`[]`, "unexpected array"},
		"newer":           {`{"format":3}`, "has format 3"},
		"newer, reshaped": {`{"kinds":{"a":1},"release":7,"format":3}`, "upgrade pulumi-k8s-ls"},
		"bad release":     {`{"format":1,"release":"latest"}`, `"latest" is not a Kubernetes release`},
		"no kinds":        {withKind(""), "lists no kinds"},
		"null kind":       {withKind("null"), "entry 1 of kinds"},
		"bad scope":       {withKind(`{"apiVersion":"v1","kind":"A","scope":"Global"}`), `unknown scope "Global"`},
		"null field":      {withSchema(`{"items":{"fields":{"a":null}}}`), `"a.example.com/v1 A" has a field that is null`},
		"bad type":        {withSchema(`{"values":{"type":"date"}}`), `unknown type "date"`},
		"deep":            {nested(maxDepth + 1), "nested more than"},
		"very deep":       {nested(1_000_000), "exceeded max depth"},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := Decode([]byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want an error with %q", err, c.want)
			}
		})
	}
}

func TestTheDeepestCRDFits(t *testing.T) {
	node := map[string]any{"type": "string"}
	for range 2 * maxDepth {
		node = map[string]any{"type": "array", "items": node}
	}
	file := mustDecode(t, format1)
	file.Kinds[0].Schema = index.ReadOpenAPI(node, false)
	if _, err := file.Encode(); err != nil {
		t.Error(err)
	}
}

func TestEncodeRefusesWhatDecodeWould(t *testing.T) {
	if _, err := (&File{Release: 31}).Encode(); err == nil {
		t.Error("a snapshot without kinds was encoded")
	}
}

// FuzzDecode holds that whatever opens can be used, and survives being written again.
func FuzzDecode(f *testing.F) {
	f.Add(format1)
	f.Add([]byte(withSchema(`{"description":"{","fields":{"\"":{"items":{},"values":{}}}}`)))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Decode(data)
		if err != nil {
			return
		}
		cluster := file.Cluster()
		for _, kind := range file.Kinds {
			if !kind.Unserved && cluster.Lacks(kind.Pair) {
				t.Errorf("the cluster lacks %s", kind.Pair)
			}
		}
		first, err := file.Encode()
		if err != nil {
			t.Fatal(err)
		}
		if second, err := mustDecode(t, first).Encode(); err != nil || !bytes.Equal(first, second) {
			t.Errorf("got error %v and:\n%s\nwant:\n%s", err, second, first)
		}
	})
}
