package datalog

import (
	"math/bits"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/popper/space"
)

// pose turns a skeleton's positive rows and duties into masks, and returns the
// node that has no tests.
func (x *explorer) pose(s *skeleton) *node {
	x.skeleton, x.loaded, x.effort, x.partial = s, 0, 0, positives{}
	x.bits, x.numbers = x.bits[:0], slices.Grow(x.numbers[:0], 64*len(s.tests))[:64*len(s.tests)]
	for bit := range s.tests.each() {
		x.numbers[bit] = len(x.bits)
		x.bits = append(x.bits, bit)
	}
	x.words = max(1, wordsFor(len(x.bits)))
	n := x.node(0)
	for _, list := range [...]*maskList{&x.negativeMasks, &x.positiveMasks, &x.dead, &n.negatives, &n.positives, &n.dead} {
		list.reset(x.words)
	}
	n.chosen, n.candidates = n.chosen.cleared(x.words), append(n.candidates[:0], x.narrowed(s.tests)...)
	for p := range s.alive.each() {
		own := x.positiveMasks.len()
		x.addTable(&x.positiveMasks, &s.rows, s.tables[p], p, own)
		if s.tables[p].partial {
			x.partial = x.partial.with(p)
		}
	}
	n.alive = s.alive
	x.updateAlive(n)
	x.poseDuties(s, n)
	return n
}

// poseDuties gives each duty a negative mask that only the tests that meet it kill.
func (x *explorer) poseDuties(s *skeleton, n *node) {
	for _, duty := range s.duties {
		x.negativeMasks.add(n.candidates, 0)
		idle := x.negativeMasks.at(x.negativeMasks.len() - 1)
		for v := range duty.each() {
			idle.subtract(x.narrowed(s.catalog.mentions[v]))
		}
	}
	if s.parent == nil && x.db.bias.Dialect == space.Popper {
		x.negativeMasks.add(n.chosen, 0) // a body is not empty
	}
}

// narrowed renumbers a mask of the catalog, in memory that the next call reuses.
func (c *chooser) narrowed(wide mask) mask {
	c.narrow = c.narrow.cleared(c.words)
	for w, viable := range c.skeleton.tests {
		numbers := c.numbers[w<<6:][:64]
		for word := wide[w] & viable; word != 0; word &= word - 1 {
			c.narrow.add(numbers[bits.TrailingZeros64(word)&63])
		}
	}
	return c.narrow
}

// addTable adds the masks of a table that no mask from first on contains.
func (x *explorer) addTable(to *maskList, r *rows, t table, owner, first int) {
	own := to.len()
	for row := t.from; row < t.to; row++ {
		to.addMaximal(x.narrowed(r.mask(row)), owner, first, own)
	}
	x.ticks += (t.to - t.from) * (25 + (to.len()-first)/2)
}

// loadNegative adds the masks of the next working negative, if there is one.
func (x *explorer) loadNegative(n *node) bool {
	x.effort = 0
	if x.loaded == len(x.working) {
		return false
	}
	r, t := x.negativeTable(x.skeleton, x.working[x.loaded])
	x.loaded++
	x.addTable(&x.negativeMasks, r, t, 0, 0)
	n.negatives.catchUp(&x.negativeMasks, n.chosen)
	return true
}

// solutionMask returns the mask of the row that the join has just found.
func (x *explorer) solutionMask(n *node) mask {
	x.wide.reset(x.skeleton.catalog)
	t := x.wide.grow(1)
	copy(x.wide.at(0), x.join.row)
	for s := x.skeleton; s != nil; s = s.parent {
		x.mark(s.groups, &x.wide, t)
	}
	m := x.narrowed(x.wide.mask(0))
	m.unite(n.chosen)
	return m
}

// confirm runs the node's clause on partial positives until their doubt no longer
// affects the limit. It reports whether the limit allows a clause of the given size.
func (x *explorer) confirm(n *node, size int) bool {
	planned := false
	for p := range n.alive.minus(n.sure).each() {
		if limit := x.limit(n.alive); limit < size || limit == x.limit(n.sure) {
			break
		}
		if !planned {
			x.join.plan(x.clause())
			planned = true
		}
		x.confirmOne(n, p)
	}
	return x.limit(n.alive) >= size
}

