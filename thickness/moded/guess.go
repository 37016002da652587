package moded

import (
	"math"
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// guesser opens a fact, or widens a large one, at a call whose outputs are not known.
// Any term that is small enough might do, so it writes the outputs from the top down,
// over the places in the inputs, and fills first the holes that the examples depend on.
//
// The guess is a flow, and a generalisation of the fact that is wanted. If no
// other clause is to come, the guess must help to prove every positive example.
type guesser struct {
	*walk
	stock
	draft      draft
	goal, call id
	place      int   // of the fact in the draft
	others     trial // without a flow
	tried      map[id]bool
	// most is the most symbols in a guess of this round, and cut means that one had more.
	most int
	cut  bool
	held bool // see guessFacts
	// refund is what the draft counts already for the symbols of the fact.
	refund int
	// split is shared by the guessers of one draft. It means that its programs have all been
	// handed to the drafts with a constant in the place of a wildcard.
	split *bool
}

// guessFacts branches on the answers that the fact at a place, perhaps a new one, can
// give to a call. It returns the draft of the programs in which it gives none of those tried
// so far, and whether the large ones are held back until some program fits.
func (w *walk) guessFacts(d draft, step factStep, goal id, split *bool) (rest draft, held bool) {
	place, call := step.place, step.atom
	if *split || !w.admits(d) {
		return d, false
	}
	g := guesser{walk: w, draft: d, goal: goal, call: call, place: place, split: split, refund: w.framework.shortestHead, tried: map[id]bool{}}
	calls, clauses := []id{call}, d.program()
	facts, rules := clauses[:len(d.facts)], clauses[len(d.facts):]
	if place < len(d.facts) {
		calls, facts = append(calls, d.facts[place].head), slices.Delete(facts, place, place+1)
		g.refund = d.facts[place].fewestSymbols
	}
	itself := func(r *rule) *rule { return r }
	g.others = trial{rules: w.setOf(rules, itself), facts: w.setOf(facts, itself)}
	var blank id
	g.stock, blank = w.newStock(calls...)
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
	g.round(o.atom(), holes)
	return g.draft, g.held
}

// smallFact is the symbols in a usual base case, such as last([X], X). Larger facts
// are many, and seldom in the least program.
func (f *framework) smallFact() int { return 1 + f.longestAtom + 2*f.widest }

// round tries the guesses up to a size, and postpones the next round.
func (g *guesser) round(blank id, holes []int) {
	g.load(g.draft, wholeDraft, endless)
	if g.cut = false; g.admits(g.draft) && g.promising(blank) {
		g.fill(blank, holes)
	}
	if !g.cut {
		return
	}
	g.most += 2 + g.most/2
	turn := g.floor(g.draft) - g.refund + g.most
	if g.place == len(g.draft.facts) && g.unfolds() {
		turn, g.held = ifAnyFits, true
	}
	g.postpone(turn, func() { g.round(blank, holes) })
}

// answer returns what a guess says about the call, or about the old fact. Its holes
// are unknown.
func (g *guesser) answer(guess id, r row) id {
	values := make([]id, len(g.variables))
	copy(values, r.values)
	return g.substitute(guess, values)
}

func (g *guesser) promising(guess id) bool {
	if *g.split || g.stopped() {
		return false
	}
	old := g.rows[len(g.rows)-1]
	return g.compatible(g.answer(guess, old), old.call) && g.helpful(guess)
}

// helpful is the part of promising that does not concern the old fact.
func (g *guesser) helpful(guess id) bool {
	answer := g.answer(guess, g.rows[0])
	if !g.compatible(answer, g.call) {
		return false
	}
	flow := g.flow(g.terms, guess)
	symbols := g.Size(flow)
	if symbols > g.spareSymbols(g.draft)+g.refund {
		return false
	}
	isLast := len(g.draft.rules)+max(len(g.draft.facts), g.place+1) == g.clauses
	if isLast && !g.mayProveExamples(g.newRule([]id{flow})) || !g.useful(g.goal, g.call, answer) {
		return false
	}
	g.cut = g.cut || symbols > g.most
	return symbols <= g.most
}

// trial is a flow with the other clauses of a draft. It comes up again at each call that
// the flow fits, and after a mistake.
type trial struct{ rules, facts, flow id }

// failed is the verdict on a trial that misses an example. One that passes has for its
// verdict the number of examples that were known and in focus then.
const failed = -1

// mayProveExamples reports whether the positive examples may follow from a
// flow and the draft, however its facts are widened.
func (g *guesser) mayProveExamples(flow *rule) bool {
	t, stamp := trial{g.others.rules, g.others.facts, flow.key}, len(g.atoms)+len(g.focus.positives)
	if verdict := g.verdicts[t]; verdict == failed || verdict == stamp {
		return verdict == stamp
	}
	g.suppose(&flow.clause, g.pushWider)
	g.patience = usual
	missing := g.audit(false, func(thorough bool) bool {
		_, found := g.unproved(&g.guessed, thorough)
		return found
	})
	g.patience, g.tired = endless, false
	if g.verdicts[t] = stamp; missing {
		g.verdicts[t] = failed
	}
	return !missing
}

// pushWider pushes every answer to a call that a generalisation of one of the draft's
// other facts may give.
func (g *guesser) pushWider(call goal) {
	for place, f := range g.draft.facts {
		if place == g.place {
			continue
		}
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
		flows, _ := g.flows(f.fact)
		g.tryAll(call, flows, guessing)
	}
}

func (g *guesser) with(guess id, hole int, term id) id {
	g.variable(len(g.variables))
	return g.substitute(guess, replaced(g.numbered[:len(g.variables)], hole, term))
}

// fill branches on what stands in one of the holes of a promising guess.
func (g *guesser) fill(guess id, holes []int) {
	if len(holes) == 0 && g.wild(guess) {
		for tame := range g.tamed(guess) {
			if g.promising(tame) {
				g.fill(tame, nil)
			}
		}
		return
	}
	if len(holes) == 0 {
		g.take(g.answer(guess, g.rows[0]))
		return
	}
	next := 0
	if len(holes) > 1 {
		// Holes that [] can fill all at once may not matter, and are left for later.
		empty, emptied := g.add(herbrand.Nil()), guess
		next = max(slices.IndexFunc(holes, func(hole int) bool {
			emptied = g.with(emptied, hole, empty)
			return !g.helpful(emptied)
		}), 0)
	}
	hole, rest := holes[next], slices.Delete(slices.Clone(holes), next, next+1)
	try := func(term id, holes []int) {
		if filled := g.with(guess, hole, term); g.promising(filled) {
			g.fill(filled, holes)
		}
	}
	sort, count := g.variables[hole].sort, len(g.variables)
	for place := range g.count {
		if g.variables[place].sort == sort {
			g.using(place, func() { try(g.variable(place), rest) })
		}
	}
	for _, symbol := range g.symbolsToWrite(sort) {
		args, more := make([]id, len(symbol.Args)), slices.Clone(rest)
		for i, sort := range symbol.Args {
			args[i], more = g.variable(count+i), append(more, count+i)
			g.variables = append(g.variables, variable{sort: sort, parent: -1})
		}
		term := g.build(symbol.Root, args...)
		g.paying(g.psize(term), func() { try(term, more) })
		g.variables = g.variables[:count]
	}
}

func (g *guesser) take(answer id) {
	if g.tried[answer] || slices.Contains(g.ask(&g.exact, g.call), answer) {
		return
	}
	if g.tried[answer] = true; g.wild(answer) {
		*g.split = g.tame(g.draft)
		return
	}
	g.draft = g.takeFactStep(g.draft, factStep{g.place, answer})
	g.load(g.draft, wholeDraft, endless)
}
