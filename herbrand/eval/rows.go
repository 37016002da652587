package eval

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// rows is a set of tuples of terms, in the order they were added.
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

// add returns the number of the row, which it copies if it is new.
func (r *rows) add(row []*herbrand.Term) (number int32, isNew bool) {
	key := r.key(row)
	if r.index == nil {
		for i := range r.count {
			if r.has(i, key) {
				return i, false
			}
		}
	} else {
		hash := hashRow(key)
		mask := uint32(len(r.index) - 1)
		at := hash & mask
		for ; r.index[at] != 0; at = (at + 1) & mask {
			if entry := r.index[at]; uint32(entry>>32) == hash && r.has(int32(entry)-1, key) {
				return int32(entry) - 1, false
			}
		}
		r.index[at] = uint64(hash)<<32 | uint64(r.count+1)
	}
	r.cells = append(r.cells, row...)
	r.count++
	if r.count > fewRows && 2*int(r.count) > len(r.index) {
		r.grow()
	}
	return r.count - 1, true
}

func (r *rows) has(i int32, key []*herbrand.Term) bool {
	return slices.EqualFunc(r.key(r.row(i)), key, (*herbrand.Term).Equal)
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
	r.index = make([]uint64, max(8*fewRows, 2*len(r.index)))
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
