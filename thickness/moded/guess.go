package moded

import (
	"math"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/definite"
)

// guesser opens a fact at a call whose outputs are not known. Any term that is
// small enough might do, so it writes the outputs from the top down, over the places
// in the inputs, and fills first the holes that the examples depend on.
//
// The guess is a fact too, and a generalisation of the one that is wanted. If that
// is to be the last clause, the guess must help to prove every positive example.
type guesser struct {
	*walk
	places
	draft      draft
	goal, call id
	// credits holds for each place the declared symbols at and below it, [] aside.
	// A fact of the class builds no more of them than it takes apart.
	credits []int
	used    []int // places
	tried   map[id]bool
	// most is the most symbols in a guess of this round, and cut means that one had more.
	most int
	cut  bool
}

// guessFacts branches on the answers that a new fact can give to a call, and returns
// the draft of the programs in which none does.
func (w *walk) guessFacts(d draft, goal, call id) draft {
	if !w.admits(d) {
		return d
	}
	g := guesser{walk: w, draft: d, goal: goal, call: call, tried: map[id]bool{}}
	var blank id
	g.places, blank = w.newPlaces([]id{call}, definite.Infinite)
	g.credits = make([]int, g.count)
	credit := 0
	for number, v := range slices.Backward(g.variables) {
		if value := g.rows[0].values[number]; w.signature.Declared(v.sort, w.Root(value)) != nil && w.psize(value) > 0 {
			g.credits[number]++
			credit++
		}
		if v.parent >= 0 {
			g.credits[v.parent] += g.credits[number]
		}
	}
	q := w.predicate(call)
	o := outline{terms: w.terms, blank: blank, outputs: q.outputs}
	var holes []int
	for _, i := range q.outputs {
		holes = append(holes, len(g.variables))
		o.push(token{term: w.variable(len(g.variables))})
		g.variables = append(g.variables, variable{sort: q.sorts[i], parent: -1})
	}
	if g.most = math.MaxInt32; w.least {
		g.most = w.framework.smallFact()
	}
	g.round(o.atom(), holes, credit)
	return g.draft
}

// round tries the guesses up to a size, and postpones the next round.
func (g *guesser) round(blank id, holes []int, credit int) {
	g.load(g.draft, wholeDraft, endless)
	if g.cut = false; g.admits(g.draft) && g.promising(blank) {
		g.fill(blank, holes, credit)
	}
	if g.cut {
		g.postpone(g.draft.symbols()+g.most, func() {
			g.most += 2 + g.most/2
			g.round(blank, holes, credit)
		})
	}
}

// answer returns what a guess says about the call. Its holes are unknown.
func (g *guesser) answer(guess id) id {
	values := make([]id, len(g.variables))
	copy(values, g.rows[0].values)
	return g.substitute(guess, values)
}

func (g *guesser) promising(guess id) bool {
	answer, spelled := g.answer(guess), []id{guess}
	if !g.compatible(answer, g.call) || !g.useful(g.goal, g.call, answer) {
		return false
	}
	g.spell(g.terms, spelled)
	q := g.predicate(guess)
	missing := max(g.psizeAt(spelled[0], q.outputs)-g.psizeAt(spelled[0], q.inputs), 0)
	symbols, c := g.Size(spelled[0])+missing, g.newClause(spelled[0], nil, len(g.variables))
	if symbols > g.spareSymbols(g.draft) || g.draft.clauses()+1 == g.clauses && !g.mayProveExamples(&c) {
		return false
	}
	g.cut = g.cut || symbols > g.most
	return symbols <= g.most
}

// maxSupposed is enough examples to rule out most guesses that one admits by chance.
const maxSupposed = 6

// mayProveExamples reports whether the smallest positive examples may follow from a
// guess and the draft, however its facts are widened.
func (g *guesser) mayProveExamples(guess *clause) bool {
	g.suppose(guess, g.pushWider)
	for _, place := range g.positives[:min(len(g.positives), maxSupposed)] {
		if !g.mayProve(g.atoms[place]) {
			g.focus.used[place] = true
			return false
		}
	}
	return true
}

// pushWider pushes every answer to a call that a generalisation of one of the draft's
// facts may give.
func (g *guesser) pushWider(call goal) {
	for _, f := range g.draft.facts {
		if call.ground {
			if answers, few := g.fewAnswers(f.fact, call.call); few {
				for _, answer := range answers {
					if g.widens(f.fact, answer) {
						g.found = append(g.found, answer)
					}
				}
				continue
			}
		}
		g.tryAll(call, g.flows(f.fact), guessing)
	}
}

// maxFlows bounds the flows that are worth telling apart.
const maxFlows = 32

// flows returns facts of which one is more general than any generalisation of f that
// is in the class: each writes the outputs from places in the inputs in its own way.
func (e *engine) flows(f *fact) []*clause {
	if f.flows != nil {
		return f.flows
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
			fill(e.argumentHoles(h, symbol, nil))
			o.pop()
		}
	}
	if fill(e.outputHoles(f.head, nil)); len(f.flows) > maxFlows {
		f.flows = nil
		add() // with unknown outputs
	}
	return f.flows
}

func (g *guesser) with(guess id, hole int, term id) id {
	g.variable(len(g.variables))
	return g.substitute(guess, replaced(g.numbered[:len(g.variables)], hole, term))
}

// fill branches on what stands in one of the holes of a promising guess.
func (g *guesser) fill(guess id, holes []int, credit int) {
	if len(holes) == 0 {
		g.take(g.answer(guess))
		return
	}
	next := 0
	if len(holes) > 1 {
		// A hole that [] can fill may not matter at all, and is left for later.
		empty := g.add(herbrand.Nil())
		next = max(slices.IndexFunc(holes, func(hole int) bool { return !g.promising(g.with(guess, hole, empty)) }), 0)
	}
	hole, rest := holes[next], slices.Delete(slices.Clone(holes), next, next+1)
	try := func(term id, holes []int, cost int) {
		if filled := g.with(guess, hole, term); cost <= credit && !g.stopped() && g.promising(filled) {
			g.fill(filled, holes, credit-cost)
		}
	}
	sort, count := g.variables[hole].sort, len(g.variables)
	for place := range g.count {
		if g.variables[place].sort == sort && !slices.ContainsFunc(g.used, func(other int) bool { return g.overlap(place, other) }) {
			g.used = append(g.used, place)
			try(g.variable(place), rest, g.credits[place])
			g.used = g.used[:len(g.used)-1]
		}
	}
	for _, symbol := range g.signature.Symbols(sort) {
		args, more := make([]id, len(symbol.Args)), slices.Clone(rest)
		for i, sort := range symbol.Args {
			args[i], more = g.variable(count+i), append(more, count+i)
			g.variables = append(g.variables, variable{sort: sort, parent: -1})
		}
		term := g.build(symbol.Root, args...)
		try(term, more, g.psize(term))
		g.variables = g.variables[:count]
	}
}

// overlap reports whether one of two places is at or below the other.
func (g *guesser) overlap(a, b int) bool {
	above, below := min(a, b), max(a, b)
	for below > above {
		below = g.variables[below].parent
	}
	return below == above
}

func (g *guesser) take(answer id) {
	if g.tried[answer] || slices.Contains(g.ask(&g.exact, g.call), answer) {
		return
	}
	g.tried[answer] = true
	g.draft = g.takeFactStep(g.draft, factStep{len(g.draft.facts), answer})
	g.load(g.draft, wholeDraft, endless)
}
