package workspace

import (
	"sync"
	"sync/atomic"
)

// cache works out the value of each key once.
type cache[K comparable, V any] struct{ values sync.Map }

func (c *cache[K, V]) get(key K, work func(K) V) V {
	stored, known := c.values.Load(key)
	if !known {
		stored, _ = c.values.LoadOrStore(key, &cached[V]{})
	}
	entry, _ := stored.(*cached[V])
	entry.once.Do(func() {
		entry.value = work(key)
		entry.ready.Store(true)
	})
	return entry.value
}

type cached[V any] struct {
	once  sync.Once
	value V
	ready atomic.Bool
}

// ready yields the values that have been worked out.
func (c *cache[K, V]) ready(yield func(K, V) bool) {
	c.values.Range(func(key, stored any) bool {
		typed, _ := key.(K)
		entry, _ := stored.(*cached[V])
		return !entry.ready.Load() || yield(typed, entry.value)
	})
}

// keepIn copies the values that are still good to another cache, and reports whether those were all.
func (c *cache[K, V]) keepIn(other *cache[K, V], isGood func(K, V) bool) (all bool) {
	all = true
	c.values.Range(func(key, stored any) bool {
		typed, _ := key.(K)
		if entry, _ := stored.(*cached[V]); entry.ready.Load() && isGood(typed, entry.value) {
			other.values.Store(key, entry)
		} else {
			all = false
		}
		return true
	})
	return all
}
