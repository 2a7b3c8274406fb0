package typescript

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/lang"
)

// tsconfig is what a tsconfig.json says about finding modules.
type tsconfig struct {
	Extends         any
	CompilerOptions struct {
		BaseURL string
		Paths   map[string][]string
	}
}

// mapping is a tsconfig with those that it extends.
type mapping struct {
	// baseURL is absolute, and pathsFrom is the folder of the file that gave the paths.
	baseURL, pathsFrom string
	paths              map[string][]string
	// configDir is the folder of the file that extends the others.
	configDir string
}

// locate is a path that a tsconfig writes, which starts at a folder unless it says otherwise.
func (m *mapping) locate(folder, written string) string {
	if rest, isFromConfig := strings.CutPrefix(written, "${configDir}"); isFromConfig {
		folder, written = m.configDir, rest
	}
	return filepath.Join(folder, filepath.FromSlash(written))
}

// mappedPaths lists where the nearest tsconfig has a module looked for.
func mappedPaths(disk lang.Disk, from, specifier string) []string {
	var found mapping
	for folder := range lang.FoldersAbove(disk, from) {
		if path := configIn(disk, folder); path != "" {
			found.configDir = folder
			found.read(disk, path, 0)
			break
		}
	}
	var paths []string
	pattern, matched := found.bestPattern(specifier)
	for _, target := range found.paths[pattern] {
		paths = append(paths, found.locate(cmp.Or(found.baseURL, found.pathsFrom), strings.Replace(target, "*", matched, 1)))
	}
	if found.baseURL != "" {
		paths = append(paths, filepath.Join(found.baseURL, filepath.FromSlash(specifier)))
	}
	return paths
}

func configIn(disk lang.Disk, folder string) string {
	for _, name := range []string{"tsconfig.json", "jsconfig.json"} {
		if path := filepath.Join(folder, name); disk.IsFile(path) {
			return path
		}
	}
	return ""
}

// maxExtends ends a cycle of files that extend each other, and maxBases keeps one from branching out.
const (
	maxExtends = 8
	maxBases   = 3
)

func (m *mapping) read(disk lang.Disk, path string, depth int) {
	config := lang.Parsed(disk, path, func(source string) (read tsconfig) {
		decodeJSON(source, &read)
		return read
	})
	folder := filepath.Dir(path)
	for _, base := range config.bases() {
		if extended := extendedFile(disk, folder, base); extended != "" && depth < maxExtends {
			m.read(disk, extended, depth+1)
		}
	}
	options := config.CompilerOptions
	if options.BaseURL != "" {
		m.baseURL = m.locate(folder, options.BaseURL)
	}
	if options.Paths != nil {
		m.paths, m.pathsFrom = options.Paths, folder
	}
}

func (c tsconfig) bases() []string {
	written, isList := c.Extends.([]any)
	if !isList {
		written = []any{c.Extends}
	}
	var bases []string
	for _, one := range written[:min(len(written), maxBases)] {
		if base, ok := one.(string); ok {
			bases = append(bases, base)
		}
	}
	return bases
}

func extendedFile(disk lang.Disk, folder, base string) string {
	starts := []string{folder}
	if !strings.HasPrefix(base, ".") {
		starts = nil
		for above := range lang.FoldersAbove(disk, folder) {
			starts = append(starts, filepath.Join(above, "node_modules"))
		}
	}
	for _, start := range starts {
		path := filepath.Join(start, filepath.FromSlash(base))
		for _, candidate := range []string{path, path + ".json", filepath.Join(path, "tsconfig.json")} {
			if disk.IsFile(candidate) {
				return candidate
			}
		}
	}
	return ""
}

// bestPattern is the pattern that leaves the least to its star, with what the star stands for.
func (m *mapping) bestPattern(specifier string) (best, star string) {
	for _, pattern := range slices.Sorted(maps.Keys(m.paths)) {
		if matched, ok := matchPattern(pattern, specifier); ok && (best == "" || len(matched) < len(star)) {
			best, star = pattern, matched
		}
	}
	return best, star
}

func matchPattern(pattern, specifier string) (star string, ok bool) {
	prefix, suffix, hasStar := strings.Cut(pattern, "*")
	if !hasStar {
		return "", pattern == specifier
	}
	rest, starts := strings.CutPrefix(specifier, prefix)
	star, ends := strings.CutSuffix(rest, suffix)
	return star, starts && ends
}
