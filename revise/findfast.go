package revise

import (
	"sort"

	"github.com/thicket/thicket/revise/formula"
)

// findFast finds a maximal constant subformula by one search, of fewer than 2L queries.
//
// Let g(x) be b. A smallest set of leaves forces g to b under x, and the target
// differs there, so it has made ¬b of a node above one of them. The highest such
// node is the root or an operand of a gate whose neutral value is ¬b: a suspect.
//
// Start with b on every literal, and go through the suspects in prefix order,
// setting the siblings of each to ¬b. The target's value turns from b to ¬b at the
// first suspect that is constant, and no ancestor of the first can be.
func findFast(d *dialogue, g formula.Formula, x formula.Set) (formula.Formula, bool) {
	b := g.Holds(x)
	s := &suspects{forcing: newForcing(g, b, x)}
	s.visit(formula.Root, formula.Root)

	y := g.Filled(b) // exposes the suspects before low
	low, high := 0, len(s.list)-1
	for left := 2*log2(d.problem.Universe.Len()) - 1; low < high; left-- {
		middle := s.split(low, high, left)
		if next := y.Flip(s.siblings(low, middle)); d.member(next) == b {
			y, low = next, middle+1
		} else {
			high = middle
		}
	}
	return g.At(s.list[low].node), !b
}

type suspects struct {
	forcing
	list []suspect
}

type suspect struct {
	node, parent formula.Node
	weight       int64
}

// visit lists u, which is a suspect, and those under it.
//
// A counterexample tends to be decided at the constant node or just below, as the
// leaves that force a larger subformula all have to be right. So the weight of a
// suspect falls quickly with the number under it. In a deep and narrow formula
// that saves nearly the whole search.
func (s *suspects) visit(u, parent formula.Node) {
	place := len(s.list)
	s.list = append(s.list, suspect{node: u, parent: parent})
	s.visitUnder(u)
	n := int64(len(s.list) - place)
	s.list[place].weight = 1 + 1<<36/(n*int64(log2(int(n)+1)*log2(int(n)+1)))
}

func (s *suspects) visitUnder(u formula.Node) {
	switch {
	case s.Kind(u) == formula.Leaf:
	case s.Kind(u).Neutral() != s.value:
		s.visit(s.cheapest(u), u)
	default:
		for v, end := u+1, s.End(u); v < end; v = s.End(v) {
			s.visitUnder(v)
		}
	}
}

// split returns the last suspect of the first part. It halves the weight as nearly
// as it can, while leaving parts that plain bisection could finish in the queries left.
func (s *suspects) split(low, high, left int) int {
	sums := make([]int64, high-low+1)
	var total int64
	for i := range sums {
		total += s.list[low+i].weight
		sums[i] = total
	}
	i := sort.Search(len(sums)-2, func(i int) bool { return sums[i]+sums[i+1] >= total })
	largest := 1 << min(left-1, 30)
	return min(max(low+i, high-largest), low+largest-1)
}

// siblings returns the variables of the siblings of the suspects from first to last.
func (s *suspects) siblings(first, last int) formula.Set {
	var variables formula.SetBuilder
	for _, suspect := range s.list[first : last+1] {
		for v := suspect.parent + 1; suspect.node != formula.Root && v < s.End(suspect.parent); v = s.End(v) {
			if v != suspect.node {
				for l := range s.At(v).Literals() {
					variables.Add(l.Variable())
				}
			}
		}
	}
	return variables.Set()
}
