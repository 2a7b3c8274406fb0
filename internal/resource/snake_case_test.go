package resource

import (
	"testing"

	"pulumi-k8s-ls/index"
)

func TestAFieldIsFoundByPythonsNameForIt(t *testing.T) {
	schema := &index.Schema{Fields: map[string]*index.Schema{"TTL": {}, "Region": {}, "clusterIP": {}, "readOnly": {}}}
	for key, want := range map[string]string{
		"ttl": "TTL", "region": "Region", "cluster_ip": "clusterIP", "read_only": "readOnly",
		"Ttl": "Ttl", "clusterip": "clusterip", "rea_donly": "rea_donly",
	} {
		if got := FieldCalled(schema, key); got != want {
			t.Errorf("%s: got %s, want %s", key, got, want)
		}
	}
}
