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
}

// addFolders is called with the server's lock held.
func (s *server) addFolders(added []workspaceFolder) {
	for _, one := range added {
		if path := pathOf(one.URI); path != "" {
			s.folders = append(s.folders, &folder{uri: one.URI, path: path})
		}
	}
}

type didChangeFoldersParams struct {
	Event struct{ Added, Removed []workspaceFolder }
}

func (s *server) didChangeWorkspaceFolders(params didChangeFoldersParams) {
	s.mu.Lock()
	for _, removed := range params.Event.Removed {
		path := pathOf(removed.URI)
		s.folders = slices.DeleteFunc(s.folders, func(known *folder) bool { return known.path == path })
		s.forgetSettingsFiles(path)
	}
	s.addFolders(params.Event.Added)
	s.mu.Unlock()
	s.settingsChanged()
	go s.pullSettings()
	for _, added := range params.Event.Added {
		go s.watchFolder(added.URI)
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
