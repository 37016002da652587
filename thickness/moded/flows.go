package moded

import (
	"slices"

	"github.com/thicket/thicket/thickness/definite"
)

// maxFlows bounds the flows that are worth telling apart.
const maxFlows = 32

// flows returns facts of which one is more general than any generalisation of f that
// is in the class: each writes the outputs from places in the inputs in its own way.
// If they are too many, it returns one whose outputs are unknown, and false.
func (e *engine) flows(f *fact) (flows []*clause, few bool) {
	if f.flows != nil {
		return f.flows, !f.manyFlows
	}
	p, blank := e.newPlaces([]id{f.head}, definite.Infinite)
	q := e.predicate(f.head)
	o := outline{terms: e.terms, blank: blank, outputs: q.outputs}
	add := func() {
		atoms := []id{o.atom()}
		p.spell(e.terms, atoms)
		c := e.newClause(atoms[0], nil, p.count)
		f.flows = append(f.flows, &c)
	}
	var fill func(h *hole)
	fill = func(h *hole) {
		if h == nil {
			add()
			return
		}
		for place, value := range p.rows[0].values {
			if value == h.wanted && p.variables[place].sort == h.sort && len(f.flows) <= maxFlows {
				o.push(token{term: e.variable(place)})
				fill(h.next)
				o.pop()
			}
		}
		if symbol := e.signature.Declared(h.sort, e.Root(h.wanted)); symbol != nil && len(f.flows) <= maxFlows {
			o.push(token{symbol: symbol})
			fill(e.argumentHoles(h, symbol))
			o.pop()
		}
	}
	if fill(e.outputHoles(f.head)); len(f.flows) > maxFlows {
		f.flows, f.manyFlows = nil, true
		add()
	}
	return f.flows, !f.manyFlows
}

// fewAnswers returns the answers to a call that may widen a fact, unless they are
// many. They do not depend on the draft, so they are remembered.
func (e *engine) fewAnswers(f *fact, call id) (answers []id, few bool) {
	if e.Root(f.head) != e.Root(call) {
		return nil, true
	}
	if e.Ground(call) {
		return []id{call}, true
	}
	flows, few := e.flows(f)
	answers, known := e.answers[widening{f, call}]
	if !few || known {
		return answers, few
	}
	mark := len(e.found)
	e.tryAll(e.newGoal(call), flows, exactly)
	for _, answer := range e.found[mark:] {
		if e.widens(f, answer) && !slices.Contains(answers, answer) {
			answers = append(answers, answer)
		}
	}
	e.found, e.answers[widening{f, call}] = e.found[:mark], answers
	return answers, true
}
