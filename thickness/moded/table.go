package moded

import (
	"math"
	"slices"
)

// table remembers the answers to calls, and takes calls that depend on each other
// to their least fixpoint together. A call is an atom whose outputs are ground or
// unknown, and an answer is the same atom with more of them known.
type table struct {
	// derive returns the answers that follow from those in the table. The slice
	// is valid until the next call, and may have repeats.
	derive func(call id, need supply) []id

	entries []entry // in the order of their first calls
	places  []int32 // the latest for each call; trusted only if the entry agrees, so clearing is free
	answers []id
	pending []int32 // the entries that may yet gain answers
	oldest  int32   // the first such entry that the current derivation has read
}

type entry struct {
	call         id
	need         supply // answers that fall short of it may be missing
	other        int32  // the entry before it for the same call, or -1
	first, count int32
	complete     bool
}

const noEntry = math.MaxInt32

func (t *table) clear() { t.entries, t.answers = t.entries[:0], t.answers[:0] }

func (t *table) answersOf(place int32) []id {
	e := &t.entries[place]
	return t.answers[e.first : e.first+e.count]
}

// solve returns all answers to a call.
func (t *table) solve(call id) []id { return t.meet(call, supply{}) }

// meet returns the answers to a call whose outputs hold what is needed, and perhaps others.
// It has them all unless it is part of a cycle that an earlier call is still working on.
func (t *table) meet(call id, need supply) []id {
	if int(call) >= len(t.places) {
		t.places = append(t.places, make([]int32, int(call)+1)...)
	}
	latest := t.places[call]
	if int(latest) >= len(t.entries) || t.entries[latest].call != call {
		latest = -1
	}
	for place := latest; place >= 0; place = t.entries[place].other {
		if e := &t.entries[place]; need.covers(e.need) {
			if !e.complete {
				t.oldest = min(t.oldest, place)
			}
			return t.answersOf(place)
		}
	}
	place := int32(len(t.entries))
	t.places[call], t.entries = place, append(t.entries, entry{call: call, need: need, other: latest})
	outer, mark := t.oldest, len(t.pending)
	t.oldest, t.pending = noEntry, append(t.pending, place)
	t.update(place)
	for changed := true; changed && t.oldest == place; {
		changed = false
		for i := mark; i < len(t.pending); i++ {
			changed = t.update(t.pending[i]) || changed
		}
	}
	if t.oldest >= place {
		for _, member := range t.pending[mark:] {
			t.entries[member].complete = true
		}
		t.oldest, t.pending = noEntry, t.pending[:mark]
	}
	t.oldest = min(t.oldest, outer)
	return t.answersOf(place)
}

// update derives an entry's answers again, and reports whether it gained any.
func (t *table) update(place int32) bool {
	call, old := t.entries[place].call, t.answersOf(place)
	if len(old) == 1 && old[0] == call {
		return false // a call that is its own answer can have no other
	}
	found := t.derive(call, t.entries[place].need)
	if len(found) == 0 {
		return false
	}
	first := len(t.answers)
	if found[len(found)-1] == call {
		t.answers = append(t.answers, call)
	} else {
		t.answers = append(append(t.answers, old...), found...)
		slices.Sort(t.answers[first:])
		t.answers = t.answers[:first+len(slices.Compact(t.answers[first:]))]
		if len(t.answers)-first == len(old) {
			t.answers = t.answers[:first]
			return false
		}
	}
	t.entries[place].first, t.entries[place].count = int32(first), int32(len(t.answers)-first)
	return true
}
