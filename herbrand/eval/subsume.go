package eval

import (
	"math/bits"
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// maxShapes bounds the look-ups that a ground call makes before it opens a table.
const maxShapes = 4

func (g *goalTables) noteShape(goal []*herbrand.Term, variables int) {
	var shape uint64
	for k, arg := range goal {
		if arg.IsVar() && k < 64 {
			shape |= 1 << k
		} else if !arg.Ground() {
			return
		}
	}
	if bits.OnesCount64(shape) == variables && len(g.shapes) < maxShapes && !slices.Contains(g.shapes, shape) {
		g.shapes = append(g.shapes, shape)
	}
}

// subsuming returns a complete table of ground answers to a more general goal, if
// there is one, and the answer that would prove the given ground goal.
func (m *Machine) subsuming(known *goalTables, goal []*herbrand.Term) (*table, []*herbrand.Term) {
	for _, shape := range known.shapes {
		general, answer := append(make([]*herbrand.Term, 0, 8), goal...), m.copier.done[:0]
		for rest := shape; rest != 0; rest &= rest - 1 {
			k := bits.TrailingZeros64(rest)
			general[k], answer = m.variable(len(answer)), append(answer, goal[k])
		}
		if number := known.goals.find(m, general); number >= 0 {
			if t := known.tables[number]; t.state == completed && t.variables == 0 {
				return t, answer
			}
		}
	}
	return nil, nil
}

// decideCaller finishes the newest incomplete table if it is of a ground goal
// that a table just completed subsumes, as in left recursion. It reports whether it did.
func (m *Machine) decideCaller(completedOf *goalTables) bool {
	if len(m.open) == 0 {
		return false
	}
	caller := m.open[len(m.open)-1]
	if caller.of != completedOf || caller.answers.width > 0 || !m.leads(caller) {
		return false
	}
	t, answer := m.subsuming(caller.of, caller.of.goals.row(caller.number))
	if t == nil {
		return false
	}
	if t.answers.find(m, answer) >= 0 {
		caller.answers.add(m, nil)
	}
	m.completeEarly(caller)
	return true
}
