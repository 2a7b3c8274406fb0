// Package pulumifile reads the file of a Pulumi project, or of one of its stacks.
package pulumifile

import (
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"pulumi-k8s-ls/internal/source/document"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/walk"
)

// MaxSize bounds either file.
const MaxSize = 1 << 20

// ProjectNames are the names that a project's file may have.
var ProjectNames = []string{"Pulumi.yaml", "Pulumi.yml", "Pulumi.json"}

// StackOf gives the name of the stack whose settings a file of that name holds.
func StackOf(fileName string) (stack string, ok bool) {
	extension := filepath.Ext(fileName)
	stack, ok = strings.CutPrefix(strings.TrimSuffix(fileName, extension), "Pulumi.")
	isDeployment := strings.HasSuffix(stack, ".deploy") // those are the settings of Pulumi Deployments
	return stack, ok && !isDeployment && slices.Contains(ProjectNames, "Pulumi"+extension)
}

// File keeps its settings as nodes, so that 1.10 does not become the number 1.1.
type File struct {
	Name, Main, StackConfigDir string
	// Virtualenv and Toolchain are options of the Python runtime.
	Virtualenv, Toolchain string
	// IsCompiled means that TypeScript is compiled before Pulumi runs it.
	IsCompiled bool
	// IsTemplate means that the name is still to be filled in.
	IsTemplate bool
	Config     map[string]yaml.Node
	// HasEnvironment means that a stack takes further settings from elsewhere.
	HasEnvironment bool
}

// Parse reads YAML or JSON. The file is never nil.
func Parse(source string) (*File, error) {
	root, err := document.Parse([]byte(source))
	options := document.Member(root, "runtime", "options")
	file := &File{
		Name:           document.Text(root, "name"),
		Main:           document.Text(root, "main"),
		StackConfigDir: document.Text(root, "stackConfigDir"),
		Virtualenv:     document.Text(options, "virtualenv"),
		Toolchain:      document.Text(options, "toolchain"),
		IsCompiled:     document.Text(options, "typescript") == "false",
		IsTemplate:     text.HasPlaceholder(document.Text(root, "name")),
		HasEnvironment: document.Member(root, "environment") != nil,
	}
	if config := document.Member(root, "config"); config != nil {
		err = config.Decode(&file.Config)
	}
	return file, err
}

// setting finds a key, which may go without its namespace if that is the project's.
func (f *File) setting(namespace, key, project string) *yaml.Node {
	if node, known := f.Config[namespace+":"+key]; known {
		return &node
	}
	if node, known := f.Config[key]; known && namespace == project {
		return &node
	}
	return nil
}

// Read reads one from the disk.
func Read(path string) (*File, error) {
	source, err := walk.ReadText(path, MaxSize)
	if err != nil {
		return nil, err
	}
	file, err := Parse(source)
	if err != nil {
		return nil, err
	}
	return file, nil
}
