package recursive

import (
	"math"

	"github.com/thicket/thicket/herbrand"
)

// value is a ground term, or unbound.
type value = herbrand.ID

// table numbers keys from 0, and is emptied in constant time. No key may be
// a proper prefix of another.
type table struct {
	slots  []uint32 // base + a key's number + 1; a slot at or below base is free
	base   uint32
	starts []int32
	keys   []value
}

func (t *table) reset() {
	t.base += uint32(len(t.starts))
	if t.base > math.MaxInt32 {
		clear(t.slots)
		t.base = 0
	}
	t.starts, t.keys = t.starts[:0], t.keys[:0]
}

// key returns key number n.
func (t *table) key(n int32) []value {
	if int(n)+1 == len(t.starts) {
		return t.keys[t.starts[n]:]
	}
	return t.keys[t.starts[n]:t.starts[n+1]]
}

// add returns the number of a key, and whether it is new.
func (t *table) add(key []value) (int32, bool) {
	if 2*len(t.starts) >= len(t.slots) {
		t.grow()
	}
	slot := t.slot(key)
	if t.slots[slot] > t.base {
		return int32(t.slots[slot] - t.base - 1), false
	}
	t.starts = append(t.starts, int32(len(t.keys)))
	t.keys = append(t.keys, key...)
	t.slots[slot] = t.base + uint32(len(t.starts))
	return int32(len(t.starts) - 1), true
}

// slot returns where a key is or belongs.
func (t *table) slot(key []value) int {
	var hash uint64
	for _, v := range key {
		hash = (hash + uint64(uint32(v)) + 1) * 0x9e3779b97f4a7c15
	}
	last := len(t.slots) - 1
slots:
	for slot := int(hash>>33) & last; ; slot = (slot + 1) & last {
		if t.slots[slot] <= t.base {
			return slot
		}
		other := t.keys[t.starts[t.slots[slot]-t.base-1]:]
		for i, v := range key {
			if other[i] != v {
				continue slots
			}
		}
		return slot
	}
}

func (t *table) grow() {
	t.slots, t.base = make([]uint32, max(256, 2*len(t.slots))), 0
	for n := range int32(len(t.starts)) {
		t.slots[t.slot(t.key(n))] = uint32(n) + 1
	}
}
