package providerschema

import (
	"testing"

	"pulumi-k8s-ls/index"
)

func FuzzEncode(f *testing.F) {
	f.Add([]byte(`{"name": "kubernetes", "resources": {"kubernetes:a/v1:A": {"aliases": [{"type": "kubernetes:a/v2:A"}], "inputProperties": {
		"apiVersion": {"const": "a/v1"}, "kind": {"const": "A"}, "spec": {"$ref": "#/types/kubernetes:a/v1:Spec"}}}},
		"types": {"kubernetes:a/v1:Spec": {"properties": {"self": {"type": "array", "items": {"$ref": "#/types/kubernetes:a/v1:Spec"}},
		"port": {"oneOf": [{"type": "integer"}, {"type": "string"}]}}}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		encoded, err := Encode(data, "test")
		if err != nil {
			return
		}
		provider, err := index.DecodeProvider(encoded)
		if err != nil {
			t.Fatalf("what was encoded does not decode: %v", err)
		}
		if own := index.New(index.Sources{Provider: provider}).Lookup(index.Pair{APIVersion: "a/v1", Kind: "A"}); own != nil {
			_ = own.Schema().Field("spec").Element()
		}
	})
}
