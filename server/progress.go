package server

import (
	"fmt"
	"sync/atomic"
	"time"
)

// longEnough is how long work runs before it is worth showing, and then between two reports.
const longEnough = 500 * time.Millisecond

var tokens atomic.Int64

// progress shows some work, if that turns out to be long.
type progress struct {
	done, total atomic.Int64
	finished    chan struct{}
}

func (s *server) startProgress(title, message string) *progress {
	work := &progress{finished: make(chan struct{})}
	if s.can.progress {
		go s.show(work, title, message)
	}
	return work
}

func (p *progress) report(done, total int) {
	p.total.Store(int64(total))
	p.done.Store(int64(done))
}

func (p *progress) end() { close(p.finished) }

func (p *progress) goesOn() bool {
	select {
	case <-p.finished:
		return false
	case <-time.After(longEnough):
		return true
	}
}

func (s *server) show(work *progress, title, message string) {
	if !work.goesOn() {
		return
	}
	token := fmt.Sprint("work-", tokens.Add(1))
	if _, err := s.conn.Call(s.ctx, "window/workDoneProgress/create", map[string]string{"token": token}, nil); err != nil {
		return
	}
	send := func(value map[string]any) { s.notify("$/progress", map[string]any{"token": token, "value": value}) }
	send(map[string]any{"kind": "begin", "title": title, "message": message})
	for work.goesOn() {
		if done := work.done.Load(); done > 0 {
			send(map[string]any{"kind": "report", "message": fmt.Sprintf("%d of %d files", done, work.total.Load())})
		}
	}
	send(map[string]any{"kind": "end"})
}

func (s *server) searching(root string) (done func()) {
	return s.startProgress("Looking for CRDs", root).end
}
