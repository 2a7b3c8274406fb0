package workspace

import (
	"os"
	"path/filepath"
	"slices"

	"pulumi-k8s-ls/internal/walk"
)

// OneNameEach sorts some paths, and keeps one for each file. It prefers one that a program uses, and then the file's own to a link's.
func (s *Snapshot) OneNameEach(paths []string, rootOf func(folder string) string) []string {
	isImported := func(path string) bool {
		runs := s.Read(rootOf(filepath.Dir(path)), path).Runs
		return runs != nil && len(runs.Importers) > 0
	}
	isBetter := func(path, other string, isOwn bool) bool {
		if isImported(path) != isImported(other) {
			return isImported(path)
		}
		return isOwn
	}
	resolved := map[string]string{}
	chosen := map[string]int{}
	var kept []string
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		folder := filepath.Dir(path)
		if resolved[folder] == "" {
			resolved[folder] = walk.Resolved(folder)
		}
		own := filepath.Join(resolved[folder], filepath.Base(path))
		target := own
		if info, err := os.Lstat(path); err == nil && info.Mode()&os.ModeSymlink != 0 {
			target = walk.Resolved(path)
		}
		if i, seen := chosen[target]; !seen {
			chosen[target] = len(kept)
			kept = append(kept, path)
		} else if isBetter(path, kept[i], own == target) {
			kept[i] = path
		}
	}
	slices.Sort(kept)
	return kept
}
