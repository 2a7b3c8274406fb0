package index

import (
	"iter"
	"strings"
)

// This file reads the tables under data.

// tableRows yields the cells of a tab-separated table, without its heading.
func tableRows(table string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		_, rows, _ := strings.Cut(table, "\n")
		for line := range strings.Lines(rows) {
			if !yield(strings.Split(strings.TrimRight(line, "\r\n"), "\t")) {
				return
			}
		}
	}
}

func optionalRelease(cell string) Release {
	release, _ := ParseRelease(cell) // an empty cell, and 1.0, mean no bound
	return release
}