func (x *explorer) confirmOne(n *node, p int) {
	if x.join.coversPositive(x.head, x.positives[p]) {
		x.positiveMasks.add(x.solutionMask(n), p)
		n.positives.catchUp(&x.positiveMasks, n.chosen)
		n.sure = n.sure.with(p)
		return
	}
	x.noteMissing()
	n.alive = n.alive.without(p)
	// The tests that took no part in the failure are not needed to repeat it.
	x.narrow = x.narrow.cleared(x.words)
	for i, test := range x.path {
		if x.join.failed[x.skeleton.depth+i] {
			x.narrow.add(test)
		}
	}
	x.dead.add(x.narrow, p)
}

// inheritDead keeps the dead sets that a node can still complete, and drops the
// partial positives for which it has.
func (x *explorer) inheritDead(n, parent *node) {
	n.alive = parent.alive
	n.dead.reset(x.words)
	n.dead.seen = x.dead.len()
	consider := func(list *maskList, first int) {
		for i := first; i < list.len(); i++ {
			m, p := list.at(i), list.owner(i)
			if m.in(n.chosen) {
				n.alive = n.alive.without(p)
			} else if n.alive.has(p) && n.reaches(m) {
				n.dead.add(m, p)
			}
		}
	}
	consider(&parent.dead, 0)
	consider(&x.dead, parent.dead.seen)
}

func (n *node) reaches(m mask) bool {
	for w, word := range m {
		if word&^n.chosen[w]&^n.candidates[w] != 0 {
			return false
		}
	}
	return true
}

// presumePassed lets a partial positive pass every candidate that completes no dead set.
func (x *explorer) presumePassed(n *node) {
	for p := range x.partial.each() {
		copy(x.passed.of(p), n.candidates)
	}
	for i := range n.dead.len() {
		m, lacking := n.dead.at(i), 0
		for w, word := range m {
			lacking += bits.OnesCount64(word &^ n.chosen[w])
		}
		if lacking == 1 {
			x.passed.of(n.dead.owner(i)).subtract(m)
		}
	}
}

// judge runs the node's clause on all negatives, and pools it if it covers none
// and the bias admits it. Otherwise the node gains a live mask, and the result
// says to go on.
func (x *explorer) judge(n *node) bool {
	c := x.clause().sorted()
	x.join.plan(c)
	switch x.coversNegative() {
	case herbrand.Holds:
		x.negativeMasks.add(x.solutionMask(n), 0)
		n.negatives.catchUp(&x.negativeMasks, n.chosen)
		return true
	case herbrand.Unknown:
		if !x.halted && x.missing == unanswered {
			x.noteDoubt()
		}
	case herbrand.Fails:
		admitted, lasting := x.admits(c)
		if admitted {
			x.offer(pooled{c, x.coverage(c, x.positives)})
		}
		if admitted || lasting {
			return false
		}
	}
	n.negatives.add(n.chosen, 0) // any other test may help
	return !x.halted
}

// coversNegative runs the planned clause on the working negatives whose tables are
// partial, and then on all. The first that it covers leads the working ones.
func (x *explorer) coversNegative() herbrand.Verdict {
	for i, negative := range x.working {
		_, t := x.negativeTable(x.skeleton, negative)
		if t.partial && x.join.covers(x.head.negatives.at(negative)) == herbrand.Holds {
			x.promote(i)
			return herbrand.Holds
		}
	}
	negative, verdict := x.firstCovered(x.head, 0)
	if verdict != herbrand.Fails && !x.halted && !slices.Contains(x.working, negative) {
		x.working = slices.Insert(x.working, 0, negative)
		x.loaded++
		r, t := x.negativeTable(x.skeleton, negative)
		x.addTable(&x.negativeMasks, r, t, 0, 0)
	}
	return verdict
}

// admits applies the conditions that the catalog does not build in. If they fail,
// lasting says that no further test can mend that.
func (x *explorer) admits(c clause) (admitted, lasting bool) {
	bias := x.db.bias
	const admissionTicks = 5000
	x.ticks += admissionTicks * (1 + len(bias.Constraints))
	written := c.written()
	if bias.Dialect == space.Popper && !space.Linked(written) {
		return false, false
	}
	broken, err := bias.Broken([]herbrand.Clause{written})
	if err != nil {
		x.fail(err)
	}
	return broken == nil, broken != nil && broken.Lasting
}
