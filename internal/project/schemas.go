package project

import (
	"errors"
	"fmt"
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/source/plugin"
	"pulumi-k8s-ls/internal/source/providerschema"
	"pulumi-k8s-ls/internal/source/snapshot"
	"pulumi-k8s-ls/internal/walk"
)

// readSchema reads the provider schema that the settings name.
func readSchema(path string) (*index.Provider, error) {
	source, err := walk.ReadText(path, maxDataSize)
	if err != nil {
		return nil, err
	}
	encoded, err := providerschema.Encode([]byte(source), path)
	if err != nil {
		return nil, err
	}
	return index.DecodeProvider(encoded)
}

// provider is the schema of an installed SDK's version, or nil while or if there is none.
func (w *Workspace) provider(version string) *index.Provider {
	w.mu.Lock()
	loading := w.providers[version]
	if loading == nil {
		loading = newJob(w, task[*index.Provider]{work: func() *index.Provider { return w.loadProvider(version) }})
		w.providers[version] = loading
	}
	w.mu.Unlock()
	return loading.Result()
}

// seekProvidersAgain is told of a changed path, which may be a schema or a plugin that was missing.
func (w *Workspace) seekProvidersAgain(path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for version, loading := range w.providers {
		if loading.Last() == nil && slices.Contains(plugin.Paths(version), path) {
			loading.Redo()
		}
	}
}

func (w *Workspace) loadProvider(version string) *index.Provider {
	provider, err := plugin.Load(version)
	if err != nil && !errors.Is(err, plugin.ErrNotInstalled) {
		w.notice(fmt.Sprintf("using the built-in index, since the schema of provider %s could not be read: %v", version, err))
	}
	return provider
}

type cluster struct {
	file  *snapshot.File
	layer *index.Cluster
}

func readSnapshot(path string) (cluster, error) {
	source, err := walk.ReadText(path, 4*maxDataSize)
	if err != nil {
		return cluster{}, err
	}
	file, err := snapshot.Decode([]byte(source))
	if err != nil {
		return cluster{}, err
	}
	return cluster{file, file.Cluster()}, nil
}
