package resource

import "testing"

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
