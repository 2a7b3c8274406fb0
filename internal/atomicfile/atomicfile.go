// Package atomicfile replaces a file so that a reader, or a crash, sees either all of the old content or all of the new.
package atomicfile

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
)

var (
	errIrregular = errors.New("not a regular file")
	errReadOnly  = errors.New("it is read-only")
	errDangling  = errors.New("it is a symbolic link to nothing")
	errLinked    = errors.New("it has other hard links, which would keep the old content")
)

// Write replaces or creates a file. An existing file keeps its mode and its owner, and a symbolic link its place.
// A file that is read-only, that has hard links, or whose owner cannot be kept is left alone, as is a link to nothing.
func Write(path string, data []byte) error { return WriteIf(path, data, func() error { return nil }) }

// WriteIf is Write with a last check, made when only the rename is left to do.
func WriteIf(path string, data []byte, check func() error) error {
	old, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Lstat(path); err == nil {
			return &fs.PathError{Op: "write", Path: path, Err: errDangling}
		}
		return replace(path, nil, data, check)
	}
	if err != nil {
		return err
	}
	if err := replaceable(path, old); err != nil {
		return &fs.PathError{Op: "write", Path: path, Err: err}
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return replace(target, old, data, check)
}

// replaceable asks what a rename does not: it needs only the right to write to the folder.
func replaceable(path string, info fs.FileInfo) error {
	const anyoneWrites = 0o222
	if !info.Mode().IsRegular() {
		return errIrregular
	}
	if info.Mode()&anyoneWrites == 0 {
		return errReadOnly // root could write to it all the same
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer file.Close()
	links, err := linkCount(file)
	if links > 1 {
		return errLinked
	}
	return err
}

func replace(path string, old fs.FileInfo, data []byte, check func() error) error {
	temporary, err := createBeside(path, old)
	if err != nil {
		return err
	}
	_, err = temporary.Write(data)
	err = errors.Join(err, takeAfter(temporary, old), temporary.Sync(), temporary.Close())
	if err == nil {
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

// createBeside leaves the mode of a new file to the umask. One that replaces another is private until it has that one's mode.
func createBeside(path string, old fs.FileInfo) (*os.File, error) {
	mode := fs.FileMode(0o600)
	if old == nil {
		mode = 0o666
	}
	name := filepath.Join(filepath.Dir(path), ".pulumi-k8s-ls-"+rand.Text()+".tmp")
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

// takeAfter gives a new file the owner and the mode of the one that it replaces, if any.
func takeAfter(file *os.File, old fs.FileInfo) error {
	if old == nil {
		return nil
	}
	if err := keepOwner(file, old); err != nil {
		return err
	}
	return file.Chmod(old.Mode())
}

// HoldSignals keeps Ctrl+C and its like from ending the program until release is called, so that no temporary
// file stays behind. Such a signal cancels the context instead.
func HoldSignals(ctx context.Context) (held context.Context, release func()) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}
