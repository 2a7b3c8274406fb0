package server

import (
	"maps"
	"time"

	"pulumi-k8s-ls/internal/walk"
)

// pollInterval is for the few files that may lie where no client watches, such as above the opened folder.
const pollInterval = 2 * time.Second

// rely has some paths polled from now on.
func (s *server) rely(paths []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, path := range paths {
		if _, isKnown := s.stamps[path]; !isKnown {
			s.stamps[path] = walk.StampOf(path)
		}
	}
}

func (s *server) stampsSoFar() map[string]walk.Stamp {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.stamps)
}

func (s *server) poll() {
	for {
		select {
		case <-s.ctx.Done():
			return
		case <-time.After(pollInterval):
		}
		s.rely(s.workspace.CRDFiles())
		var changed []string
		for path, known := range s.stampsSoFar() {
			if walk.StampOf(path) != known {
				changed = append(changed, path)
			}
		}
		if changed != nil {
			s.touched(changed...)
		}
	}
}
