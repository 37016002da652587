package moded

import (
	"slices"

	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// fact is a rule without a body. In a draft it is the least general generalisation
// of the atoms that it has to prove. An instance of a fact of the class is in the
// class, so once it has left the class there is no way back.
type fact struct {
	*rule
	pattern *lattice.Pattern // nil unless the fact has come from widen
	// fewestSymbols is reached by every generalisation that is in the class.
	fewestSymbols int
	// cleared counts the negative examples that it is known not to match, or is -1.
	cleared   int
	flows     []*clause // see engine.flows
	manyFlows bool
}

type widening struct {
	fact *fact
	atom id
}

func (e *engine) newFact(atom id) *fact {
	r := e.newRule([]id{atom})
	f := e.facts[r.head]
	if f == nil {
		f = &fact{rule: r, fewestSymbols: e.fewestSymbols(r.head)}
		e.facts[r.head] = f
	}
	return f
}

// fewestSymbols writes out the outputs of a fact as far as they are not to be found
// in its inputs. The inputs need as many symbols again, [] aside.
func (e *engine) fewestSymbols(atom id) int {
	q := e.predicate(atom)
	outputs, inputs := 0, 0
	var count func(x id)
	count = func(x id) {
		if outputs++; e.psize(x) > 0 || !e.Ground(x) {
			inputs++
		}
		if e.depth(x) > 0 && !slices.ContainsFunc(q.inputs, func(i int) bool { return e.contains(e.Arg(atom, i), x) }) {
			for _, arg := range e.Args(x) {
				count(arg)
			}
		}
	}
	for _, i := range q.outputs {
		count(e.Arg(atom, i))
	}
	return 1 + max(inputs, len(q.inputs)) + outputs
}

// widen returns the least general generalisation of an atom and a fact, which may be nil.
func (e *engine) widen(f *fact, atom id) *fact {
	if wide := e.widened[widening{f, atom}]; wide != nil {
		return wide
	}
	narrow, pattern := new(lattice.Pattern), new(lattice.Pattern)
	if f != nil {
		narrow = f.pattern
	}
	e.signature.Widen(pattern, narrow, atom, definite.Infinite)
	_ = e.budget.Spend(4 + 3*len(pattern.Nodes))
	wide := e.newFact(e.add(e.signature.Term(pattern, 0)))
	if wide.pattern == nil {
		wide.pattern = pattern
	}
	e.widened[widening{f, atom}] = wide
	return wide
}

// sound reports whether a fact is in the class and matches no negative example.
func (e *engine) sound(f *fact) bool {
	if f.cleared < 0 || e.witnessesOf(f.rule).Sign() == 0 {
		return false
	}
	_ = e.budget.Spend((len(e.negatives) - f.cleared) / 2)
	for ; f.cleared < len(e.negatives); f.cleared++ {
		if place := e.negatives[f.cleared]; e.matches(&f.clause, e.atoms[place]) {
			f.cleared, e.focus.used[place] = -1, true
			return false
		}
	}
	return true
}

// matches reports whether an atom is an instance of the head of a clause.
func (e *engine) matches(c *clause, atom id) bool {
	mark := len(e.frames)
	e.frames = append(e.frames, make([]id, c.variables)...)
	matches := e.match(c.head, atom, e.frames[mark:])
	e.frames = e.frames[:mark]
	return matches
}

func (e *engine) matchesAny(f *fact, atoms []id) bool {
	_ = e.budget.Spend(len(atoms) / 2)
	return slices.ContainsFunc(atoms, func(atom id) bool { return e.matches(&f.clause, atom) })
}

// factStep makes the fact at a place in a draft, perhaps a new one, prove an atom.
type factStep struct {
	place int
	atom  id
}

// takeFactStep branches on a step, and returns the draft of the programs that do not
// take it.
func (w *walk) takeFactStep(d draft, step factStep) draft {
	f := draftFact{avoided: d.avoided}
	if step.place < len(d.facts) {
		f = d.facts[step.place]
	}
	wide := w.widen(f.fact, step.atom)
	if wide == f.fact || !w.sound(wide) || w.matchesAny(wide, f.avoided) {
		return d
	}
	if next, ok := d.narrowed(wide.witnesses); ok {
		if w.least && w.literals > w.clauses {
			w.flows(wide) // which raise its fewestSymbols
		}
		next.facts = replaced(d.facts, step.place, draftFact{fact: wide, avoided: f.avoided})
		w.advanceUnlessRefuted(next)
	}
	if len(f.avoided) < maxAvoided {
		if f.avoided = append(slices.Clip(f.avoided), step.atom); f.fact == nil {
			d.avoided = f.avoided
		} else {
			d.facts = replaced(d.facts, step.place, f)
		}
	}
	return d
}

// maxAvoided keeps the test of a fact against the atoms that it must avoid from
// costing more than it saves. Forgetting one only repeats work.
const maxAvoided = 1024

// maxTries is how many of the answers that widen a fact in the same way are tried for their
// use. Each try runs the draft, so past that the branch itself is cheaper.
const maxTries = 8

// widenings returns the useful steps that widen a fact of a draft at one of the calls,
// and the pairs of a fact and a call that have too many answers to list.
func (w *walk) widenings(d draft, goal id, calls []id) (steps, toGuess []factStep) {
	helps := func(call, answer id) bool {
		return w.useful(goal, call, answer) && !slices.Contains(w.ask(&w.exact, call), answer)
	}
	for place, f := range d.facts {
		tried := map[*fact]int{}
		for _, call := range calls {
			answers, few := w.fewAnswers(f.fact, call)
			if !few {
				toGuess = append(toGuess, factStep{place, call})
			}
			for _, answer := range answers {
				if w.wild(answer) {
					if helps(call, answer) {
						return []factStep{{place, answer}}, nil // see walk.needsTaming
					}
					continue
				}
				wide := w.widen(f.fact, answer)
				if tried[wide] > maxTries || !w.widens(f.fact, answer) {
					continue
				}
				if tried[wide]++; tried[wide] > maxTries || helps(call, answer) {
					steps, tried[wide] = append(steps, factStep{place, answer}), maxTries+1
				}
			}
		}
	}
	return steps, toGuess
}

// widens reports whether a fact has to grow to prove an atom, and can. For a wild atom, it may.
func (e *engine) widens(f *fact, atom id) bool {
	if e.wild(atom) {
		return true
	}
	wide := e.widen(f, atom)
	return wide != f && e.sound(wide)
}
