package eval

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// rows is a set of tuples of terms, in the order they were added. Its methods
// compare terms on the machine that they are given.
type rows struct {
	cells []*herbrand.Term
	index []uint64 // open addressing: a hash, then the row's number from 1; nil for a few rows
	count int32
	width int32
	loose int32 // the last so many cells of a row do not tell it from others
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
		if entry := r.index[at]; uint32(entry>>32) == hash && r.has(m, int32(entry)-1, key) {
			return int32(entry) - 1, at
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
	for _, cell := range row { //nolint:staticcheck // quicker than a copy, for a cell or two
		r.cells = append(r.cells, cell)
	}
	r.count++
	if r.index != nil {
		r.index[at] = uint64(hash)<<32 | uint64(r.count)
	}
	if r.count > fewRows && 4*int(r.count) > 3*len(r.index) {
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
	entries := r.index
	if entries == nil {
		for i := range r.count {
			entries = append(entries, uint64(hashRow(r.key(r.row(i))))<<32|uint64(i+1))
		}
	}
	const quadrupledBelow = 1024
	size := max(8*fewRows, 2*len(r.index))
	if len(r.index) > 0 && size < quadrupledBelow {
		size *= 2
	}
	r.index = make([]uint64, size)
	r.cells = slices.Grow(r.cells, (size/4*3+1)*int(r.width)-len(r.cells))
	mask := uint32(len(r.index) - 1)
	for _, entry := range entries {
		if entry != 0 {
			at := uint32(entry>>32) & mask
			for r.index[at] != 0 {
				at = (at + 1) & mask
			}
			r.index[at] = entry
		}
	}
}
