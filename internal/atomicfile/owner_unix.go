//go:build unix

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

var errOwner = errors.New("its owner or group cannot be kept")

func linkCount(file *os.File) (int, error) {
	var status syscall.Stat_t
	err := syscall.Fstat(int(file.Fd()), &status)
	return int(status.Nlink), err
}

func keepOwner(file *os.File, old fs.FileInfo) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	have, _ := info.Sys().(*syscall.Stat_t)
	want, _ := old.Sys().(*syscall.Stat_t)
	// Some mounted file systems refuse even a change to what is so already.
	if have.Uid == want.Uid && have.Gid == want.Gid {
		return nil
	}
	if file.Chown(int(want.Uid), int(want.Gid)) != nil {
		return errOwner
	}
	return nil
}
