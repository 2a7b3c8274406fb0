package baseline

import (
	"path/filepath"
	"slices"
	"testing"
)

func FuzzWhatIsReadCanBeWrittenAndReadAgain(f *testing.F) {
	f.Add(`{"baseline": 1, "findings": [{"path": "a.ts", "rule": "removed-api", "text": "\n\u001b", "source": ""}]}`)
	f.Fuzz(func(t *testing.T, source string) {
		entries, err := decode(source)
		if err != nil {
			return
		}
		written := &Baseline{filepath.Join(t.TempDir(), "baseline.json"), entries}
		if err := written.Write(); err != nil {
			t.Fatal(err)
		}
		if read, err := Read(written.path); err != nil || !slices.Equal(read.entries, written.entries) {
			t.Errorf("got %v, %v", read.entries, err)
		}
	})
}
