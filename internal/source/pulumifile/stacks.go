package pulumifile

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v3"

	"pulumi-k8s-ls/internal/source/document"
	"pulumi-k8s-ls/internal/walk"
)

// Stack is the settings of one stack.
type Stack struct {
	// Name is empty for the one that stands in where a project has no stack's file.
	Name string
	// own is nil if its file cannot be read.
	own, project *File
}

// Disk is what stacks are read from.
type Disk interface {
	// Entries lists the names in a folder.
	Entries(folder string) []string
	// PulumiFile is nil for one that cannot be read.
	PulumiFile(path string) *File
}

// Stacks lists those of the project whose file is at a path, by name. There is always one.
func Stacks(disk Disk, path string) []Stack {
	project := disk.PulumiFile(path)
	if project == nil {
		return []Stack{{own: &File{}, project: &File{}}}
	}
	folder := walk.Absolute(filepath.Dir(path), project.StackConfigDir)
	var stacks []Stack
	for _, file := range disk.Entries(folder) {
		isInProjectsFormat := (filepath.Ext(file) == ".json") == (filepath.Ext(path) == ".json")
		if name, isStack := StackOf(file); isStack && isInProjectsFormat {
			stacks = append(stacks, Stack{Name: name, own: disk.PulumiFile(filepath.Join(folder, file)), project: project})
		}
	}
	if stacks == nil {
		return []Stack{{own: &File{}, project: project}}
	}
	return stacks
}

// ConfiguresAutonaming reports whether the stack, or its project, says how objects are named.
func (s Stack) ConfiguresAutonaming() bool {
	return slices.ContainsFunc([]*File{s.own, s.project}, func(file *File) bool {
		return file != nil && file.setting("pulumi", "autonaming", "") != nil
	})
}

// Presence says whether a stack has a setting.
type Presence int

// The presences.
const (
	Absent Presence = iota
	Given
	// Presumed means that it is the project's default, which the stack's environment may override.
	Presumed
	// Hidden means that it is a secret, is no plain value, or is in a file that cannot be read.
	Hidden
)

// MayInherit reports whether the stack takes further settings from an environment, which cannot be seen.
func (s Stack) MayInherit() bool { return s.own != nil && s.own.HasEnvironment }

var modelName = regexp.MustCompile(`(?i)(^|[._-])(example|sample|template|tmpl|dist)($|[._-])`)

// IsModel reports whether the stack's file is named as one that is there to be copied and filled in, such as Pulumi.example.yaml.
func (s Stack) IsModel() bool { return modelName.MatchString(s.Name) }

// Setting reads a plain value. The namespace is empty for the project's own. A secret is never read.
func (s Stack) Setting(namespace string, path ...string) (string, Presence) {
	if s.own == nil {
		return "", Hidden
	}
	namespace = cmp.Or(namespace, s.project.Name)
	if node := s.own.setting(namespace, path[0], s.project.Name); node != nil {
		if value, found := plainValue(node, path[1:]); found != Absent {
			return value, found
		}
	}
	declared := s.project.setting(namespace, path[0], s.project.Name)
	if declared != nil && declared.Kind == yaml.MappingNode {
		if document.Member(declared, "secret") != nil && document.Text(declared, "secret") != "false" {
			return "", Hidden
		}
		declared = cmp.Or(document.Member(declared, "value"), document.Member(declared, "default"))
	}
	value, presence := plainValue(declared, path[1:])
	if presence == Given && s.MayInherit() {
		return value, Presumed
	}
	return value, presence
}

// IsText is false for a value that looks like a number, a boolean or the like, whether or not it was in quotes.
func IsText(value string) bool {
	return (&yaml.Node{Kind: yaml.ScalarNode, Value: value}).ShortTag() == "!!str"
}

func plainValue(node *yaml.Node, path []string) (string, Presence) {
	if node != nil && node.Alias != nil {
		node = node.Alias
	}
	switch {
	case node == nil || node.Tag == "!!null":
		return "", Absent
	case node.Kind == yaml.ScalarNode && len(path) == 0:
		return node.Value, Given
	case node.Kind != yaml.MappingNode || len(path) == 0:
		return "", Hidden
	}
	isSecret := document.Member(node, "secure") != nil
	isMerged := document.Member(node, "<<") != nil
	if isSecret || isMerged {
		return "", Hidden
	}
	return plainValue(document.Member(node, path[0]), path[1:])
}
