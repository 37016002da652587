package eval

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// guard is the first goal of a body, when it is a test on parts of the head: a
// comparison of numbers or a look-up among facts. Trying it ahead of time saves
// a choice for each element in programs such as partition and merge.
type guard struct {
	goal  *goal
	paths [][]int // to each of its arguments from the head; nil for a ground one
}

// findGuard returns the guard of a clause, or nil.
func findGuard(c *clause) *guard {
	g := c.body
	if g == nil || c.source.Head.Size() > maxPatternSize {
		return nil
	}
	if (g.op != opCall || g.callee.hasRules) && (g.op != opBuiltin || g.builtin.ordering == nil) {
		return nil
	}
	paths := make([][]int, len(g.args))
	for i, arg := range g.args {
		if !arg.Ground() {
			if paths[i], _ = pathTo(arg, c.source.Head); len(paths[i]) == 0 {
				return nil
			}
		}
	}
	return &guard{g, paths}
}

// skipGuarded is like skipClashes, and also drops clauses whose guard is sure to fail.
func (m *Machine) skipGuarded(clauses []*clause) []*clause {
	clauses = m.skipClashes(clauses)
	for len(clauses) > 0 && clauses[0].guard != nil && m.refutes(clauses[0].guard) {
		clauses = m.skipClashes(clauses[1:])
	}
	return clauses
}

// refutes reports whether a clause with this guard fails on m.args. If the paths
// lead through other symbols than the head has, it fails whatever the guard says.
func (m *Machine) refutes(g *guard) bool {
	m.steps++
	tested := m.tested[:0]
	for i, path := range g.paths {
		v := ground(g.goal.args[i])
		if path != nil {
			v = m.follow(path)
		}
		if v.term == nil || !v.term.Ground() {
			return false
		}
		tested = append(tested, v)
	}
	if m.tested = tested; g.goal.op == opBuiltin {
		isNoNumber := func(v value) bool {
			return v.term.Kind() != herbrand.KindInteger && v.term.Kind() != herbrand.KindFloat
		}
		return !slices.ContainsFunc(tested, isNoNumber) &&
			!g.goal.builtin.ordering(compareNumbers(numberOf(tested[0].term), numberOf(tested[1].term)))
	}
	args := m.args
	m.args = tested
	matching := m.skipClashes(m.candidates(g.goal.callee))
	m.args = args
	return len(matching) == 0
}

// follow returns the part of m.args at a path, or the zero value.
func (m *Machine) follow(path []int) value {
	v := m.args[path[0]]
	for _, i := range path[1:] {
		if i >= v.term.Arity() {
			return value{}
		}
		v = m.deref(v.arg(i))
	}
	return v
}
