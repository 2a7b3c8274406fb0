package eval

import (
	"math/rand/v2"
	"testing"
)

// A truth table over six atoms has one bit for each way in which they can fall.
func TestConditionsAgreeWithTruthTables(t *testing.T) {
	l, random := newLogic(), rand.New(rand.NewPCG(1, 2))
	tables := []uint64{0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000}
	conditions := map[uint64]cond{0: never, ^uint64(0): always}
	for _, table := range tables {
		conditions[table] = l.atom(false)
	}
	meanings := map[cond]uint64{}
	for range 50_000 {
		a, b := tables[random.IntN(len(tables))], tables[random.IntN(len(tables))]
		first, second := conditions[a], conditions[b]
		if l.excludes(first, second) != (a&b == 0) || l.implies(first, second) != (a&^b == 0) {
			t.Fatalf("%x and %x are related wrongly", a, b)
		}
		table, got := a^b, l.or(l.and(first, second.not()), l.and(first.not(), second))
		if random.IntN(2) == 0 {
			table, got = ^(a & b), l.and(first, second).not()
		}
		want, isKnown := conditions[table]
		if meaning, isTaken := meanings[got]; isKnown && got != want || isTaken && meaning != table {
			t.Fatalf("%x is the condition %d, which was %x; want %d", table, got, meaning, want)
		}
		if meanings[got] = table; !isKnown {
			conditions[table] = got
			tables = append(tables, table)
		}
	}
	if len(l.numbers) <= len(l.both) {
		t.Errorf("%d decisions are too few to outgrow the answers", len(l.decisions))
	}
}
