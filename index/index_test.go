package index

import (
	"os"
	"testing"
)

// testdata/served.tsv is what real API servers of 1.17 to 1.34 served, and what Kubernetes' sources say for later ones.
func TestTheIndexAgreesWithEveryRelease(t *testing.T) {
	table, err := os.ReadFile("testdata/served.tsv")
	if err != nil {
		t.Fatal(err)
	}
	ix, served := New(Sources{}), map[Release]map[Pair]bool{}
	for row := range tableRows(string(table)) {
		release, pair := optionalRelease(row[0]), Pair{row[1], row[2]}
		kind := ix.Lookup(pair)
		if kind == nil || !kind.BuiltIn() {
			t.Errorf("%s serves %s, which is not known as built in", release, pair)
			continue
		}
		if served[release] == nil {
			served[release] = map[Pair]bool{}
		}
		served[release][pair] = true
		// What 1.16 removed could still be switched back on in 1.17, and counts as removed.
		if revived := release == 17 && kind.RemovedIn == 16 && row[4] != "default"; !kind.ServedAt(release) && !revived {
			t.Errorf("%s serves %s, but the index says %v", release, pair, kind.StatusAt(release))
		}
		if !kind.Auxiliary && (kind.Scope == Namespaced) != (row[3] == "true") {
			t.Errorf("%s: the scope is %q, but namespaced is %s", pair, kind.Scope, row[3])
		}
		if release == Newest && !kind.Auxiliary && kind.OptIn != (row[4] != "default") {
			t.Errorf("%s: OptIn is %v, but it is enabled by %s", pair, kind.OptIn, row[4])
		}
	}
	if len(served) != 17 || served[Newest] == nil {
		t.Fatalf("the table has %d releases", len(served))
	}
	for release, pairs := range served {
		for _, kind := range ix.BuiltIn() {
			if !kind.Auxiliary && kind.ServedAt(release) && !pairs[kind.Pair] {
				t.Errorf("%s does not serve %s, but the index says so", release, kind)
			}
		}
	}
}

func TestASuccessorIsServedByTheTarget(t *testing.T) {
	ix, moves := New(Sources{}), 0
	for release := Release(16); release <= Newest; release++ {
		for _, kind := range ix.BuiltIn() {
			if next := ix.Successor(kind, release); next != nil && kind.StatusAt(release) != Served {
				if moves++; !next.ServedAt(release) || next.Kind != kind.Kind {
					t.Errorf("at %s, %s moves to %s", release, kind, next)
				}
			}
		}
	}
	if moves == 0 {
		t.Error("nothing has a successor")
	}
}

func TestParseRelease(t *testing.T) {
	for written, want := range map[string]Release{
		"1.30": 30, "v1.31.4": 31, "v1.31.4-gke.100": 31, "1.29.x": 29, "v1.28.3+k3s1": 28, "1.27+": 27,
		"": 0, "1": 0, "2.1": 0, "latest": 0, "1.31.4.5": 0, "1.-3": 0,
	} {
		if got, err := ParseRelease(written); got != want || (err == nil) != (want != 0) {
			t.Errorf("%q: got %d, %v", written, got, err)
		}
	}
}

func FuzzDecodeProvider(f *testing.F) {
	f.Add([]byte(`{"resources":1,"types":1}
{"apiVersion":"a/v1","kind":"A","module":"a/v1","variants":["List"]}
{"name":"a/v1:A","fields":{"self":{"name":"a/v1:A"},"list":{"items":{"name":"a/v1:A"}}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		provider, err := DecodeProvider(data)
		if err != nil {
			return
		}
		ix := New(Sources{Provider: provider})
		if schema := ix.Lookup(Pair{"v1", "Service"}).Schema(); schema.Field("spec") == nil {
			t.Error("the pinned types are lost")
		}
		if own := ix.Lookup(Pair{"a/v1", "A"}); own != nil && own.Schema() != nil {
			for _, name := range own.Schema().FieldNames() {
				_ = own.Schema().Fields[name].Element().TypeName()
			}
		}
	})
}
