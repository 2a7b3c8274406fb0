package project

import (
	"path/filepath"
	"slices"

	"sigs.k8s.io/yaml"

	"pulumi-k8s-ls/internal/walk"
)

// maxPulumiFile bounds a project's file, or a stack's.
const maxPulumiFile = 1 << 20

const stackFiles = "Pulumi.*.y*ml"

func isStackFile(name string) bool {
	matches, _ := filepath.Match(stackFiles, name) // the pattern is a constant
	return matches
}

// ConfiguresAutonaming reports whether the Pulumi project, or one of its stacks, says how objects are named.
func (p *Project) ConfiguresAutonaming() bool {
	file := nearest(p.Folder, projectFiles...)
	if file == "" {
		return false
	}
	return slices.ContainsFunc(append(glob(filepath.Dir(file), stackFiles), file), func(path string) bool {
		var settings struct{ Config map[string]any }
		data, err := walk.Read(path, maxPulumiFile)
		return err == nil && yaml.Unmarshal(data, &settings) == nil && settings.Config["pulumi:autonaming"] != nil
	})
}
