package eval

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// The test for descent is quadratic in the clauses and recursive in their heads.
// Past these sizes it says no, which only costs a table.
const (
	maxDescentClauses = 64
	maxDescentHead    = 256
)

// descendingArguments returns the set of arguments on which p is plain
// structural recursion. With such an argument ground, resolution visits each of
// its subterms at most once, and finds a number of proofs linear in its size.
func descendingArguments(p *predicate) (arguments uint64) {
	for _, c := range p.clauses {
		if c.recurses() && slices.ContainsFunc(c.goals, func(g *goal) bool { return g.callee != p && g.builtin == nil }) {
			return 0 // the other call may have many answers at each level
		}
	}
	for k := range min(p.symbol.Arity(), 64) {
		if descends(p, k, func(a, b *clause) bool { return clash(a.head[k], b.head[k]) }) {
			arguments |= 1 << k
		}
	}
	return arguments
}

func (c *clause) recurses() bool { return slices.ContainsFunc(c.goals, (*goal).recurses) }

func (g *goal) recurses() bool {
	return g.callee != nil && g.callee.component == g.clause.owner.component
}

// descends reports whether the recursive calls that one goal of p can make take,
// as argument k, proper subterms of its own that do not overlap. Clauses that
// are exclusive never both apply to a goal.
func descends(p *predicate, k int, exclusive func(a, b *clause) bool) bool {
	type step struct {
		clause *clause
		path   []int
	}
	var steps []step
	for g := range p.goals() {
		if !g.recurses() {
			continue
		}
		head := g.clause.head[k]
		if head.Size() > maxDescentHead || len(p.clauses) > maxDescentClauses {
			return false
		}
		path, _ := pathTo(g.args[k], head)
		overlaps := func(s step) bool {
			shared := min(len(path), len(s.path))
			return slices.Equal(path[:shared], s.path[:shared]) && (s.clause == g.clause || !exclusive(s.clause, g.clause))
		}
		if len(path) == 0 || slices.ContainsFunc(steps, overlaps) {
			return false
		}
		steps = append(steps, step{g.clause, path})
	}
	// Two calls in a body multiply their proofs, so each must have only one.
	return !p.branching || allExclusive(p.clauses, exclusive)
}

func allExclusive(clauses []*clause, exclusive func(a, b *clause) bool) bool {
	for i, a := range clauses {
		if slices.ContainsFunc(clauses[:i], func(b *clause) bool { return !exclusive(a, b) }) {
			return false
		}
	}
	return true
}

// pathTo returns the arguments that lead from whole to the first occurrence of part.
func pathTo(part, whole *herbrand.Term) ([]int, bool) {
	if whole.Equal(part) {
		return nil, true
	}
	for i, arg := range whole.Args() {
		if path, ok := pathTo(part, arg); ok {
			return append([]int{i}, path...), true
		}
	}
	return nil, false
}

// clash reports whether a and b have different symbols at some position.
func clash(a, b *herbrand.Term) bool {
	if a.IsVar() || b.IsVar() {
		return false
	}
	if !a.SameRoot(b) {
		return true
	}
	for i, arg := range a.Args() {
		if arg.Size() <= maxDescentHead && clash(arg, b.Arg(i)) {
			return true
		}
	}
	return false
}
