package project

import (
	"cmp"
	"path/filepath"
	"slices"

	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/source/pulumifile"
	"pulumi-k8s-ls/internal/walk"
)

func isStackFile(name string) bool {
	_, is := pulumifile.StackOf(name)
	return is
}

// PulumiProject is the folder of the Pulumi project that holds another, or empty.
func PulumiProject(folder string) string {
	if file := walk.Nearest(folder, pulumifile.ProjectNames...); file != "" {
		return filepath.Dir(file)
	}
	return ""
}

// stacks lists those of the Pulumi project that holds a folder, by name. There is always one.
func (w *Workspace) stacks(folder string) []pulumifile.Stack {
	return pulumifile.Stacks(stackFiles{w}, walk.Nearest(folder, pulumifile.ProjectNames...))
}

type stackFiles struct{ *Workspace }

func (stackFiles) Entries(folder string) (names []string) {
	for _, path := range walk.Glob(folder, "Pulumi.*") {
		names = append(names, filepath.Base(path))
	}
	return names
}

func (s stackFiles) PulumiFile(path string) *pulumifile.File {
	file, _ := s.pulumiFiles.load(path, pulumifile.Read) // Pulumi says what is wrong with it
	return file
}

// ConfiguresAutonaming reports whether the Pulumi project, or one of its stacks, says how objects are named.
func (p *Project) ConfiguresAutonaming() bool {
	return slices.ContainsFunc(p.workspace.stacks(p.Folder), pulumifile.Stack.ConfiguresAutonaming)
}

// Stacks lists those of the Pulumi project that holds some folder.
func (p *Project) Stacks(folder string) []pulumifile.Stack { return p.workspace.stacks(folder) }

// HasPulumiProjects reports whether any is known to lie below the root.
func (p *Project) HasPulumiProjects() bool {
	all := p.workspace.search(p.SearchRoot, p.CRDs).all.Result()
	return len(all.projects) > 0
}

// MainBeside is the source file that a program's Pulumi project starts from. It is empty if that cannot be told.
func (p *Project) MainBeside(program string) string {
	path := walk.Nearest(filepath.Dir(program), pulumifile.ProjectNames...)
	project, err := p.workspace.pulumiFiles.load(path, pulumifile.Read)
	if err != nil {
		return ""
	}
	language := cmp.Or(languages.ByPath(project.Main), languages.ByPath(program))
	if language == nil {
		return ""
	}
	main := language.Layout.MainOf(filepath.Dir(path), project.Main, filepath.Ext(program))
	if !walk.Exists(main) {
		return ""
	}
	return main
}

// textsIn lists what a value may be in any stack of a program. IsExact means that all of them are known to have the same.
func (w *Workspace) textsIn(program string, wordings []resource.Wording) (all []string, isExact bool) {
	isExact = true
	for _, stack := range w.stacks(filepath.Dir(program)) {
		texts, isDoubtful := resource.TextsIn(stack, wordings)
		all = append(all, texts...)
		if isDoubtful || texts == nil {
			isExact = false
		}
	}
	slices.Sort(all)
	all = slices.Compact(all)
	return all, isExact && len(all) == 1
}
