package project

import (
	"path/filepath"
	"slices"

	"pulumi-k8s-ls/internal/source/pulumifile"
	"pulumi-k8s-ls/internal/source/snapshot"
	"pulumi-k8s-ls/internal/walk"
)

// OwnFiles are the names of the files that this program's users keep for it.
var OwnFiles = []string{SettingsName, snapshot.FileName}

// Root is the folder in which a cluster snapshot belongs: that of the nearest snapshot, settings file or Pulumi project.
func Root(folder string) string {
	if marker := walk.Nearest(folder, slices.Concat(OwnFiles, pulumifile.ProjectNames)...); marker != "" {
		return filepath.Dir(marker)
	}
	return folder
}

// SearchRoot is where the CRDs and the importers of the programs in a folder are looked for. Top is the working directory.
func SearchRoot(folder, top string) string {
	return searchRoot(Place{Folder: folder, Top: top}, walk.Nearest(folder, SettingsName))
}

// searchRoot is the repository, since charts and CRDs often lie beside the Pulumi project. Without one,
// it is the outermost folder that shows itself to be part of the project.
func searchRoot(place Place, settingsFile string) string {
	if repository := walk.Nearest(place.Folder, ".git"); repository != "" {
		return filepath.Dir(repository)
	}
	root := ""
	for _, marker := range []string{walk.Nearest(place.Folder, pulumifile.ProjectNames...), settingsFile} {
		if marker == "" {
			continue
		}
		if folder := filepath.Dir(marker); root == "" || walk.Contains(folder, root) {
			root = folder
		}
	}
	isInTop := place.Top != "" && walk.Contains(place.Top, place.Folder)
	isAboveRoot := root != place.Top && walk.Contains(place.Top, root)
	if isInTop && (root == "" || isAboveRoot && holdsPackages(place.Top)) {
		return place.Top
	}
	return root
}

// holdsPackages reports whether a folder may be the top of a workspace of packages.
func holdsPackages(folder string) bool {
	return slices.ContainsFunc([]string{"package.json", "pnpm-workspace.yaml", "pyproject.toml"}, func(name string) bool {
		return walk.Exists(filepath.Join(folder, name))
	})
}
