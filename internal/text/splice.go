package text

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
)

var errEncodingLost = errors.New("its encoding cannot be kept")

// Splice makes a file decode to another text. It changes only the bytes of what differs, so those that are no text stay too.
func Splice(data []byte, changed string) ([]byte, error) {
	codec, err := encodingOf(data)
	if err != nil {
		return nil, err
	}
	decoded, err := codec.NewDecoder().Bytes(data)
	if err != nil {
		return nil, err
	}
	source, hasMark := strings.CutPrefix(string(decoded), byteOrderMark)
	if hasMark {
		source, changed = byteOrderMark+source, byteOrderMark+changed
	}
	// The decoder tells how many bytes a stretch of text took: it stops when there is no room for more.
	var spliced []byte
	decoder, done := codec.NewDecoder(), 0
	take := func(upTo int) (stored []byte) {
		_, size, _ := decoder.Transform(decoded[done:upTo], data, true)
		stored, data = data[:size], data[size:]
		done = upTo
		return stored
	}
	for _, edit := range differences(source, changed) {
		spliced = append(spliced, take(edit.Start)...)
		take(edit.End)
		added, err := codec.NewEncoder().String(edit.Text)
		if err != nil || strings.ContainsRune(edit.Text, utf8.RuneError) {
			return nil, errEncodingLost
		}
		spliced = append(spliced, added...)
	}
	spliced = append(spliced, data...)
	if again, err := codec.NewDecoder().Bytes(spliced); err != nil || string(again) != changed {
		return nil, errEncodingLost
	}
	return spliced, nil
}

// differences finds the lines that differ, and then the characters in those.
func differences(before, after string) (edits []Edit) {
	for _, lines := range udiff.Lines(before, after) {
		for _, edit := range udiff.Strings(before[lines.Start:lines.End], lines.New) {
			edits = append(edits, Edit{Span{edit.Start, edit.End}.Shift(lines.Start), edit.New})
		}
	}
	return edits
}

// MergeDeletions joins deletions that overlap, as those of neighbouring entries may.
func MergeDeletions(edits []Edit) ([]Edit, bool) {
	sorted, _ := Normalize(edits)
	var merged []Edit
	for _, edit := range sorted {
		if last := len(merged) - 1; last >= 0 && areOverlappingDeletions(merged[last], edit) {
			merged[last].End = max(merged[last].End, edit.End)
			continue
		}
		merged = append(merged, edit)
	}
	return Normalize(merged)
}

func areOverlappingDeletions(first, second Edit) bool {
	return first.Text == "" && second.Text == "" && second.Start < first.End
}
