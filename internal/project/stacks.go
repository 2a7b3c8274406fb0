package project

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"

	"pulumi-k8s-ls/internal/source/document"
	"pulumi-k8s-ls/internal/source/pulumifile"
	"pulumi-k8s-ls/internal/walk"
)

func isStackFile(name string) bool {
	_, is := pulumifile.StackOf(name)
	return is
}

func readPulumiFile(path string) (*pulumifile.File, error) {
	source, err := walk.ReadText(path, pulumifile.MaxSize)
	if err != nil {
		return nil, err
	}
	file, err := pulumifile.Parse(source)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Stack is the settings of one stack.
type Stack struct {
	// Name is empty for the one that stands in where a project has no stack's file.
	Name string
	// own is nil if its file cannot be read.
	own, project *pulumifile.File
}

// PulumiProject is the folder of the Pulumi project that holds another, or empty.
func PulumiProject(folder string) string {
	if file := nearest(folder, pulumifile.ProjectNames...); file != "" {
		return filepath.Dir(file)
	}
	return ""
}

// stacks lists those of the Pulumi project that holds a folder, by name. There is always one.
func (w *Workspace) stacks(folder string) []Stack {
	path := nearest(folder, pulumifile.ProjectNames...)
	project, err := w.pulumiFiles.load(path, readPulumiFile)
	if err != nil {
		return []Stack{{own: &pulumifile.File{}, project: &pulumifile.File{}}}
	}
	var stacks []Stack
	stacksFolder := walk.Absolute(filepath.Dir(path), cmp.Or(project.StackConfigDir, "."))
	for _, file := range glob(stacksFolder, "Pulumi.*") {
		if name, isStack := pulumifile.StackOf(filepath.Base(file)); isStack {
			own, _ := w.pulumiFiles.load(file, readPulumiFile)
			stacks = append(stacks, Stack{Name: name, own: own, project: project})
		}
	}
	if stacks == nil {
		return []Stack{{own: &pulumifile.File{}, project: project}}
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
func (s Stack) mayInherit() bool { return s.own != nil && s.own.HasEnvironment }

// setting reads a plain value. The namespace is empty for the project's own. A secret is never read.
func (s Stack) setting(namespace string, path ...string) (string, presence) {
	if s.own == nil {
		return "", hidden
	}
	namespace = cmp.Or(namespace, s.project.Name)
	if node := s.own.Setting(namespace, path[0], s.project.Name); node != nil {
		if value, found := plainValue(node, path[1:]); found != absent {
			return value, found
		}
	}
	declared := s.project.Setting(namespace, path[0], s.project.Name)
	if declared != nil && declared.Kind == yaml.MappingNode {
		if document.Member(declared, "secret") != nil && document.Text(declared, "secret") != "false" {
			return "", hidden
		}
		declared = cmp.Or(document.Member(declared, "value"), document.Member(declared, "default"))
	}
	return plainValue(declared, path[1:])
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
	case node.Kind != yaml.MappingNode || len(path) == 0:
		return "", hidden
	}
	isSecret := document.Member(node, "secure") != nil
	isMerged := document.Member(node, "<<") != nil
	if isSecret || isMerged {
		return "", hidden
	}
	return plainValue(document.Member(node, path[0]), path[1:])
}

// ConfiguresAutonaming reports whether the Pulumi project, or one of its stacks, says how objects are named.
func (p *Project) ConfiguresAutonaming() bool {
	return slices.ContainsFunc(p.workspace.stacks(p.Folder), func(s Stack) bool {
		return configuresAutonaming(s.own) || configuresAutonaming(s.project)
	})
}

func configuresAutonaming(file *pulumifile.File) bool {
	return file != nil && file.Setting("pulumi", "autonaming", "") != nil
}

// Stacks lists those of the Pulumi project that holds some folder.
func (p *Project) Stacks(folder string) []Stack { return p.workspace.stacks(folder) }

// HasPulumiProjects reports whether any is known to lie below the root.
func (p *Project) HasPulumiProjects() bool {
	all, _ := p.workspace.search(p.SearchRoot, p.CRDs).all.result()
	return len(all.projects) > 0
}

// MainBeside is the source file that a program's Pulumi project starts from. It is empty if that cannot be told.
func (p *Project) MainBeside(program string) string {
	path := nearest(filepath.Dir(program), pulumifile.ProjectNames...)
	project, err := p.workspace.pulumiFiles.load(path, readPulumiFile)
	if err != nil {
		return ""
	}
	main := walk.Absolute(filepath.Dir(path), cmp.Or(project.Main, "."))
	switch extension := filepath.Ext(main); {
	case extension == ".ts" || extension == ".py":
	case filepath.Ext(program) == ".py":
		main = filepath.Join(main, "__main__.py")
	case namesMain(filepath.Join(main, "package.json")):
		return ""
	default:
		main = filepath.Join(main, "index"+filepath.Ext(program))
	}
	if !walk.Exists(main) {
		return ""
	}
	return main
}

func namesMain(manifest string) bool {
	var content struct{ Main, Exports any }
	source, _ := walk.ReadText(manifest, pulumifile.MaxSize)
	_ = json.Unmarshal([]byte(source), &content) // one that cannot be read names none
	return content.Main != nil || content.Exports != nil
}
