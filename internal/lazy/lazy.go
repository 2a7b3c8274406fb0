// Package lazy keeps results that never go out of date.
package lazy

import "sync"

// Map works out the value of each key once. The zero Map is empty, and it is safe for concurrent use.
type Map[K comparable, V any] struct{ getters sync.Map }

// Get calls work only if the key is new.
func (m *Map[K, V]) Get(key K, work func() V) V {
	stored, isKnown := m.getters.Load(key)
	if !isKnown {
		stored, _ = m.getters.LoadOrStore(key, sync.OnceValue(work))
	}
	get, _ := stored.(func() V)
	return get()
}

// Clear forgets all values.
func (m *Map[K, V]) Clear() { m.getters.Clear() }
