package lang

// Layout knows where on the disk a language has its programs and its installed packages.
type Layout interface {
	// FindSDK looks for the Kubernetes SDK that the programs in a folder would import.
	FindSDK(folder string) InstalledSDK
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
