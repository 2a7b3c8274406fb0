//go:build !linux

package resident

// ReleaseBinary does nothing: only Linux says which pages are safe to let go.
func ReleaseBinary() {}
