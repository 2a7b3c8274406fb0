package typescript

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/lang"
)

// manifest is a package.json.
type manifest struct {
	Name, Main                    string
	Exports, Workspaces           any
	Dependencies, DevDependencies map[string]string
}

func manifestIn(disk lang.Disk, folder string) manifest {
	return lang.Parsed(disk, filepath.Join(folder, "package.json"), func(source string) (read manifest) {
		decodeJSON(source, &read)
		return read
	})
}

// inLocalPackage finds a module of a package that lies in the repository: one that is linked by its path, or a workspace.
func inLocalPackage(disk lang.Disk, from, specifier string) string {
	name, rest := splitPackage(specifier)
	for folder := range lang.FoldersAbove(disk, from) {
		own := manifestIn(disk, folder)
		scheme, path, _ := strings.Cut(cmp.Or(own.Dependencies[name], own.DevDependencies[name]), ":")
		if scheme == "file" || scheme == "link" {
			return entryOf(disk, filepath.Join(folder, filepath.FromSlash(path)), rest)
		}
	}
	var folders []string
	for _, path := range disk.Named("package.json") {
		if manifestIn(disk, filepath.Dir(path)).Name == name {
			folders = append(folders, filepath.Dir(path))
		}
	}
	if len(folders) != 1 || !isWorkspace(disk, folders[0]) {
		return ""
	}
	return entryOf(disk, folders[0], rest)
}

// isWorkspace reports whether a package lies below one that links its packages together.
func isWorkspace(disk lang.Disk, folder string) bool {
	for above := range lang.FoldersAbove(disk, filepath.Dir(folder)) {
		if manifestIn(disk, above).Workspaces != nil || disk.IsFile(filepath.Join(above, "pnpm-workspace.yaml")) {
			return true
		}
	}
	return false
}

// entryOf finds the source of a package's module. What its manifest names is often compiled, and not there.
func entryOf(disk lang.Disk, folder, subpath string) string {
	own := manifestIn(disk, folder)
	named := exportedFiles(own.Exports, path.Join(".", subpath))
	if subpath == "" && own.Main != "" {
		named = append(named, own.Main)
	}
	var candidates []string
	for _, file := range named {
		if _, below, isNested := strings.Cut(path.Clean(file), "/"); isNested && !strings.HasSuffix(file, ".ts") {
			candidates = append(candidates, path.Join("src", below), below)
		}
		candidates = append(candidates, file)
	}
	for _, base := range []string{subpath, path.Join("src", subpath)} {
		if subpath != "" {
			candidates = append(candidates, base)
		}
		candidates = append(candidates, path.Join(base, "index"))
	}
	for _, candidate := range candidates {
		if found := fileAt(disk, filepath.Join(folder, filepath.FromSlash(candidate))); found != "" {
			return found
		}
	}
	return ""
}

// exportedFiles lists the files that a manifest's exports give for a subpath, under any condition.
func exportedFiles(exports any, subpath string) []string {
	var files []string
	switch exports := exports.(type) {
	case string:
		if subpath == "." {
			files = append(files, exports)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(exports)) {
			if !strings.HasPrefix(key, ".") {
				files = append(files, exportedFiles(exports[key], subpath)...)
			} else if matched, ok := matchPattern(path.Clean(key), subpath); ok {
				for _, file := range exportedFiles(exports[key], ".") {
					files = append(files, strings.Replace(file, "*", matched, 1))
				}
			}
		}
	}
	return files
}
