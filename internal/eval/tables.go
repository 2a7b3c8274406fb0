package eval

// A large program asks these tables millions of times. Maps take about twice the time and memory.

func hashOf(a, b, c int32) uint32 {
	const odd = 0x9e3779b97f4a7c15
	mixed := (uint64(uint32(a))<<32 | uint64(uint32(b))) * odd
	return uint32((mixed ^ mixed>>32 + uint64(uint32(c))) * odd >> 32)
}

// numbering finds a decision's place among all. Its length is a power of two, and 0 marks a free slot.
type numbering []int32

// slotFor is the slot that holds the decision's place, or else the free one that it would get.
func (n numbering) slotFor(d decision, all []decision) *int32 {
	mask := uint32(len(n) - 1)
	at := hashOf(int32(d.yes), int32(d.no), d.atom) & mask
	for n[at] != 0 && all[n[at]] != d {
		at = (at + 1) & mask
	}
	return &n[at]
}

func numberingOf(all []decision, size int) numbering {
	n := make(numbering, size)
	for place := 1; place < len(all); place++ {
		*n.slotFor(all[place], all) = int32(place)
	}
	return n
}

// answers remembers the results of an operation on two conditions. A later one may push out an earlier one.
type answers []answer

type answer struct{ a, b, result cond }

func (t answers) slotFor(a, b cond) *answer {
	return &t[hashOf(int32(a), int32(b), 0)&uint32(len(t)-1)]
}

func (t answers) get(a, b cond) (result cond, known bool) {
	slot := t.slotFor(a, b)
	return slot.result, slot.a == a && slot.b == b
}

func (t answers) put(a, b, result cond) { *t.slotFor(a, b) = answer{a, b, result} }
