// Package atomicfile replaces a file so that a reader, or a crash, sees either all of the old content or all of the new.
package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces or creates a file. An existing file keeps its mode, and a symbolic link its place.
func Write(path string, data []byte) error { return WriteIf(path, data, func() error { return nil }) }

// WriteIf is Write with a last check, made when only the rename is left to do.
func WriteIf(path string, data []byte, check func() error) error {
	mode := fs.FileMode(0o644)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		info, err := os.Stat(target)
		if err != nil {
			return err
		}
		if path, mode = target, info.Mode(); !mode.IsRegular() {
			return &fs.PathError{Op: "write", Path: path, Err: errors.New("not a regular file")}
		}
	}
	temporary, err := os.CreateTemp(filepath.Dir(path), ".pulumi-k8s-ls-*.tmp")
	if err != nil {
		return err
	}
	_, err = temporary.Write(data)
	if err = errors.Join(err, temporary.Chmod(mode), temporary.Sync(), temporary.Close()); err == nil {
		err = check()
	}
	if err == nil {
		err = os.Rename(temporary.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temporary.Name()) // the first error is the one that matters
	}
	return err
}
