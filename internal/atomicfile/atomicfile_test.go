package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestALinkToNothingIsLeftAlone(t *testing.T) {
	link := filepath.Join(t.TempDir(), "baseline.json")
	if err := os.Symlink("elsewhere.json", link); err != nil {
		t.Skip(err)
	}
	if err := Write(link, []byte("{}")); !errors.Is(err, errDangling) {
		t.Errorf("got %v", err)
	}
	if target, err := os.Readlink(link); target != "elsewhere.json" {
		t.Errorf("the link now leads to %q: %v", target, err)
	}
}
