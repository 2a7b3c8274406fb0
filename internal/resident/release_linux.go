package resident

import (
	"os"

	"golang.org/x/sys/unix"
)

// ReleaseBinary unmaps the pages of the program's file. Initializing the linked modules touches two thirds of them,
// and half of those are never needed again. The others come back from the page cache as they are used.
//
// It only saves memory, so a system that refuses any step is left as it is.
func ReleaseBinary() {
	binary, _ := os.Executable()
	description, _ := os.ReadFile("/proc/self/smaps")
	for _, one := range unchangedMappings(string(description), binary) {
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, one.start, one.end-one.start, unix.MADV_DONTNEED)
	}
}
