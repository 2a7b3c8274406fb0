package eval

// smallMap keeps its entries in the order in which they came. Most have one or two, and a map takes room for eight.
type smallMap[K comparable, V any] struct {
	entries []pair[K, V]
	// places finds each key, once there are many.
	places map[K]int32
}

type pair[K, V any] struct {
	key   K
	value V
}

func (t *smallMap[K, V]) placeOf(key K) (place int, known bool) {
	if t.places != nil {
		found, known := t.places[key]
		return int(found), known
	}
	for i := range t.entries {
		if t.entries[i].key == key {
			return i, true
		}
	}
	return 0, false
}

func (t *smallMap[K, V]) get(key K) (value V, known bool) {
	if place, known := t.placeOf(key); known {
		return t.entries[place].value, true
	}
	return value, false
}

func (t *smallMap[K, V]) set(key K, value V) {
	if place, known := t.placeOf(key); known {
		t.entries[place].value = value
		return
	}
	t.entries = append(t.entries, pair[K, V]{key, value})
	if t.places == nil && len(t.entries) > fewKeys {
		t.places = map[K]int32{}
	}
	for t.places != nil && len(t.places) < len(t.entries) {
		next := len(t.places)
		t.places[t.entries[next].key] = int32(next)
	}
}
