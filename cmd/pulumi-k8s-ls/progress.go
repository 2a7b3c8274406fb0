package main

import (
	"fmt"
	"io"
	"time"
)

// progress is one line on a terminal, for a run that takes more than a moment.
type progress struct {
	out   io.Writer
	next  time.Time
	shown bool
}

func (p *progress) show(done, total int) {
	if now := time.Now(); now.After(p.next) {
		p.next = now.Add(100 * time.Millisecond)
		p.shown = true
		fmt.Fprintf(p.out, "\rChecked %d of %d files", done, total)
	}
}

func (p *progress) clear() {
	if p.shown {
		fmt.Fprint(p.out, "\r\x1b[K")
	}
}
