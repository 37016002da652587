package moded

import "slices"

// bypass is what can reach the outputs of a clause's head without being in those of one body
// atom. It holds at most the values of some variables, and so many writable symbols.
type bypass struct {
	variables []int
	symbols   int32 // negative if the rest of the clause takes apart more than it builds
}

// need returns what the outputs of the call at a place in a body must hold, for those of the
// head to meet the need of a goal. It reports false if the inputs of the call lack that.
func (p *prover) need(g goal, c *clause, place int, call id, bindings []id) (need supply, met bool) {
	if g.need == (supply{}) || p.Ground(call) {
		return supply{}, true
	}
	if c.bypasses == nil {
		c.bypasses = p.bypasses(c)
	}
	b := &c.bypasses[place]
	passing := supply{writable: b.symbols}
	for _, number := range b.variables {
		if !p.Ground(bindings[number]) {
			return supply{}, true
		}
		passing = passing.plus(p.measures[bindings[number]].supply)
	}
	need, inputs := g.need.less(passing), p.predicate(call).inputs
	return need, !p.groundAt(call, inputs) || p.supplyAt(call, inputs, nil).covers(need)
}

// bypasses goes back through a body with a sum that bounds the head's outputs. Wherever the
// sum has outputs of an atom, that atom's inputs take their place.
func (p *prover) bypasses(c *clause) []bypass {
	var sum bypass
	add := func(atom id, positions []int) {
		sum.symbols += int32(p.psizeAt(atom, positions))
		sum.variables = append(slices.Clip(sum.variables), p.variablesAt(atom, positions)...)
	}
	add(c.head, p.predicate(c.head).outputs)
	bypasses := make([]bypass, len(c.body))
	for place, atom := range slices.Backward(c.body) {
		q, rest := p.predicate(atom), slices.Clone(sum.variables)
		for _, number := range p.variablesAt(atom, q.outputs) {
			if at := slices.Index(rest, number); at >= 0 {
				rest = slices.Delete(rest, at, at+1)
			}
		}
		if bypasses[place] = sum; len(rest) < len(sum.variables) {
			sum = bypass{rest, sum.symbols - int32(p.psizeAt(atom, q.outputs))}
			bypasses[place] = sum
			add(atom, q.inputs)
		}
	}
	return bypasses
}
