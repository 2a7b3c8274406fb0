package resource

import (
	"strings"
	"testing"
)

func TestOnlyCodeThatGivesTransformationsReachesPulumi(t *testing.T) {
	for source, want := range map[string]bool{
		`new eks.Cluster("c", {}, { transformations: [t] })`:    true,
		`new eks.Cluster("c", {}, { transforms })`:              true,
		"new eks.Cluster(\"c\", {}, {\r\n  transforms\r\n})":    true,
		`ResourceOptions(transforms=[t])`:                       true,
		`opts.transformations.append(t)`:                        true,
		`opts["transformations"] = [t]`:                         true,
		`opts.transformations += [t]`:                           true,
		`runtime.register_stack_transformation(t)`:              true,
		`runtime.registerResourceTransform(t)`:                  true,
		`// Transforms an input, and transforms its fields too`: false,
		`schema.transform(parse)`:                               false,
	} {
		if got := MayReachPulumi("import pulumi\n" + source); got != want {
			t.Errorf("%s: got %v, want %v", source, got, want)
		}
	}
}

func TestABundleStandsFreeOnlyWithAVersionOfKubernetes(t *testing.T) {
	for source, want := range map[string]bool{
		`{apiVersion:"batch/v1beta1",kind:"CronJob"}`:    true,
		`"---\napiVersion: v1\nkind: Pod"`:               true,
		`"{\"apiVersion\": \"apps/v1\"}"`:                true,
		`Manifest(api_version = 'keda.sh/v1alpha1')`:     true,
		`// pulumi-k8s-ls: ignore`:                       true,
		`{apiVersion:"2012-08-10",kind:e.kind}`:          false,
		`{apiVersion:e.apiVersion,transforms:[],kind:1}`: false,
		`e.openapi_version="3.1"`:                        false,
	} {
		if got := MayStandFree(strings.Repeat("a();", bundleSize) + source); got != want {
			t.Errorf("%s: got %v, want %v", source, got, want)
		}
	}
}
