package resident

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestOnlyMappingsThatHoldNothingButTheFileAreReleased(t *testing.T) {
	path := filepath.Join(must(filepath.EvalSymlinks(t.TempDir())), "a program")
	if err := os.WriteFile(path, make([]byte, os.Getpagesize()), 0o600); err != nil {
		t.Fatal(err)
	}
	file := must(os.Open(path))
	defer file.Close()
	mapped := func(protection int) []byte {
		page := must(unix.Mmap(int(file.Fd()), 0, os.Getpagesize(), protection, unix.MAP_PRIVATE))
		t.Cleanup(func() { _ = unix.Munmap(page) })
		return page
	}
	unchanged := mapped(unix.PROT_READ)
	mapped(unix.PROT_READ | unix.PROT_WRITE)
	// A loader does this to the tables that it relocates.
	relocated := mapped(unix.PROT_READ | unix.PROT_WRITE)
	relocated[0] = 1
	if err := unix.Mprotect(relocated, unix.PROT_READ); err != nil {
		t.Fatal(err)
	}

	start := uintptr(unsafe.Pointer(&unchanged[0]))
	want := []mapping{{start, start + uintptr(len(unchanged))}}
	if got := unchangedMappings(string(must(os.ReadFile("/proc/self/smaps"))), path); !slices.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
}
