package eval

import (
	"math/bits"
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// rows is a set of tuples of terms, in the order they were added. Its methods
// compare terms on the machine that they are given.
type rows struct {
	cells []*herbrand.Term
	// index is open addressing, and nil for a few rows. The bits of an entry that
	// would address the index hold a row's number from 1; the others, those of its hash.
	index    []uint32
	count    int32
	width    int32
	loose    int32 // the last so many cells of a row do not tell it from others
	expected int32 // a guess at the count, should it be more than a few dozen
}

// fewRows is as many as a scan searches faster than an index.
const fewRows = 4

func (r *rows) reset(width int32) {
	const keptCells = 1024
	if cap(r.cells) > keptCells {
		r.cells = nil
	}
	*r = rows{cells: r.cells[:0], width: width}
}

func (r *rows) row(i int32) []*herbrand.Term {
	first := int(i) * int(r.width)
	return r.cells[first : first+int(r.width)]
}

func (r *rows) key(row []*herbrand.Term) []*herbrand.Term { return row[:r.width-r.loose] }

// find returns the number of the row with the given key, or -1.
func (r *rows) find(m *Machine, key []*herbrand.Term) int32 {
	number, _ := r.probe(m, key, hashRow(key))
	return number
}

// probe is like find, and also returns where in the index a missing row belongs.
func (r *rows) probe(m *Machine, key []*herbrand.Term, hash uint32) (number int32, at uint32) {
	if r.index == nil {
		for i := range r.count {
			if r.has(m, i, key) {
				return i, 0
			}
		}
		return -1, 0
	}
	mask := uint32(len(r.index) - 1)
	for at = hash & mask; r.index[at] != 0; at = (at + 1) & mask {
		if entry := r.index[at]; entry^hash <= mask && r.has(m, int32(entry&mask)-1, key) {
			return int32(entry&mask) - 1, at
		}
	}
	return -1, at
}

// add returns the number of the row, which it copies if it is new.
func (r *rows) add(m *Machine, row []*herbrand.Term) (number int32, isNew bool) {
	hash := hashRow(r.key(row))
	number, at := r.probe(m, r.key(row), hash)
	if number >= 0 {
		return number, false
	}
	first := len(r.cells)
	r.cells = slices.Grow(r.cells, len(row))[:first+len(row)]
	for i, cell := range row {
		r.cells[first+i] = cell
	}
	r.count++
	if r.index != nil {
		r.index[at] = hash&^uint32(len(r.index)-1) | uint32(r.count)
	}
	if r.count > fewRows && 2*int(r.count) > len(r.index) {
		r.grow()
	}
	return r.count - 1, true
}

func (r *rows) has(m *Machine, i int32, key []*herbrand.Term) bool {
	row := r.row(i)
	for k, cell := range key {
		if row[k] != cell && !m.equal(row[k], cell) {
			return false
		}
	}
	return true
}

func hashRow(key []*herbrand.Term) (hash uint32) {
	for _, cell := range key {
		hash = combine(hash, cell.Hash())
	}
	return hash
}

func (r *rows) grow() {
	const leastRoom, guessFrom, mostPerGuess = 16, 32, 64
	room := max(leastRoom, len(r.index))
	if r.count > guessFrom {
		room = max(room, min(int(r.expected), mostPerGuess*int(r.count)))
	}
	r.cells = slices.Grow(r.cells, (room+1)*int(r.width)-len(r.cells))
	r.index = make([]uint32, 1<<bits.Len(uint(2*room-1)))
	mask := uint32(len(r.index) - 1)
	for i := range r.count {
		hash := hashRow(r.key(r.row(i)))
		at := hash & mask
		for r.index[at] != 0 {
			at = (at + 1) & mask
		}
		r.index[at] = hash&^mask | uint32(i+1)
	}
}
