package datalog

import (
	"math/bits"
	"slices"
)

// chooser picks the tests of one skeleton. A clause is consistent when every row
// of every negative fails one of its tests, which is a hitting-set problem. Its
// masks are over the skeleton's viable tests alone, numbered from 0.
type chooser struct {
	skeleton *skeleton
	words    int
	// bits holds the catalog's bit for each test, and numbers the reverse.
	bits, numbers []int

	// negativeMasks and positiveMasks hold the maximal masks of the rows known so
	// far; dead holds sets of tests that lose a partial positive. They only grow.
	negativeMasks, positiveMasks, dead maskList
	partial                            positives
	// loaded counts the working negatives whose tables are in negativeMasks, and
	// effort the nodes since the last was loaded.
	loaded, effort int

	nodes  []*node
	path   []int
	body   []*literal
	narrow mask
	wide   rows
}

// node is a set of chosen tests.
type node struct {
	chosen, candidates, killers mask
	// negatives and positives hold the masks that pass the chosen tests, and dead
	// the sets that the candidates could still complete.
	negatives, positives, dead maskList
	// sure holds the positives that have such a mask. alive adds the partial ones
	// that are not known to be lost.
	sure, alive positives
}

// A few negatives are loaded at once, and another after each nodesPerNegative nodes.
const (
	firstNegatives   = 3
	nodesPerNegative = 8
)

// chooseTests pools every useful consistent clause that has this skeleton.
func (x *explorer) chooseTests(s *skeleton) {
	if x.limit(s.alive) < s.size() {
		return
	}
	root := x.pose(s)
	for range firstNegatives {
		x.loadNegative(root)
	}
	x.branch(root)
}

// branch explores the supersets of a node's tests. A consistent one has a killer
// of any live negative mask; leaving out earlier killers meets each set once.
func (x *explorer) branch(n *node) {
	if x.effort++; x.effort >= nodesPerNegative {
		x.loadNegative(n)
	}
	for x.charge() && x.findConflict(n) && x.narrowDown(n) {
		known := x.negativeMasks.len()
		for test := range n.killers.each() {
			n.candidates.remove(test)
			x.descend(n, test)
			if x.halted || x.limit(n.alive) <= x.size() {
				return
			}
			if x.negativeMasks.len() > known {
				break // the new masks may give a better choice
			}
		}
		n.killers.intersect(n.candidates)
		if n.killers.empty() {
			return
		}
	}
}

// size is that of the clause at the current node.
func (c *chooser) size() int { return c.skeleton.size() + len(c.path) }

func (c *chooser) node(depth int) *node {
	if depth == len(c.nodes) {
		c.nodes = append(c.nodes, new(node))
	}
	return c.nodes[depth]
}

func (x *explorer) descend(parent *node, test int) {
	x.path = append(x.path, test)
	n := x.node(len(x.path))
	n.chosen = append(n.chosen[:0], parent.chosen...)
	n.chosen.add(test)
	n.candidates = append(n.candidates[:0], parent.candidates...)
	if r := x.test(test).relation; r.once {
		for other := range n.candidates.each() {
			if x.test(other).relation == r {
				n.candidates.remove(other)
			}
		}
	}
	n.positives.keepWith(&parent.positives, test)
	x.inheritDead(n, parent)
	if x.updateAlive(n); x.limit(n.alive) >= x.size() {
		n.negatives.keepWith(&parent.negatives, test)
		x.branch(n)
	}
	x.ticks += nodeTicks + (parent.positives.len()+parent.negatives.len()+parent.dead.len())*3
	x.path = x.path[:len(x.path)-1]
}

func (c *chooser) test(number int) *literal { return c.skeleton.catalog.tests[c.bits[number]] }

// updateAlive finds the positives of a node from its masks.
func (x *explorer) updateAlive(n *node) {
	n.positives.catchUp(&x.positiveMasks, n.chosen)
	n.sure = positives{}
	for _, p := range n.positives.owners {
		n.sure = n.sure.with(int(p))
	}
	n.alive = n.alive.minus(n.alive.minus(x.partial)).union(n.sure)
}

// findConflict finds a reason why the node's clause needs another test, and pools
// the clause if there is none. It reports whether to go on.
func (x *explorer) findConflict(n *node) bool {
	n.negatives.catchUp(&x.negativeMasks, n.chosen)
	if n.negatives.len() > 0 {
		return true
	}
	if !x.confirm(n, x.size()) {
		return false
	}
	for x.loadNegative(n) {
		if n.negatives.len() > 0 {
			x.promote(x.loaded - 1)
			return true
		}
	}
	return x.judge(n)
}

// narrowDown drops the candidates and positives that no useful clause below the
// node can keep, and picks the killers to branch on. It reports whether any are left.
func (x *explorer) narrowDown(n *node) bool {
	for {
		room := x.limit(n.alive) - x.size()
		if room <= 0 {
			return false
		}
		if room == 1 {
			for i := range n.negatives.len() {
				n.candidates.subtract(n.negatives.at(i))
			}
			if n.candidates.empty() {
				return false
			}
		} else {
			x.dropHopelessRows(n)
		}
		x.keepViableAt(n)
		if x.pickKillers(n) > x.limit(n.alive)-x.size() {
			return false
		}
		alive := n.alive
		if !x.confirm(n, x.size()+1) {
			return false
		}
		if n.alive == alive {
			return true
		}
	}
}

// dropHopelessRows deletes each positive mask whose candidates all hold in a live
// negative mask: a clause that keeps the one keeps the other.
func (x *explorer) dropHopelessRows(n *node) {
	for i := n.positives.len() - 1; i >= 0; i-- {
		if !x.partial.has(n.positives.owner(i)) && n.negatives.holdsSuperset(n.positives.at(i), n.candidates, 0) {
			n.positives.remove(i)
		}
	}
	x.ticks += n.positives.len() * n.negatives.len() / 2
	x.updateAlive(n)
}

func (x *explorer) keepViableAt(n *node) {
	x.passed.reset(len(x.positives), x.words)
	for i := range n.positives.len() {
		x.passed.of(n.positives.owner(i)).unite(n.positives.at(i))
	}
	x.presumePassed(n)
	x.filterViable(n.candidates, n.alive, x.size()+1)
}

// pickKillers takes the killers of the live mask that has the fewest. It returns
// a lower bound on the tests needed: masks with disjoint killers need one each.
func (x *explorer) pickKillers(n *node) int {
	const impossible = 1 << 30
	best, fewest := 0, impossible
	for i := range n.negatives.len() {
		count := 0
		for w, word := range n.negatives.at(i) {
			count += bits.OnesCount64(n.candidates[w] &^ word)
		}
		if count < fewest {
			best, fewest = i, count
		}
	}
	if fewest == 0 {
		return impossible
	}
	n.killers = append(n.killers[:0], n.candidates...)
	n.killers.subtract(n.negatives.at(best))
	x.narrow = append(x.narrow[:0], n.killers...)
	taken, needed := x.narrow, 1
	for i := range n.negatives.len() {
		if m := n.negatives.at(i); taken.in(m) {
			needed++
			for w, word := range m {
				taken[w] |= n.candidates[w] &^ word
			}
		}
	}
	return needed
}

// clause returns the clause at the current node, in memory that the next call reuses.
func (x *explorer) clause() clause {
	x.body = x.skeleton.body(x.body[:0])
	for _, test := range x.path {
		x.body = append(x.body, x.test(test))
	}
	return clause{x.head, slices.Clip(x.body)}
}
