package typescript

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/lang"
)

// manifest is a package.json.
type manifest struct {
	Name, Main                    string
	Exports, Workspaces           any
	Imports                       map[string]any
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
		dependency := cmp.Or(own.Dependencies[name], own.DevDependencies[name])
		if path, isLinked := linkedPath(dependency); isLinked {
			return entryOf(disk, filepath.Join(folder, filepath.FromSlash(path)), rest)
		}
		if alias := workspaceAlias.FindStringSubmatch(dependency); alias != nil {
			return inWorkspace(disk, alias[1], rest)
		}
	}
	return inWorkspace(disk, name, rest)
}

// workspaceAlias takes a package's own name from a dependency on it under another, as pnpm writes that.
var workspaceAlias = regexp.MustCompile(`^workspace:(@?[^@]+)@`)

func inWorkspace(disk lang.Disk, name, subpath string) string {
	var folders []string
	for _, path := range disk.Named("package.json") {
		if manifestIn(disk, filepath.Dir(path)).Name == name {
			folders = append(folders, filepath.Dir(path))
		}
	}
	if len(folders) != 1 || !isWorkspace(disk, folders[0]) {
		return ""
	}
	return entryOf(disk, folders[0], subpath)
}

func linkedPath(dependency string) (path string, isLinked bool) {
	if scheme, path, _ := strings.Cut(dependency, ":"); scheme == "file" || scheme == "link" {
		return path, true
	}
	path = strings.TrimPrefix(dependency, "workspace:")
	return path, strings.HasPrefix(path, "./") || strings.HasPrefix(path, "../")
}

// inOwnImports finds a module that the nearest manifest gives a name with #.
func inOwnImports(disk lang.Disk, from, specifier string) string {
	for folder := range lang.FoldersAbove(disk, from) {
		if disk.IsFile(filepath.Join(folder, "package.json")) {
			files := mappedFiles(manifestIn(disk, folder).Imports, specifier)
			return firstSource(disk, folder, append(files, sourcesOf(files)...))
		}
	}
	return ""
}

func mappedFiles(imports map[string]any, specifier string) (files []string) {
	for _, key := range slices.Backward(slices.Sorted(maps.Keys(imports))) { // a longer pattern goes first
		files = append(files, filesUnder(key, imports[key], specifier)...)
	}
	return files
}

// filesUnder lists the files that one entry of a manifest's imports or exports gives, if its pattern matches.
func filesUnder(pattern string, target any, wanted string) (files []string) {
	if matched, ok := matchPattern(pattern, wanted); ok {
		for _, file := range exportedFiles(target, ".") {
			files = append(files, strings.Replace(file, "*", matched, 1))
		}
	}
	return files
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
	candidates := sourcesOf(named)
	bases := []string{subpath, path.Join("src", subpath)}
	if compiled, below, _ := strings.Cut(subpath, "/"); compiled == "dist" || compiled == "build" {
		bases = append(bases, path.Join("src", below))
	}
	for _, base := range bases {
		if subpath != "" {
			candidates = append(candidates, base)
		}
		candidates = append(candidates, path.Join(base, "index"))
	}
	return firstSource(disk, folder, candidates)
}

// sourcesOf puts before each file that may be compiled those that it may be compiled from.
func sourcesOf(files []string) (candidates []string) {
	for _, file := range files {
		if _, below, isNested := strings.Cut(path.Clean(file), "/"); isNested && !strings.HasSuffix(file, ".ts") {
			candidates = append(candidates, path.Join("src", below), below)
		}
		candidates = append(candidates, file)
	}
	return candidates
}

func firstSource(disk lang.Disk, folder string, candidates []string) string {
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
			} else {
				files = append(files, filesUnder(path.Clean(key), exports[key], subpath)...)
			}
		}
	}
	return files
}
