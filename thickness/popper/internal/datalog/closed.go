package datalog

import (
	"math"
	"slices"
)

// spareNegatives is how many negatives, beyond the working ones, are searched for
// inseparable rows. Each costs a table, and a match can save a whole subtree.
const spareNegatives = 128

// dropInseparable deletes the positive rows that no descendant of s, from the
// introducer of the given rank on, can tell from a negative row. What descendants
// add mentions only the open variables, so that is a row with the same open
// values that passes at least the same tests. A row that has such a twin in its
// own example goes too. opened holds the open variables of the last try. It is
// worth a try only before a large fan-out, with room for a test after it.
func (x *explorer) dropInseparable(s *skeleton, rank int, opened *variables) {
	if s.catalog.introducers[rank].index.fanOut < x.worthyFanOut || x.limit(s.alive) < s.size()+2 {
		return
	}
	twins := &x.twins
	open := twins.survey(s, rank)
	if open == *opened || x.head.variables().in(open) {
		return
	}
	*opened = open
	twins.gather(s)
	for _, negative := range x.working {
		x.strikeTwins(s, negative)
	}
	tried := 0
	for negative := range scattered(x.head.negatives.count) {
		if tried++; tried > spareNegatives || twins.left == 0 || x.limit(s.alive) <= s.size() {
			break
		}
		if !slices.Contains(x.working, negative) && x.strikeTwins(s, negative) {
			x.working = append(x.working, negative)
		}
	}
	twins.compact(s)
	x.keepViable(s)
}

// twinFinder indexes the rows of complete positives by their open values.
type twinFinder struct {
	// Twins have equal values of the variables in exact, and probes give them equal tuples.
	exact  []variable
	probes []*introducer
	// first and twin.next chain the rows of one hash, as numbers plus 1.
	first [512]int32
	rows  []twin
	// remaining counts the rows that are not struck by positive, and left in all.
	remaining []int
	left      int
}

type twin struct {
	// digest folds the row's tests into a word, which rules out most pairs.
	digest      uint64
	hash        int32
	next, owner int32
}

const struck = -1

func digestOf(m, among mask) (digest uint64) {
	for w, word := range m {
		digest |= word & among[w]
	}
	return digest
}

// maxProbes bounds the look-ups for one row.
const maxProbes = 8

// survey finds what makes two rows twins for the introducers from first on, and
// returns the open variables. If few introducers remain, twins may differ in values
// that those do not tell apart.
func (f *twinFinder) survey(s *skeleton, first int) (open variables) {
	c := s.catalog
	exact := c.pending | c.head.variables()&^c.available
	f.probes = f.probes[:0]
	for rank := range s.introducers.each() {
		switch in := c.introducers[rank]; {
		case rank < first && !in.relation.orderly():
		case in.relation.computed != nil:
			exact |= in.variables
		default:
			open, f.probes = open|in.variables, append(f.probes, in)
		}
	}
	if open |= exact; len(f.probes) > maxProbes {
		exact, f.probes = open, f.probes[:0]
	}
	f.exact = f.exact[:0]
	for v := range exact.each() {
		f.exact = append(f.exact, variable(v))
	}
	return open
}

func (f *twinFinder) hash(values []value) int32 {
	hash := hashColumns(values, f.exact)
	for _, in := range f.probes {
		hash = hash*31 + in.index.likeness(values, in.keys) + 1
	}
	return int32(hash & math.MaxInt32)
}

func (f *twinFinder) gather(s *skeleton) {
	f.left = 0
	clear(f.first[:])
	f.rows = slices.Grow(f.rows[:0], s.rows.count)[:s.rows.count]
	f.remaining = slices.Grow(f.remaining[:0], len(s.tables))[:len(s.tables)]
	for p := range s.alive.each() {
		if t := s.tables[p]; !t.partial {
			f.remaining[p] = 0
			for row := t.from; row < t.to; row++ {
				f.insert(s, row, int32(p))
			}
		}
	}
}

// insert adds a row, unless its own example has a twin that passes the same tests.
func (f *twinFinder) insert(s *skeleton, row int, owner int32) {
	values, passed := s.rows.at(row), s.rows.mask(row)
	added := &f.rows[row]
	*added = twin{digest: digestOf(passed, s.tests), hash: f.hash(values), owner: struck}
	chain := &f.first[int(added.hash)%len(f.first)]
	for link := chain; *link != 0 && f.rows[*link-1].owner == owner; {
		other := int(*link - 1)
		if f.yields(s, row, s.rows.at(other), s.rows.mask(other), &f.rows[other]) {
			return
		}
		if f.yields(s, other, values, passed, added) {
			f.strike(link)
		} else {
			link = &f.rows[other].next
		}
	}
	added.owner, added.next, *chain = owner, *chain, int32(row+1)
	f.remaining[owner]++
	f.left++
}

// yields reports whether another row has a positive row's open values and tests.
func (f *twinFinder) yields(s *skeleton, row int, values []value, passed mask, summary *twin) bool {
	return f.rows[row].digest&^summary.digest == 0 && f.rows[row].hash == summary.hash && f.yieldsExactly(s, row, values, passed)
}

func (f *twinFinder) yieldsExactly(s *skeleton, row int, values []value, passed mask) bool {
	own := s.rows.at(row)
	return s.rows.mask(row).inAmong(passed, s.tests) &&
		!slices.ContainsFunc(f.exact, func(v variable) bool { return own[v] != values[v] }) &&
		!slices.ContainsFunc(f.probes, func(in *introducer) bool {
			return in.index.likeness(own, in.keys) != in.index.likeness(values, in.keys)
		})
}

// strike takes the row that a link points to out of its chain, and returns its owner.
func (f *twinFinder) strike(link *int32) int {
	t := &f.rows[*link-1]
	owner := int(t.owner)
	*link, t.owner = t.next, struck
	f.remaining[owner]--
	f.left--
	return owner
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
		values, passed := r.at(i), r.mask(i)
		summary := twin{digest: digestOf(passed, s.tests), hash: f.hash(values)}
		for link := &f.first[int(summary.hash)%len(f.first)]; *link != 0; {
			if row := int(*link - 1); !f.yields(s, row, values, passed, &summary) {
				link = &f.rows[row].next
			} else if p := f.strike(link); f.remaining[p] == 0 {
				s.alive = s.alive.without(p)
			}
		}
	}
	x.ticks += 2 * lookupTicks * (t.to - t.from)
	return f.left < before
}

// compact removes the struck rows from their tables.
func (f *twinFinder) compact(s *skeleton) {
	for p := range s.alive.each() {
		t := &s.tables[p]
		if t.partial {
			continue
		}
		end := t.from
		for row := t.from; row < t.to; row++ {
			if f.rows[row].owner != struck {
				s.rows.move(end, row)
				end++
			}
		}
		t.to = end
	}
}
