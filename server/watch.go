package server

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/lang/yaml"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/walk"
)

// pollUnlessWatched is for a file that a program loads, which may have any name.
func (s *server) pollUnlessWatched(path string) {
	if !slices.Contains(yaml.Language.Extensions, filepath.Ext(path)) {
		s.rely([]string{path})
	}
}

func (s *server) watchFiles() {
	if s.can.watching {
		s.register("files", func(glob string) any { return glob })
	}
}

// watchFolder is for one that is added later, until it is removed. Neovim applies a plain pattern only to the folders that it had when it was asked.
func (s *server) watchFolder(added *folder) {
	if !s.can.watching || !s.can.watchingFolders {
		return
	}
	id := fmt.Sprintf("files in folder %d", s.watchedFolders.Add(1))
	s.register(id, func(glob string) any { return map[string]string{"baseUri": added.uri, "pattern": glob} })
	select {
	case <-added.removed:
		s.unregister(id)
	case <-s.ctx.Done():
	}
}

const watchedFilesMethod = "workspace/didChangeWatchedFiles"

func (s *server) unregister(id string) {
	// The protocol spells the key so.
	params := map[string]any{"unregisterations": []any{map[string]string{"id": id, "method": watchedFilesMethod}}}
	if _, err := s.conn.Call(s.ctx, "client/unregisterCapability", params, nil); err != nil && s.ctx.Err() == nil {
		s.log.Printf("the client still watches a folder that was removed: %v", err)
	}
}

func (s *server) register(id string, pattern func(glob string) any) {
	s.unwatchedRounds.Store(roundsUntilWatched)
	// A folder that comes or goes is announced by its own name, which may be any.
	const createdOrDeleted = 5
	watchers := []map[string]any{{"globPattern": pattern("**/*"), "kind": createdOrDeleted}}
	// Programs can declare CRDs too. Some clients' * does not match a leading dot.
	globs := []string{".gitignore", ".helmignore", "*.{toml,tpl}", "*.{" + strings.ReplaceAll(strings.Join(languages.Extensions(), ","), ".", "") + "}"}
	for _, glob := range append(globs, project.OwnFiles...) {
		watchers = append(watchers, map[string]any{"globPattern": pattern("**/" + glob)})
	}
	registration := map[string]any{
		"id":              id,
		"method":          watchedFilesMethod,
		"registerOptions": map[string]any{"watchers": watchers},
	}
	_, err := s.conn.Call(s.ctx, "client/registerCapability", map[string]any{"registrations": []any{registration}}, nil)
	if err != nil && s.ctx.Err() == nil {
		s.log.Printf("the client will not watch files: %v", err)
	}
}

func (s *server) didChangeWatchedFiles(params struct{ Changes []struct{ URI string } }) {
	var paths []string
	for _, change := range params.Changes {
		if path := pathOf(change.URI); path != "" {
			paths = append(paths, path)
		}
	}
	s.touched(paths...)
}

// touched has the search for CRDs look again, and the documents analysed again if the paths can matter at once.
func (s *server) touched(paths ...string) {
	s.mu.Lock()
	for _, path := range paths {
		if _, isPolled := s.stamps[path]; isPolled {
			s.stamps[path] = walk.StampOf(path)
		}
	}
	if slices.ContainsFunc(paths, s.isOwnFile) {
		s.setFiles(s.files.Refreshed(paths...))
	}
	s.mu.Unlock()
	matters := false
	for _, path := range paths {
		if s.projects.Touched(path) {
			matters = true
			s.forgetShown(path)
		}
	}
	if matters {
		s.settingsChanged()
	}
}

// isOwnFile keeps an installation of packages, or git's own work, from costing anything. The caller holds the server's lock.
func (s *server) isOwnFile(path string) bool {
	return !slices.ContainsFunc(s.folders, func(known *folder) bool {
		return walk.Contains(known.path, path) && walk.IsForeignBelow(known.path, path)
	})
}
