package lang

import "regexp"

// Layout knows where on the disk a language has its programs and its installed packages.
type Layout interface {
	// FindSDK looks for the Kubernetes SDK that the programs in a folder would import.
	FindSDK(folder string) InstalledSDK
	// OldestSDK is the lowest version of that which their project's list of dependencies allows. It is empty if that names none.
	OldestSDK(folder string) string
	// IsPartOfSDK reports whether a path is a file that is read of one, or a folder that comes and goes with it.
	IsPartOfSDK(path string) bool
	// MainOf is the source that the project in a folder starts from, or empty if that cannot be told.
	// Named is the file or the folder that the project gives for it, if any, and extension that of its other files.
	MainOf(folder, named, extension string) string
}

// InstalledSDK is none if it is the zero value.
type InstalledSDK struct {
	Folder, Version string
	// Manifest changes when another version is installed.
	Manifest string
	// Registries is a pattern for the files in the folder that list the SDK's types.
	Registries string
}

var versionBound = regexp.MustCompile(`([<!]=?\s*)?(\d+(?:\.\d+)*)`)

// LowestVersion is the first that a range names, and that is neither its upper bound nor left out of it. It may be empty.
func LowestVersion(versions string) string {
	for _, bound := range versionBound.FindAllStringSubmatch(versions, -1) {
		if bound[1] == "" {
			return bound[2]
		}
	}
	return ""
}
