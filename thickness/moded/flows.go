package moded

import (
	"math"
	"slices"

	"github.com/thicket/thicket/thickness/definite"
)

// A flow is a fact that writes its outputs over places in its inputs, and takes the inputs
// apart only as far as it must. Each fact of the class is an instance of a flow whose
// places do not overlap, and builds no more symbols, [] aside, than it takes apart.

// stock is what some inputs offer to a flow whose outputs are being written.
type stock struct {
	places
	// credits holds for each place the declared symbols at and below it, [] aside.
	credits []int
	// credit is those of all places, less what has been built and what is in used places.
	credit int
	// used marks the places that are in the outputs, and usedBelow counts those at and below each.
	used      []bool
	usedBelow []int
}

// newStock returns the stock of the places that some calls share, and the head over them.
func (e *engine) newStock(calls ...id) (s stock, blank id) {
	s.places, blank = e.newPlaces(calls, definite.Infinite)
	s.credits, s.used, s.usedBelow = make([]int, s.count), make([]bool, s.count), make([]int, s.count)
	for number, v := range slices.Backward(s.variables) {
		if value := s.rows[len(calls)-1].values[number]; value == e.wildcard || e.signature.Declared(v.sort, e.Root(value)) != nil && e.psize(value) > 0 {
			s.credits[number]++
			s.credit++
		}
		if v.parent >= 0 {
			s.credits[v.parent] += s.credits[number]
		}
	}
	return s, blank
}

// paying goes on with less credit, if there is enough.
func (s *stock) paying(cost int, then func()) {
	if cost <= s.credit {
		s.credit -= cost
		then()
		s.credit += cost
	}
}

// using goes on with one more place in the outputs, if that can be.
func (s *stock) using(place int, then func()) {
	if s.overlapsUsed(place) {
		return
	}
	mark := func(used bool, count int) {
		s.used[place] = used
		for up := place; up >= 0; up = s.variables[up].parent {
			s.usedBelow[up] += count
		}
	}
	mark(true, 1)
	s.paying(s.credits[place], then)
	mark(false, -1)
}

// overlapsUsed reports whether a place is at, above or below a used one.
func (s *stock) overlapsUsed(place int) bool {
	up := place
	for up >= 0 && s.usedBelow[up] == 0 {
		up = s.variables[up].parent
	}
	return up == place || up >= 0 && s.used[up]
}

// flow spells the inputs of an atom that is written over the stock. It also takes apart
// each place without whose credit the outputs could not be built.
func (s *stock) flow(t *terms, atom id) id {
	atoms := []id{atom}
	for place, v := range s.variables[:s.count] {
		if v.parts != unknown && s.credits[place] > s.credit && !s.overlapsUsed(place) {
			atoms = append(atoms, v.parts)
		}
	}
	s.spell(t, atoms)
	return atoms[0]
}

// maxFlows bounds the flows that are worth telling apart, and maxTokens the search for them,
// which may run out of places or credit again and again.
const maxFlows, maxTokens = 32, 1 << 12

// flows returns flows of which one is more general than any generalisation of f that
// is in the class. If they are too many, it returns one whose outputs are unknown, and false.
func (e *engine) flows(f *fact) (flows []*clause, few bool) {
	if f.flows != nil {
		return f.flows, !f.manyFlows
	}
	s, blank := e.newStock(f.head)
	o := outline{terms: e.terms, blank: blank, outputs: e.predicate(f.head).outputs}
	fewest, tries := math.MaxInt32, 0
	add := func() {
		c := e.newClause(s.flow(e.terms, o.atom()), nil, s.count)
		f.flows, fewest = append(f.flows, &c), min(fewest, e.Size(c.head))
	}
	var fill func(h *hole)
	write := func(t token, rest *hole) {
		if tries++; e.budget.Spend(1+s.count/32) == nil && len(f.flows) <= maxFlows && tries < maxTokens {
			o.push(t)
			fill(rest)
			o.pop()
		}
	}
	fill = func(h *hole) {
		if h == nil {
			add()
			return
		}
		for place, value := range s.rows[0].values {
			if value == h.wanted && s.variables[place].sort == h.sort {
				s.using(place, func() { write(token{term: e.variable(place)}, h.next) })
			}
		}
		if symbol := e.signature.Declared(h.sort, e.Root(h.wanted)); symbol != nil {
			s.paying(min(e.psize(h.wanted), 1), func() { write(token{symbol: symbol}, e.argumentHoles(h, symbol)) })
		}
	}
	if fill(e.outputHoles(f.head)); len(f.flows) > maxFlows || tries >= maxTokens {
		f.flows, f.manyFlows = nil, true
		add()
	} else {
		f.fewestSymbols = max(f.fewestSymbols, fewest)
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
