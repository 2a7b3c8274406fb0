package text

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestPositionsRoundTrip(t *testing.T) {
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{"a", "é", "東", "🚀", "\t", "\n", "\r\n", "\r", "\u2028", "\xff"}))
	rapid.Check(t, func(t *rapid.T) {
		source := strings.Join(pieces.Draw(t, "pieces"), "")
		for _, unit := range []Unit{UTF16, Bytes, CodePoints} {
			mapper := NewMapper(source, unit)
			var offsets []int
			for offset := range source + " " {
				offsets = append(offsets, offset)
			}
			for _, offset := range rapid.Permutation(offsets).Draw(t, "order") {
				withinBreak := strings.HasPrefix(source[offset:], "\n") && strings.HasSuffix(source[:offset], "\r")
				if back := mapper.Offset(mapper.Position(offset)); back != offset && !withinBreak {
					t.Fatalf("unit %d: %d came back as %d", unit, offset, back)
				}
			}
		}
	})
}

func TestDecode(t *testing.T) {
	for stored, want := range map[string]string{
		"\xef\xbb\xbfé":                      "é",
		"\xff\xfea\x00\xe9\x00":              "aé",
		"\xfe\xff\x00a\x00\xe9":              "aé",
		"# coding: latin-1\n\xe9":            "# coding: latin-1\né",
		"#!x\n# -*- coding: cp1252\n\x80":    "#!x\n# -*- coding: cp1252\n€",
		"caf\xe9 b":                          "caf\ufffd b",
		"\xef\xbb\xbf\n# coding: latin-1\né": "\n# coding: latin-1\né",
	} {
		if got, err := Decode([]byte(stored)); err != nil || got != want {
			t.Errorf("%q: got %q, %v", stored, got, err)
		}
	}
	for _, stored := range []string{"a\x00b\x00c\x00", "# coding: klingon\n\xe9"} {
		if _, err := Decode([]byte(stored)); err == nil {
			t.Errorf("%q was taken for text", stored)
		}
	}
}

func TestAChangeLeavesEveryOtherByte(t *testing.T) {
	for stored, want := range map[string]string{
		"\xef\xbb\xbfa é":               "\xef\xbb\xbfbc é",
		"\xff\xfe\xe9\x00a\x00":         "\xff\xfe\xe9\x00b\x00c\x00",
		"\xfe\xff\xd8\x3d\xde\x80\x00a": "\xfe\xff\xd8\x3d\xde\x80\x00b\x00c",
		"\xe9\xb0a\xe9 a\r\n\xff\na":    "\xe9\xb0bc\xe9 bc\r\n\xff\nbc",
		"# coding: cp932\n\x82\xa0a":    "# coding: cp932\n\x82\xa0bc",
	} {
		source, _ := Decode([]byte(stored))
		if got, err := Splice([]byte(stored), strings.ReplaceAll(source, "a", "bc")); err != nil || string(got) != want {
			t.Errorf("%q: got %q, %v", stored, got, err)
		}
	}
	if got, err := Splice([]byte("\xe9\n"), "\ufffd\ufffd\n"); err == nil {
		t.Errorf("a byte that is no text was copied, as %q", got)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("# coding: shift_jis\n\x82\xa0"))
	f.Add([]byte("\xff\xfea\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		source, err := Decode(data)
		if end := NewMapper(source, UTF16).Position(len(source)); err == nil && end.Line < strings.Count(source, "\n") {
			t.Errorf("%q ends at %v", source, end)
		}
	})
}
