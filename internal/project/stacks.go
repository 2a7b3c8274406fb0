package project

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"pulumi-k8s-ls/internal/walk"
)

// maxPulumiFile bounds a project's file, or a stack's.
const maxPulumiFile = 1 << 20

const stackFiles = "Pulumi.*.y*ml"

func isStackFile(name string) bool {
	matches, _ := filepath.Match(stackFiles, name) // the pattern is a constant
	return matches
}

// pulumiFile is a project's file, or a stack's. Its values stay nodes, which keep 1.10 from becoming the number 1.1.
type pulumiFile struct {
	Name           string
	StackConfigDir string `yaml:"stackConfigDir"`
	Config         map[string]yaml.Node
	Environment    yaml.Node
}

func readPulumiFile(path string) (*pulumiFile, error) {
	source, _, err := walk.ReadText(path, maxPulumiFile)
	if err != nil {
		return nil, err
	}
	var file pulumiFile
	if err := yaml.Unmarshal([]byte(source), &file); err != nil {
		return nil, err
	}
	return &file, nil
}

// Stack is the settings of one stack.
type Stack struct {
	// Name is empty for the one that stands in where a project has no stack's file.
	Name string
	// Own is nil if its file cannot be read.
	own, project *pulumiFile
}

// PulumiProject is the folder of the Pulumi project that holds another, or empty.
func PulumiProject(folder string) string {
	if file := nearest(folder, projectFiles...); file != "" {
		return filepath.Dir(file)
	}
	return ""
}

// Stacks lists those of the Pulumi project that holds a folder, by name. There is always one.
func (w *Workspace) Stacks(folder string) []Stack {
	path := nearest(folder, projectFiles...)
	project, err := w.pulumiFiles.load(path, readPulumiFile)
	if err != nil {
		return []Stack{{own: &pulumiFile{}, project: &pulumiFile{}}}
	}
	var stacks []Stack
	for _, file := range glob(walk.Absolute(filepath.Dir(path), cmp.Or(project.StackConfigDir, ".")), stackFiles) {
		name := strings.TrimSuffix(strings.TrimPrefix(filepath.Base(file), "Pulumi."), filepath.Ext(file))
		if !strings.HasSuffix(name, ".deploy") { // those are the settings of Pulumi Deployments
			own, _ := w.pulumiFiles.load(file, readPulumiFile)
			stacks = append(stacks, Stack{name, own, project})
		}
	}
	if stacks == nil {
		return []Stack{{own: &pulumiFile{}, project: project}}
	}
	return stacks
}

// presence says whether a stack has a setting.
type presence int

// The presences.
const (
	absent presence = iota
	given
	// hidden means that it is a secret, is no plain value, or is in a file that cannot be read.
	hidden
)

// mayInherit reports whether the stack takes further settings from an environment, which cannot be seen.
func (s Stack) mayInherit() bool { return s.own != nil && !s.own.Environment.IsZero() }

// setting reads a plain value. The namespace is empty for the project's own. A secret is never read.
func (s Stack) setting(namespace string, path ...string) (string, presence) {
	if s.own == nil {
		return "", hidden
	}
	namespace = cmp.Or(namespace, s.project.Name)
	if node := s.own.setting(namespace, path[0], s.project.Name); node != nil {
		if value, found := plainValue(node, path[1:]); found != absent {
			return value, found
		}
	}
	declared := s.project.setting(namespace, path[0], s.project.Name)
	if declared != nil && declared.Kind == yaml.MappingNode {
		if member(declared, "secret") != nil {
			return "", hidden
		}
		declared = cmp.Or(member(declared, "value"), member(declared, "default"))
	}
	return plainValue(declared, path[1:])
}

// setting finds a key, which may go without its namespace if that is the project's.
func (f *pulumiFile) setting(namespace, key, project string) *yaml.Node {
	if node, known := f.Config[namespace+":"+key]; known {
		return &node
	}
	if node, known := f.Config[key]; known && namespace == project {
		return &node
	}
	return nil
}

func plainValue(node *yaml.Node, path []string) (string, presence) {
	if node != nil && node.Alias != nil {
		node = node.Alias
	}
	switch {
	case node == nil || node.Tag == "!!null":
		return "", absent
	case node.Kind == yaml.ScalarNode && len(path) == 0:
		return node.Value, given
	case node.Kind != yaml.MappingNode || len(path) == 0 || member(node, "secure") != nil || member(node, "<<") != nil:
		return "", hidden
	}
	return plainValue(member(node, path[0]), path[1:])
}

func member(mapping *yaml.Node, key string) *yaml.Node {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if pair[0].Value == key {
			return pair[1]
		}
	}
	return nil
}

// ConfiguresAutonaming reports whether the Pulumi project, or one of its stacks, says how objects are named.
func (p *Project) ConfiguresAutonaming() bool {
	return slices.ContainsFunc(p.workspace.Stacks(p.Folder), func(s Stack) bool {
		configures := func(f *pulumiFile) bool { return f != nil && f.setting("pulumi", "autonaming", "") != nil }
		return configures(s.own) || configures(s.project)
	})
}

// Stacks lists those of the Pulumi project that holds some folder.
func (p *Project) Stacks(folder string) []Stack { return p.workspace.Stacks(folder) }

// HasPulumiProjects reports whether any is known to lie below the root.
func (p *Project) HasPulumiProjects() bool {
	all, _ := p.workspace.search(p.SearchRoot, p.CRDs).all.result()
	return len(all.projects) > 0
}
