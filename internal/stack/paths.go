package stack

import (
	"slices"
	"strings"

	property "github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"pulumi-k8s-ls/internal/spelling"
)

// Path leads to a field of an object. A list takes no step.
type Path []string

func (p Path) String() string { return strings.Join(p, ".") }

// parsePath reads one of Pulumi's property paths, such as spec.ports[*].name or metadata.labels["a"].
func parsePath(written string) Path {
	steps, err := property.ParsePropertyPath(strings.ReplaceAll(written, "[*]", "[0]"))
	if mayMeanAny := err != nil || strings.HasPrefix(written, "[*]"); mayMeanAny {
		return Path{"*"}
	}
	var path Path
	for _, step := range steps {
		if key, isKey := step.(string); isKey {
			path = append(path, key)
		}
	}
	return path
}

// overlaps reports whether a change at one path may be a change at the other. Python spells some steps in snake_case.
func (p Path) overlaps(other Path) bool {
	for i := range min(len(p), len(other)) {
		if p[i] == "*" {
			return true // it may stand for a list's index, after which the steps no longer line up
		}
		if !spelling.SameLetters(p[i], other[i]) {
			return false
		}
	}
	return true
}

func (p Path) isWithin(outer Path) bool { return len(outer) <= len(p) && outer.overlaps(p) }

func parsePaths(written []string) []Path {
	var paths []Path
	for _, one := range written {
		if path := parsePath(one); len(path) > 0 {
			paths = append(paths, path)
		}
	}
	return paths
}

func firstOverlap(patterns, changed []Path) Path {
	for _, pattern := range patterns {
		if slices.ContainsFunc(changed, pattern.overlaps) {
			return pattern
		}
	}
	return nil
}
