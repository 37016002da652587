package datalog

import "slices"

// spareNegatives is how many negatives, beyond the working ones, are searched for
// inseparable rows. Each costs a table, and a match can save a whole subtree.
const spareNegatives = 128

// dropInseparable deletes the positive rows that no descendant of s, from the
// introducer of the given rank on, can tell from a negative row. What descendants
// add mentions only the open variables, so that is a row with the same open
// values that passes at least the same tests. opened holds the open variables of
// the last try. The result says whether a row went.
func (x *explorer) dropInseparable(s *skeleton, rank int, opened *variables) bool {
	if s.catalog.introducers[rank].index.fanOut < x.worthyFanOut {
		return false
	}
	open := s.openFrom(rank)
	if open == *opened || x.head.variables().in(open) {
		return false
	}
	*opened = open
	twins := &x.twins
	if !twins.gather(s, columnsOf(open)) {
		return false
	}
	before := twins.left
	for _, negative := range x.working {
		x.strikeTwins(s, negative)
	}
	spares := spareNegatives
	for negative := range scattered(x.head.negatives.count) {
		if spares--; spares < 0 || twins.left == 0 || x.limit(s.alive) <= s.size() {
			break
		}
		if x.strikeTwins(s, negative) && !slices.Contains(x.working, negative) {
			x.working = append(x.working, negative)
		}
	}
	if twins.left == before {
		return false
	}
	twins.compact(s)
	x.keepViable(s)
	return true
}

// openFrom returns the variables that a literal with a later variable may mention.
func (s *skeleton) openFrom(first int) variables {
	c := s.catalog
	open := c.pending | c.head.variables()&^c.available
	for rank := range s.introducers.each() {
		if in := c.introducers[rank]; rank >= first || in.relation.orderly() {
			open |= in.variables
		}
	}
	return open
}

// twinFinder indexes the rows of complete positives by their open values.
type twinFinder struct {
	open []variable
	// first and next chain the rows of one hash, as numbers plus 1.
	first [512]int32
	next  []int32
	// owners holds the positive of each row, or struck; remaining counts by positive.
	owners    []int
	remaining []int
	left      int
}

const struck = -1

func (f *twinFinder) gather(s *skeleton, open []variable) bool {
	f.open, f.left = open, 0
	clear(f.first[:])
	f.next = slices.Grow(f.next[:0], s.rows.count)[:s.rows.count]
	f.owners = slices.Grow(f.owners[:0], s.rows.count)[:s.rows.count]
	f.remaining = slices.Grow(f.remaining[:0], len(s.tables))[:len(s.tables)]
	for p := range s.alive.each() {
		t := s.tables[p]
		if t.partial {
			continue
		}
		for row := t.from; row < t.to; row++ {
			chain := f.chain(s.rows.at(row))
			f.next[row], *chain, f.owners[row] = *chain, int32(row+1), p
		}
		f.remaining[p] = t.to - t.from
		f.left += t.to - t.from
	}
	return f.left > 0
}

func (f *twinFinder) chain(row []value) *int32 {
	return &f.first[hashColumns(row, f.open)%len(f.first)]
}

func (f *twinFinder) sameOpenValues(a, b []value) bool {
	for _, v := range f.open {
		if a[v] != b[v] {
			return false
		}
	}
	return true
}

// strikeTwins strikes the positive rows that a row of one negative matches.
func (x *explorer) strikeTwins(s *skeleton, negative int) bool {
	f := &x.twins
	before := f.left
	if before == 0 {
		return false
	}
	r, t := x.negativeTable(s, negative)
	for i := t.from; i < t.to; i++ {
		for link := f.chain(r.at(i)); *link != 0; {
			row := int(*link - 1)
			if !f.sameOpenValues(s.rows.at(row), r.at(i)) || !s.rows.mask(row).inAmong(r.mask(i), s.tests) {
				link = &f.next[row]
				continue
			}
			p := f.owners[row]
			*link, f.owners[row] = f.next[row], struck
			f.left--
			if f.remaining[p]--; f.remaining[p] == 0 {
				s.alive = s.alive.without(p)
			}
		}
	}
	x.ticks += lookupTicks * (t.to - t.from)
	return f.left < before
}

// compact removes the struck rows from the tables of the live positives.
func (f *twinFinder) compact(s *skeleton) {
	for p := range s.alive.each() {
		t := &s.tables[p]
		if t.partial {
			continue
		}
		end := t.from
		for row := t.from; row < t.to; row++ {
			if f.owners[row] != struck {
				s.rows.move(end, row)
				end++
			}
		}
		t.to = end
	}
}
