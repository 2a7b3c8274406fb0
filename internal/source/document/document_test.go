package document

import (
	"encoding/json"
	"testing"
)

func TestJSONKeepsItsEscapesNumbersAndLines(t *testing.T) {
	root, err := Parse([]byte("{\n\t\"a\": {\"path\": \"x\\/y \\ud83d\\ude00\",\n\"release\": 1.10}}"))
	if err != nil {
		t.Fatal(err)
	}
	key, release := Entry(Member(root, "a"), "release")
	if got := Text(root, "a", "path"); got != "x/y 😀" || release.Value != "1.10" || key.Line != 3 {
		t.Errorf("got %q, and %s on line %d", got, release.Value, key.Line)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"a": [1, 2.5, null, true, "\/"]}`))
	f.Add([]byte("a: &x {b: 1}\nc: *x"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if root, err := Parse(data); json.Valid(data) && (err != nil || root == nil) {
			t.Errorf("valid JSON gave %v", err)
		}
	})
}
