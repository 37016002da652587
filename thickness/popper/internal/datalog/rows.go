package datalog

import "slices"

// A table of more than so many rows is cut to a sample and marked partial. A
// partial negative only relaxes the problem; a partial positive costs joins.
type rowCaps struct{ positive, negative, sample int }

// rows holds solutions of one skeleton: a value for each variable, and the mask
// of the tests that those values pass.
type rows struct {
	tuples
	words int
	masks []uint64
}

// table is the rows of one example.
type table struct {
	from, to int
	partial  bool
}

func (t table) empty() bool { return t.from == t.to && !t.partial }

func (r *rows) reset(c *catalog) {
	r.width, r.count, r.values = len(c.types), 0, r.values[:0]
	r.words, r.masks = c.words, r.masks[:0]
}

func (r *rows) mask(i int) mask { return r.masks[i*r.words : (i+1)*r.words] }

// grow adds n rows that pass no test, and returns their table.
func (r *rows) grow(n int) table {
	t := table{from: r.count, to: r.count + n}
	r.count += n
	r.values = slices.Grow(r.values, n*r.width)[:r.count*r.width]
	r.masks = slices.Grow(r.masks, n*r.words)[:r.count*r.words]
	clear(r.masks[t.from*r.words:])
	return t
}

// move overwrites one row with another.
func (r *rows) move(to, from int) {
	copy(r.at(to), r.at(from))
	copy(r.mask(to), r.mask(from))
}

// match is the tuples that a skeleton's last step gives for one row of its parent.
type match struct {
	row, count int
	outputs    []value
}

// startTable adds the one row of an example under the empty skeleton.
func (x *explorer) startTable(s *skeleton, example []value, into *rows) table {
	t := into.grow(1)
	copy(into.at(t.from), example)
	x.mark(s.groups, into, t)
	return t
}

// extendTable joins a table of the parent with the skeleton's last step.
func (x *explorer) extendTable(s *skeleton, from *rows, parent table, into *rows, most int) table {
	matches, total := x.matches[:0], 0
	for row := parent.from; row < parent.to; row++ {
		if outputs, n := x.lookup(s.via.index, from.at(row), s.via.keys); n > 0 {
			matches = append(matches, match{row, n, outputs})
			total += n
		}
	}
	x.matches = matches
	kept := total
	if total > most {
		kept = min(x.caps.sample, most)
	}
	t := into.grow(kept)
	t.partial = parent.partial || kept < total
	free, passed := s.via.index.free, 0
	for i := range kept {
		at := i
		if kept < total {
			at = spread(i, kept, total)
		}
		for at >= passed+matches[0].count {
			passed, matches = passed+matches[0].count, matches[1:]
		}
		row, m := into.at(t.from+i), &matches[0]
		copy(row, from.at(m.row))
		copy(row[from.width:], m.outputs[(at-passed)*free:])
		copy(into.mask(t.from+i), from.mask(m.row))
	}
	x.ticks += lookupTicks * (4 + parent.to - parent.from + kept)
	x.mark(s.groups, into, t)
	return t
}

// spread picks a number from part i of total cut in n, unevenly, so that a sample
// does not fall in step with the fan-out.
func spread(i, n, total int) int {
	from, to := i*total/n, (i+1)*total/n
	return from + int(uint32(i+1)*0x9e3779b1>>8)%(to-from)
}

// mark adds to the masks of a table the tests of some groups that its rows pass.
func (x *explorer) mark(groups []*group, r *rows, t table) {
	x.ticks += (t.to - t.from + 2) * len(groups) * 3
	for _, g := range groups {
		if g.keys == nil {
			x.markComputed(g, r, t)
		} else {
			g.markListed(r.values[t.from*r.width:t.to*r.width], r.width, r.masks[t.from*r.words:t.to*r.words], r.words)
		}
	}
}

// negativeRows holds the tables of negatives under the skeleton of one depth. They
// are built on demand, since a few negatives refute most skeletons.
type negativeRows struct {
	rows
	tables []table // by slot
	built  mask
}

func (n *negativeRows) reset(c *catalog) {
	n.rows.reset(c)
	clear(n.built)
}

// negativeTable returns the rows of a negative example under a skeleton.
func (x *explorer) negativeTable(s *skeleton, negative int) (*rows, table) {
	n, slot := x.negatives[s.depth], x.slotOf(negative)
	for slot >= len(n.tables) {
		n.tables, n.built = append(n.tables, make([]table, 64)...), append(n.built, 0)
	}
	if !n.built.has(slot) {
		n.built.add(slot)
		if s.parent == nil {
			n.tables[slot] = x.startTable(s, x.head.negatives.at(negative), &n.rows)
		} else {
			from, parent := x.negativeTable(s.parent, negative)
			n.tables[slot] = x.extendTable(s, from, parent, &n.rows, x.caps.negative)
		}
	}
	return &n.rows, n.tables[slot]
}

// slotOf numbers the few negatives that ever get tables.
func (x *explorer) slotOf(negative int) int {
	if negative >= len(x.slots) {
		x.slots = append(x.slots, make([]int32, negative+1-len(x.slots))...)
	}
	if x.slots[negative] == 0 {
		x.slotCount++
		x.slots[negative] = x.slotCount
	}
	return int(x.slots[negative]) - 1
}
