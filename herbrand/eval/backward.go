package eval

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// fewestReversible is the size of query below which even factorial work is little.
const fewestReversible = 24

// reversible reports whether the query may be run backward, and might gain by it.
func (m *Machine) reversible() bool {
	l := m.program.layer
	if m.size < fewestReversible || l.isBackward || m.wantsProof || !m.asked.Ground() {
		return false
	}
	p := l.find(m.asked.Symbol())
	passesValues := func(c *herbrand.Clause) bool {
		return len(c.Body) > 1 && c.CountVariables() > herbrand.CountVariables(c.Head)
	}
	return p != nil && p.hasRules && p.purity == definite && slices.ContainsFunc(p.source, passesValues)
}

// decidesBackward tries the query for so many steps with each body run from right
// to left, and reports whether that decided it. The order cannot change the model of
// definite clauses, but a body that generates and then tests can now start from the
// result: checking a permutation no longer lists them all.
func (m *Machine) decidesBackward(steps int64) bool {
	l := m.program.layer
	if steps <= 0 { // which would mean the default
		return false
	}
	l.reversing.Do(l.reverse)
	backward := (&Program{layer: l.backward, limits: Limits{Steps: steps, Memory: m.Limits.Memory}}).NewMachine()
	err := backward.Solve(m.ctx, m.asked, m.yield)
	m.steps, m.left = m.steps+backward.steps, max(m.left-backward.steps, 0)
	m.found = backward.found
	return err == nil
}

// reverse makes the backward layer.
func (l *layer) reverse() {
	_, library := l.upward()
	l.backward = &layer{below: library, isBackward: true}
	for _, p := range l.ownPredicates() {
		clauses := make([]herbrand.Clause, len(p.source))
		for i, c := range p.source {
			clauses[i] = herbrand.Clause{Head: c.Head, Body: slices.Clone(c.Body)}
			slices.Reverse(clauses[i].Body)
		}
		l.backward.define(p.symbol)
		l.backward.add(clauses, false)
	}
}
