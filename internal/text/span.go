// Package text has the plain-text basics: spans, edits, positions and file encodings.
package text

import (
	"cmp"
	"slices"
	"strings"
)

// Span is a range of bytes. End is exclusive.
type Span struct{ Start, End int }

// At is the empty span at an offset.
func At(offset int) Span { return Span{offset, offset} }

// Touches reports whether a cursor at offset is in the span or at either end of it.
func (s Span) Touches(offset int) bool { return s.Start <= offset && offset <= s.End }

// Covers reports whether other lies within the span.
func (s Span) Covers(other Span) bool { return s.Start <= other.Start && other.End <= s.End }

// Shift moves the span by a number of bytes.
func (s Span) Shift(by int) Span { return Span{s.Start + by, s.End + by} }

// Len is the number of bytes.
func (s Span) Len() int { return s.End - s.Start }

// In cuts the span out of its source.
func (s Span) In(source string) string { return source[s.Start:s.End] }

// Edit replaces a span with new text.
type Edit struct {
	Span
	Text string
}

// Normalize sorts edits and drops repeats. Insertions at one place keep their order.
// It reports false if two edits overlap.
func Normalize(edits []Edit) ([]Edit, bool) {
	seen := make(map[Edit]bool, len(edits))
	sorted := slices.DeleteFunc(slices.Clone(edits), func(edit Edit) bool {
		repeated := seen[edit]
		seen[edit] = true
		return repeated
	})
	slices.SortStableFunc(sorted, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	for i := 1; i < len(sorted); i++ {
		if sorted[i].Start < sorted[i-1].End {
			return sorted, false
		}
	}
	return sorted, true
}

// Apply makes normalized edits.
func Apply(source string, edits []Edit) string {
	var out strings.Builder
	done := 0
	for _, edit := range edits {
		out.WriteString(source[done:edit.Start])
		out.WriteString(edit.Text)
		done = edit.End
	}
	out.WriteString(source[done:])
	return out.String()
}

// Difference finds the one span of each text outside which the two are the same.
func Difference(before, after string) (former, current Span) {
	start := commonPrefix(before, after)
	tail := commonSuffix(before[start:], after[start:])
	return Span{start, len(before) - tail}, Span{start, len(after) - tail}
}

// strides are the sizes in which texts are compared, since one long comparison is far cheaper than many short ones.
var strides = []int{1024, 32, 1}

func commonPrefix(a, b string) (size int) {
	for _, stride := range strides {
		for stride <= min(len(a), len(b)) && a[:stride] == b[:stride] {
			a, b = a[stride:], b[stride:]
			size += stride
		}
	}
	return size
}

func commonSuffix(a, b string) (size int) {
	for _, stride := range strides {
		for stride <= min(len(a), len(b)) && a[len(a)-stride:] == b[len(b)-stride:] {
			a, b = a[:len(a)-stride], b[:len(b)-stride]
			size += stride
		}
	}
	return size
}
