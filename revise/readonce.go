package revise

import (
	"math"

	"github.com/thicket/thicket/revise/formula"
)

// finder takes a counterexample x to the hypothesis g, and returns a maximal
// subformula of g that the target has made constant, with that constant.
type finder func(d *dialogue, g formula.Formula, x formula.Set) (constant formula.Formula, value bool)

// reviseReadOnce removes one constant subformula for each counterexample (Theorem 10).
func reviseReadOnce(find finder) reviser {
	return func(d *dialogue, g formula.Formula) (formula.Formula, bool) {
		kept := g.Variables()
		for round := 1; ; round++ {
			x, _, equal := d.equivalent(g)
			if equal || g.IsConstant() {
				return g, equal
			}
			constant, value := find(d, g, x)
			removed := constant.Variables()
			// A finder may reach its result by elimination. With a target outside the
			// class it would go on so, leaf by leaf; checking rounds 4, 8, 16, ... stops that.
			if round >= 4 && round&(round-1) == 0 && d.member(exposing(g, removed, !value)) != value {
				return g, false
			}
			if kept = kept.Minus(removed); kept.Empty() {
				g = formula.Constant(value)
			} else {
				g = g.Only(kept)
			}
		}
	}
}

// exposing returns an assignment that gives the literals of a subformula one
// value, and under which g has the value of that subformula. The subformula is
// given by its variables.
func exposing(g formula.Formula, variables formula.Set, value bool) formula.Set {
	leaf := formula.Root
	for g.Kind(leaf) != formula.Leaf || !variables.Has(g.Literal(leaf).Variable()) {
		leaf++
	}
	return sensitising(g, leaf).Minus(variables).Union(g.Filled(value).Intersect(variables))
}

// sensitising returns the least assignment under which each subformula that hangs
// off the path to u has only literals of its parent's neutral value. Then g has
// the value of u, and so has the target unless it has a constant on that path.
func sensitising(g formula.Formula, u formula.Node) formula.Set {
	var x formula.SetBuilder
	for gate := formula.Root; gate != u; {
		neutral, end := g.Kind(gate).Neutral(), g.End(gate)
		for v := gate + 1; v < end; v = g.End(v) {
			if v <= u && u < g.End(v) {
				gate = v
			} else {
				g.At(v).Fill(&x, neutral)
			}
		}
	}
	return x.Set()
}

// never is the cost of forcing a node to a value that it cannot have.
const never = math.MaxInt32

// forcing tells how to force each node of a formula to one value with the fewest leaves.
type forcing struct {
	formula.Formula
	value bool
	cost  []int32
}

// newForcing may use only the literals that have that value under x.
func newForcing(g formula.Formula, value bool, x formula.Set) forcing {
	f := forcing{g, value, make([]int32, g.End(formula.Root))}
	for u := g.End(formula.Root) - 1; u >= formula.Root; u-- {
		switch kind := g.Kind(u); {
		case kind == formula.Leaf && g.Literal(u).Holds(x) == value:
			f.cost[u] = 1
		case kind == formula.Leaf:
			f.cost[u] = never
		case kind.Neutral() == value:
			sum := int64(0)
			for v, end := u+1, g.End(u); v < end; v = g.End(v) {
				sum += int64(f.cost[v])
			}
			f.cost[u] = int32(min(sum, never))
		default:
			f.cost[u] = f.cost[f.cheapest(u)]
		}
	}
	return f
}

// cheapest returns the first operand of least cost.
func (f forcing) cheapest(gate formula.Node) formula.Node {
	best := gate + 1
	for v, end := f.End(best), f.End(gate); v < end; v = f.End(v) {
		if f.cost[v] < f.cost[best] {
			best = v
		}
	}
	return best
}

// leaves appends a smallest set of literals that force u.
func (f forcing) leaves(to []formula.Literal, u formula.Node) []formula.Literal {
	switch {
	case f.Kind(u) == formula.Leaf:
		return append(to, f.Literal(u))
	case f.Kind(u).Neutral() != f.value:
		return f.leaves(to, f.cheapest(u))
	}
	for v := u + 1; v < f.End(u); v = f.End(v) {
		to = f.leaves(to, v)
	}
	return to
}
