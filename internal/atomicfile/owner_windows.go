package atomicfile

import (
	"io/fs"
	"os"
	"syscall"
)

func linkCount(file *os.File) (int, error) {
	var information syscall.ByHandleFileInformation
	err := syscall.GetFileInformationByHandle(syscall.Handle(file.Fd()), &information)
	return int(information.NumberOfLinks), err
}

// keepOwner has nothing to do where a new file takes its rights from its folder.
func keepOwner(*os.File, fs.FileInfo) error { return nil }
