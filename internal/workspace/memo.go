package workspace

import (
	"strings"
	"sync"
	"sync/atomic"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/walk"
)

// question is something that a result asked about the files.
type question struct {
	topic topic
	path  string
}

type topic uint8

const (
	aboutContent topic = iota
	aboutData
	aboutOutline
	aboutBeingAFile
	aboutBeingIgnored
	aboutEntries
	aboutTree
	aboutNewFiles
)

// answer is comparable, and the same for as long as what is asked about stays the same.
func (s *Snapshot) answer(q question) any {
	switch q.topic {
	case aboutContent:
		return s.file(q.path)
	case aboutData:
		return s.disk.file(q.path)
	case aboutOutline:
		return s.file(q.path).outline()
	case aboutBeingAFile:
		return s.isFile(q.path)
	case aboutBeingIgnored:
		return walk.IsIgnored(q.path)
	case aboutEntries:
		return s.disk.folder(q.path)
	case aboutTree:
		return s.disk.tree(q.path)
	}
	return strings.Join(s.newFiles(), "\x00")
}

type asked struct {
	question
	answer any
}

// result is the questions and the other results that a value was worked out from. It does not keep the value alive.
type result struct {
	asked []asked
	used  []*result
	// readsContent means that it depends on more than the snapshot's shape.
	readsContent bool
	// verified is the last epoch in which it was found to hold.
	verified atomic.Pointer[epoch]
}

func (s *Snapshot) epochFor(r *result) *epoch {
	if r.readsContent {
		return s.content
	}
	return s.shape
}

func (s *Snapshot) upholds(r *result) bool {
	if r.verified.Load() == s.epochFor(r) {
		return true
	}
	for _, earlier := range r.asked {
		if s.answer(earlier.question) != earlier.answer {
			return false
		}
	}
	for _, used := range r.used {
		if !s.upholds(used) {
			return false
		}
	}
	r.verified.Store(s.epochFor(r))
	return true
}

type resultKey struct {
	what             string
	root, path, name string
	modules          lang.Modules
}

// results holds the latest result of each key, for all the snapshots that come from one.
type results struct {
	slots sync.Map
	// roots holds each root that was ever asked about.
	roots sync.Map
}

type slot struct {
	mu     sync.Mutex
	latest *result
	value  any
}

// query is the working out of one result, for a project whose files lie below a root.
type query struct {
	snapshot *Snapshot
	root     string
	*result
}

func (s *Snapshot) newQuery(root string) *query {
	return &query{snapshot: s, root: root, result: &result{}}
}

func ask[T any](q *query, about topic, path string) T {
	answer := q.snapshot.answer(question{about, path})
	q.asked = append(q.asked, asked{question{about, path}, answer})
	q.readsContent = q.readsContent || about == aboutContent
	typed, _ := answer.(T)
	return typed
}

// memo gives the result of a key, and works it out only if what it depends on has changed.
func memo[T any](q *query, key resultKey, work func(*query) T) T {
	key.root = q.root
	stored, known := q.snapshot.results.slots.Load(key)
	if !known {
		stored, _ = q.snapshot.results.slots.LoadOrStore(key, &slot{})
	}
	s, _ := stored.(*slot)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.latest == nil || !q.snapshot.upholds(s.latest) {
		s.latest, s.value = nil, nil // lets the old one go before the new one is built
		inner := q.snapshot.newQuery(q.root)
		s.value = work(inner)
		inner.verified.Store(q.snapshot.epochFor(inner.result))
		s.latest = inner.result
	}
	q.used = append(q.used, s.latest)
	q.readsContent = q.readsContent || s.latest.readsContent
	value, _ := s.value.(T)
	return value
}
