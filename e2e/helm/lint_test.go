//go:build helm

package helm

import (
	"path/filepath"
	"testing"
)

const strictChart = `
-- shop/Chart.yaml --
apiVersion: v2
name: shop
version: 1.0.0
dependencies: [{name: store, alias: db, version: 1.0.0, condition: db.enabled}]
-- shop/templates/NOTES.txt --
Without a template, helm lint leaves out the dependencies' schemas.
-- shop/values.yaml --
replicas: 1
image: {name: shop, tag: "1"}
db: {enabled: true}
-- shop/values.schema.json --
{"$schema": "http://json-schema.org/draft-07/schema#", "type": "object", "required": ["replicas"],
 "definitions": {"port": {"type": "integer", "minimum": 1, "maximum": 65535}},
 "properties": {
  "replicas": {"type": "integer"},
  "mode": {"enum": ["fast", "slow"]},
  "ports": {"type": "array", "maxItems": 2, "items": {"$ref": "#/definitions/port"}},
  "size": {"oneOf": [{"type": "integer"}, {"type": "string", "pattern": "^[0-9]+Gi$"}]},
  "image": {"type": "object", "additionalProperties": false, "required": ["name"],
            "properties": {"name": {"type": "string", "minLength": 1}, "tag": {"type": "string"}}},
  "tls": {"type": "object", "if": {"properties": {"enabled": {"const": true}}, "required": ["enabled"]}, "then": {"required": ["secret"]}}}}
-- shop/charts/store/Chart.yaml --
{apiVersion: v2, name: store, version: 1.0.0}
-- shop/charts/store/values.yaml --
shards: 1
-- shop/charts/store/values.schema.json --
{"properties": {"shards": {"type": "integer"}, "global": {"properties": {"registry": {"type": "string"}}}}}
`

var values = []string{
	`{}`, `{"replicas": 3}`, `{"replicas": "3"}`, `{"replicas": 1.5}`, `{"replicas": true}`, `{"other": 1}`,
	`{"mode": "fast"}`, `{"mode": "quick"}`, `{"ports": [80]}`, `{"ports": [0]}`, `{"ports": ["80"]}`, `{"ports": [1, 2, 3]}`, `{"ports": 80}`,
	`{"size": 3}`, `{"size": "3Gi"}`, `{"size": "3G"}`, `{"image": {"tag": "2"}}`, `{"image": {"tag": 2}}`, `{"image": {"tga": "2"}}`,
	`{"image": {"name": ""}}`, `{"image": "shop:1"}`, `{"tls": {"enabled": false}}`, `{"tls": {"enabled": true}}`,
	`{"tls": {"enabled": true, "secret": "a"}}`, `{"db": {"shards": 2}}`, `{"db": {"shards": "2"}}`, `{"db": {"enabled": false, "shards": "2"}}`,
	`{"store": {"shards": "2"}}`, `{"global": {"registry": "a"}}`, `{"global": {"registry": 1}}`,
}

func TestOurVerdictOnValuesIsThatOfHelmLint(t *testing.T) {
	p, refused := newProject(t, strictChart), 0
	for _, one := range values {
		p.write("given.json", one)
		output, isTaken := p.run(filepath.Join(p.helmsFolder, "helm"), "lint", "shop", "--values", "given.json")
		if !isTaken {
			refused++
		}
		p.program(`new k8s.helm.v4.Chart("a", { chart: "./shop", values: ` + one + ` });`)
		findings, hasError := p.check().Findings, false
		for _, finding := range findings {
			hasError = hasError || finding.Severity == "error"
		}
		if hasError == isTaken {
			t.Errorf("%s: we find %v, and helm says:\n%s", one, findings, output)
		}
	}
	if refused == 0 || refused == len(values) {
		t.Errorf("helm refuses %d of %d", refused, len(values))
	}
	t.Logf("helm refuses %d of %d", refused, len(values))
}
