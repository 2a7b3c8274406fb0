package server

import (
	"maps"
	"time"

	"pulumi-k8s-ls/internal/walk"
	"pulumi-k8s-ls/internal/workspace"
)

// pollInterval is for the few files that may lie where no client watches, such as above the opened folder.
const pollInterval = 2 * time.Second

// roundsUntilWatched is for how many rounds all that has been read is polled too. A client's watcher starts
// some time after the client has agreed to watch, and never tells of what happened before.
const roundsUntilWatched = 30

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

func (s *server) poll() {
	for {
		select {
		case <-s.ctx.Done():
			return
		case <-time.After(pollInterval):
		}
		changed := changedSince(s.polledStamps())
		if s.unwatchedRounds.Add(-1) >= 0 {
			changed = append(changed, changedSince(s.currentFiles().Stamps())...)
		}
		if changed != nil {
			s.touched(changed...)
		}
	}
}

// polledStamps takes in CRDs and cached files with their stamps from when they were read: one may have changed before its first round.
func (s *server) polledStamps() map[string]walk.Stamp {
	stamps := s.projects.Stamps()
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.Copy(stamps, s.stamps)
	s.stamps = maps.Clone(stamps)
	return stamps
}

func changedSince(stamps map[string]walk.Stamp) (changed []string) {
	for path, known := range stamps {
		if walk.StampOf(path) != known {
			changed = append(changed, path)
		}
	}
	return changed
}

func (s *server) currentFiles() *workspace.Snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.files
}
