package datalog

import (
	"math/bits"

	"github.com/thicket/thicket/herbrand"
)

// value is a ground term.
type value = herbrand.ID

// tuples is a list of tuples of one width, end to end.
type tuples struct {
	width, count int
	values       []value
}

func (t *tuples) at(i int) []value { return t.values[i*t.width : (i+1)*t.width] }

func (t *tuples) add(tuple []value) {
	t.values = append(t.values, tuple...)
	t.count++
}

// addColumns adds the given columns of a tuple.
func (t *tuples) addColumns(tuple []value, columns []variable) {
	for _, c := range columns {
		t.values = append(t.values, tuple[c])
	}
	t.count++
}

// keyTable numbers the distinct keys of some tuples. Keys whose values lie close
// together address the table directly; others are hashed.
type keyTable struct {
	keys   tuples
	slots  []int32 // a key's number plus 1, or 0
	ranges []valueRange
	hashed bool
}

type valueRange struct {
	low  value
	span uint32
}

// directSlots bounds a direct table for so many tuples: a small one may be very
// sparse, but a large one must earn its memory.
func directSlots(tuples int) int { return max(1<<12, min(1<<17, 512*tuples), 12*tuples) }

// newKeyTable returns the table of the given columns, and each tuple's number in it.
func newKeyTable(from *tuples, columns []variable) (*keyTable, []int32) {
	t := &keyTable{keys: tuples{width: len(columns)}}
	size := 1
	for _, c := range columns {
		r := rangeOf(from, int(c))
		t.ranges = append(t.ranges, r)
		if size *= int(r.span); size > directSlots(from.count) {
			t.hashed, size = true, 1<<bits.Len(uint(2*from.count))
			break
		}
	}
	t.slots = make([]int32, size)
	numbers := make([]int32, from.count)
	for i := range numbers {
		tuple := from.at(i)
		slot := t.slot(tuple, columns)
		if t.slots[slot] == 0 {
			t.keys.addColumns(tuple, columns)
			t.slots[slot] = int32(t.keys.count)
		}
		numbers[i] = t.slots[slot] - 1
	}
	return t, numbers
}

func rangeOf(from *tuples, column int) valueRange {
	if from.count == 0 {
		return valueRange{}
	}
	low, high := from.values[column], from.values[column]
	for i := column; i < len(from.values); i += from.width {
		low, high = min(low, from.values[i]), max(high, from.values[i])
	}
	return valueRange{low, uint32(high-low) + 1}
}

// find returns the number of the key that row has in the given columns, or -1.
func (t *keyTable) find(row []value, columns []variable) int {
	slot := t.slot(row, columns)
	if slot < 0 {
		return -1
	}
	return int(t.slots[slot]) - 1
}

// slot returns where a key is or belongs, or -1 if it is out of range.
func (t *keyTable) slot(row []value, columns []variable) int {
	if t.hashed {
		return t.probe(row, columns)
	}
	slot := 0
	for i, c := range columns {
		r := t.ranges[i]
		offset := uint32(row[c] - r.low)
		if offset >= r.span {
			return -1
		}
		slot = slot*int(r.span) + int(offset)
	}
	return slot
}

func (t *keyTable) probe(row []value, columns []variable) int {
	last := len(t.slots) - 1
slots:
	for slot := hashColumns(row, columns) & last; ; slot = (slot + 1) & last {
		if t.slots[slot] == 0 {
			return slot
		}
		key := t.keys.values[int(t.slots[slot]-1)*len(columns):]
		for i, c := range columns {
			if key[i] != row[c] {
				continue slots
			}
		}
		return slot
	}
}

func hashColumns(row []value, columns []variable) int {
	var hash uint64
	for _, c := range columns {
		hash = (hash + uint64(row[c]) + 1) * 0x9e3779b97f4a7c15
	}
	return int(hash >> 33)
}

// columnsOf lists a set of places.
func columnsOf(places variables) []variable {
	columns := make([]variable, 0, places.count())
	for place := range places.each() {
		columns = append(columns, variable(place))
	}
	return columns
}
