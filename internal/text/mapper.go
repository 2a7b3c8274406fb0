package text

import (
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Unit is what a column counts.
type Unit int

// The units. UTF16 is the default of the Language Server Protocol.
const (
	UTF16 Unit = iota
	Bytes
	CodePoints
)

// Position is a line and a column, both from 0.
type Position struct{ Line, Column int }

// Mapper converts between byte offsets and positions. Lines end at LF, CRLF or CR. It is not safe for concurrent use.
type Mapper struct {
	source string
	unit   Unit
	starts []int
	// last is the offset that was located last, and lastColumn its column. They keep one very long line cheap.
	last, lastColumn int
}

// NewMapper indexes the lines of a source.
func NewMapper(source string, unit Unit) *Mapper {
	starts := make([]int, 1, len(source)/32+1)
	for line := range strings.Lines(WithLineFeeds(source)) {
		if strings.HasSuffix(line, "\n") {
			starts = append(starts, starts[len(starts)-1]+len(line))
		}
	}
	return &Mapper{source: source, unit: unit, starts: starts}
}

// Position locates an offset.
func (m *Mapper) Position(offset int) Position {
	offset = max(0, min(offset, len(m.source)))
	line := sort.SearchInts(m.starts, offset+1) - 1
	start := m.starts[line]
	if offset > start && m.source[offset-1] == '\r' { // within a CRLF
		offset--
	}
	var column int
	switch {
	case m.last < start || m.last-offset > offset-start:
		column = m.width(start, offset)
	case m.last <= offset:
		column = m.lastColumn + m.width(m.last, offset)
	case strings.ContainsAny(m.source[offset:m.last], "\r\n"):
		column = m.width(start, offset)
	default:
		column = m.lastColumn - m.width(offset, m.last)
	}
	m.last, m.lastColumn = offset, column
	return Position{line, column}
}

func (m *Mapper) width(from, to int) (columns int) {
	for from < to {
		size, width := m.step(from)
		from += size
		columns += width
	}
	return columns
}

// Offset undoes Position. As the protocol asks, a position past the end of a line or of the text means that end.
func (m *Mapper) Offset(position Position) int {
	if position.Line >= len(m.starts) {
		return len(m.source)
	}
	offset := m.starts[max(position.Line, 0)]
	for column, end := 0, LineEnd(m.source, offset); offset < end; {
		size, width := m.step(offset)
		column += width
		if column > position.Column {
			break
		}
		offset += size
	}
	return offset
}

// step measures the character at offset in bytes and in columns.
func (m *Mapper) step(offset int) (size, width int) {
	r, size := utf8.DecodeRuneInString(m.source[offset:])
	switch m.unit {
	case Bytes:
		return size, size
	case UTF16:
		return size, utf16.RuneLen(r)
	default:
		return size, 1
	}
}
