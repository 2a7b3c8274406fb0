package python

import (
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/source/pulumifile"
)

// modules finds what Python's own search would, with the usual folders for its path.
type modules struct{}

func (modules) IsLikeEntry(path, _ string) bool { return filepath.Base(path) == "__main__.py" }

func (modules) Resolve(disk lang.Disk, from, specifier string) string {
	name := strings.TrimLeft(specifier, ".")
	relative := strings.ReplaceAll(name, ".", string(filepath.Separator))
	if dots := len(specifier) - len(name); dots > 0 {
		folder := from
		for range dots - 1 {
			folder = filepath.Dir(folder)
		}
		if name == "" {
			return packageIn(disk, folder)
		}
		return moduleAt(disk, filepath.Join(folder, relative))
	}
	top, _, _ := strings.Cut(name, ".")
	if slices.Contains(installed, top) {
		return ""
	}
	namespace := ""
	for root := range searchPath(disk, from) {
		switch found := moduleAt(disk, filepath.Join(root, relative)); {
		case strings.HasSuffix(found, ".py"):
			return found
		case namespace == "":
			namespace = found
		}
	}
	if root := rootOfPackage(disk, top); root != "" {
		return moduleAt(disk, filepath.Join(root, relative))
	}
	return namespace
}

// installed names the packages for which a folder of the same name is never taken.
var installed = strings.Fields(`pulumi pulumi_kubernetes abc collections copy dataclasses enum functools glob importlib inspect json
	logging os pathlib pydantic re sys textwrap types typing typing_extensions yaml`)

func (modules) Submodule(disk lang.Disk, module, name string) string {
	if filepath.Base(module) == "__init__.py" {
		module = filepath.Dir(module)
	}
	if strings.HasSuffix(module, ".py") {
		return ""
	}
	return moduleAt(disk, filepath.Join(module, name))
}

func moduleAt(disk lang.Disk, path string) string {
	found := packageIn(disk, path)
	if !strings.HasSuffix(found, ".py") && disk.IsFile(path+".py") {
		return path + ".py"
	}
	return found
}

func packageIn(disk lang.Disk, folder string) string {
	entries := disk.Entries(folder)
	if slices.Contains(entries, "__init__.py") || disk.IsFile(filepath.Join(folder, "__init__.py")) {
		return filepath.Join(folder, "__init__.py")
	}
	if len(entries) > 0 {
		return folder
	}
	return ""
}

// searchPath yields the folders that a program may be started in, each with its src folder and its local SDKs.
// The nearest that has an entry comes first, since Python does not look beside the importing file.
func searchPath(disk lang.Disk, from string) iter.Seq[string] {
	folders := slices.Collect(lang.FoldersAbove(disk, from))
	hasEntry := func(folder string) bool { return disk.IsFile(filepath.Join(folder, "__main__.py")) }
	if at := slices.IndexFunc(folders, hasEntry); at > 0 {
		folders = slices.Concat(folders[at:at+1], folders[:at], folders[at+1:])
	}
	return func(yield func(string) bool) {
		for _, folder := range folders {
			for _, root := range rootsIn(disk, folder) {
				if !yield(root) {
					return
				}
			}
		}
	}
}

func rootsIn(disk lang.Disk, folder string) []string {
	has := func(name string) bool { return disk.IsFile(filepath.Join(folder, name)) }
	if has("__init__.py") && !slices.ContainsFunc(pulumifile.ProjectNames, has) && !has("__main__.py") {
		return nil // what lies in a package goes by the package's name
	}
	roots := []string{folder, filepath.Join(folder, "src")}
	for _, name := range disk.Entries(filepath.Join(folder, "sdks")) {
		roots = append(roots, filepath.Join(folder, "sdks", name))
	}
	return roots
}

func hasPackage(disk lang.Disk, root, name string) bool {
	return slices.Contains(disk.Entries(root), name) && disk.IsFile(filepath.Join(root, name, "__init__.py"))
}

// rootOfPackage finds the one distribution in the repository that holds a package, as pip would install it from there.
func rootOfPackage(disk lang.Disk, name string) string {
	found := ""
	for _, manifest := range slices.Concat(disk.Named("pyproject.toml"), disk.Named("setup.py")) {
		for _, root := range []string{filepath.Dir(manifest), filepath.Join(filepath.Dir(manifest), "src")} {
			if root == found || !hasPackage(disk, root, name) {
				continue
			}
			if found != "" {
				return ""
			}
			found = root
		}
	}
	return found
}
