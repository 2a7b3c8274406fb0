package lang

import (
	"iter"
	"path/filepath"
)

// Modules finds the files that imports name. It never finds an installed dependency.
type Modules interface {
	// Specifiers lists the modules that a text may import, without parsing it. It may list too many, and AnyModule.
	Specifiers(source string) []string
	// IsLikeEntry reports whether a file has the name that a program starts from, and nothing for others to take.
	IsLikeEntry(path, source string) bool
	// Resolve is the path of the module that a file in a folder imports, or empty. A package without code of its own is a folder.
	Resolve(disk Disk, folder, specifier string) string
	// Submodule is the module that serves as a member of another, or empty.
	Submodule(disk Disk, module, name string) string
}

// AnyModule is the specifier of an import by a name that is computed.
const AnyModule = "*"

// Disk is the files that a search for a module may look at.
type Disk interface {
	// Root is the folder above which nothing belongs to the project.
	Root() string
	IsFile(path string) bool
	// Decoded is what a function makes of a file's text, which is empty if it cannot be read. Each path has one such function.
	Decoded(path string, decode func(source string) any) any
	// Entries lists the names in a folder.
	Entries(folder string) []string
	// Named lists the files below the root that have a name, which must be a manifest's.
	Named(name string) []string
}

// FoldersAbove yields a folder and those above it, up to the root.
func FoldersAbove(disk Disk, folder string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at, below := folder, ""; at != below; at, below = filepath.Dir(at), at {
			if !yield(at) || disk.Root() == "" || len(at) <= len(disk.Root()) {
				return
			}
		}
	}
}

// Parsed is Disk.Decoded for a result of one type.
func Parsed[T any](disk Disk, path string, decode func(source string) T) T {
	result, _ := disk.Decoded(path, func(source string) any { return decode(source) }).(T)
	return result
}
