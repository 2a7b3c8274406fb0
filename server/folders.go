package server

import (
	"encoding/json"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/walk"
)

type workspaceFolder struct{ URI string }

type folder struct {
	uri, path string
	// settings are the folder's own, if the client has any.
	settings json.RawMessage
	// removed is closed when the folder leaves the workspace.
	removed chan struct{}
}

// addFolders is called with the server's lock held.
func (s *server) addFolders(named []workspaceFolder) (added []*folder) {
	for _, one := range named {
		if path := pathOf(one.URI); path != "" {
			added = append(added, &folder{uri: one.URI, path: path, removed: make(chan struct{})})
		}
	}
	s.folders = append(s.folders, added...)
	return added
}

// removeFolder is called with the server's lock held.
func (s *server) removeFolder(path string) {
	for _, known := range s.folders {
		if known.path == path {
			close(known.removed)
		}
	}
	s.folders = slices.DeleteFunc(s.folders, func(known *folder) bool { return known.path == path })
	s.forgetSettingsFiles(path)
}

type didChangeFoldersParams struct {
	Event struct{ Added, Removed []workspaceFolder }
}

func (s *server) didChangeWorkspaceFolders(params didChangeFoldersParams) {
	s.mu.Lock()
	for _, removed := range params.Event.Removed {
		s.removeFolder(pathOf(removed.URI))
	}
	added := s.addFolders(params.Event.Added)
	s.mu.Unlock()
	s.settingsChanged()
	go s.pullSettings()
	for _, one := range added {
		go s.watchFolder(one)
	}
}

// folderOf is the innermost workspace folder that holds a file, or nil. A document that is no file belongs to the first.
// The caller holds the server's lock.
func (s *server) folderOf(path string) *folder {
	if path == "" && len(s.folders) > 0 {
		return s.folders[0]
	}
	var inner *folder
	for _, known := range s.folders {
		isDeeper := inner == nil || len(known.path) > len(inner.path)
		if isDeeper && walk.Contains(known.path, path) {
			inner = known
		}
	}
	return inner
}

func (s *server) folderPaths() (paths []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, known := range s.folders {
		paths = append(paths, known.path)
	}
	return paths
}

// isInstalled reports whether a file is a package's. What lies above its workspace folder does not count.
// The caller holds the server's lock.
func (s *server) isInstalled(path string) bool {
	if inner := s.folderOf(path); inner != nil {
		path = strings.TrimPrefix(path, inner.path)
	}
	return walk.IsForeign(path)
}
