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
	cleared int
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

// fewestSymbols counts a symbol for the predicate and for each input, and writes
// out the outputs as far as they are not to be found in the inputs.
func (e *engine) fewestSymbols(atom id) int {
	q := e.predicate(atom)
	var count func(x id) int
	count = func(x id) int {
		symbols := 1
		if e.depth(x) > 0 && !slices.ContainsFunc(q.inputs, func(i int) bool { return e.contains(e.Arg(atom, i), x) }) {
			for _, arg := range e.Args(x) {
				symbols += count(arg)
			}
		}
		return symbols
	}
	symbols := 1 + len(q.inputs)
	for _, i := range q.outputs {
		symbols += count(e.Arg(atom, i))
	}
	return symbols
}

// widePattern returns the least general generalisation of an atom and a fact,
// which may be nil.
func (e *engine) widePattern(f *fact, atom id) *lattice.Pattern {
	narrow, wide := new(lattice.Pattern), new(lattice.Pattern)
	if f != nil {
		narrow = f.pattern
	}
	e.signature.Widen(wide, narrow, atom, definite.Infinite)
	_ = e.budget.Spend(4 + len(wide.Nodes))
	return wide
}

func (e *engine) widen(f *fact, atom id) *fact {
	wide := e.widenings[widening{f, atom}]
	if wide == nil {
		pattern := e.widePattern(f, atom)
		if wide = e.newFact(e.add(e.signature.Term(pattern, 0))); wide.pattern == nil {
			wide.pattern = pattern
		}
		e.widenings[widening{f, atom}] = wide
	}
	return wide
}

// sound reports whether a fact is in the class and matches no negative example.
func (e *engine) sound(f *fact) bool {
	if f.cleared < 0 || e.witnessesOf(f.rule).Sign() == 0 {
		return false
	}
	_ = e.budget.Spend((len(e.negatives) - f.cleared) / 2)
	for ; f.cleared < len(e.negatives); f.cleared++ {
		if place := e.negatives[f.cleared]; e.matches(f, e.atoms[place]) {
			f.cleared, e.focus.matched[place] = -1, true
			return false
		}
	}
	return true
}

func (e *engine) matches(f *fact, atom id) bool {
	e.frames = append(e.frames[:0], make([]id, f.variables)...)
	matches := e.match(f.head, atom, e.frames)
	e.frames = e.frames[:0]
	return matches
}

func (e *engine) matchesAny(f *fact, atoms []id) bool {
	_ = e.budget.Spend(len(atoms) / 2)
	return slices.ContainsFunc(atoms, func(atom id) bool { return e.matches(f, atom) })
}

// factStep makes the fact at a place in a draft, perhaps a new one, prove an atom.
type factStep struct {
	place int
	atom  id
}

// takeFactSteps branches on each step, and returns the draft of the programs that
// take none of them.
func (w *walk) takeFactSteps(d draft, steps []factStep) draft {
	for _, step := range steps {
		f := draftFact{avoided: d.avoided}
		if step.place < len(d.facts) {
			f = d.facts[step.place]
		}
		wide := w.widen(f.fact, step.atom)
		if !w.sound(wide) || w.matchesAny(wide, f.avoided) {
			continue
		}
		next, ok := d.narrowed(wide.witnesses)
		next.facts = replaced(d.facts, step.place, draftFact{fact: wide, avoided: f.avoided})
		if ok && w.admits(next) && !w.refuted(next) {
			w.advance(next)
		}
		if len(f.avoided) == maxAvoided {
			continue
		}
		f.avoided = append(slices.Clip(f.avoided), step.atom)
		if f.fact == nil {
			d.avoided = f.avoided
		} else {
			d.facts = replaced(d.facts, step.place, f)
		}
	}
	return d
}

// maxAvoided keeps the test of a fact against the atoms that it must avoid from
// costing more than it saves. Forgetting one only repeats work.
const maxAvoided = 64

// blindSize is the size of input beyond which a new fact has so many possible
// outputs that it pays to wait for a bound on the symbols.
const blindSize = 3

func (w *walk) appendNewFacts(steps []factStep, d draft, goal id, calls []id) []factStep {
	if _, most := d.literals(w.clauses, w.framework.maxBody); most-w.framework.maxBody < w.fewestLiterals {
		return steps
	}
	for _, call := range calls {
		size := w.newGoal(call).size
		if w.Ground(call) || size <= blindSize || len(w.postponed) == maxPostponed {
			steps = w.appendFactSteps(steps, d, len(d.facts), goal, call)
			continue
		}
		w.postponed = append(w.postponed, postponed{size, func() {
			if w.admits(d) {
				w.load(d, true)
				w.takeFactSteps(d, w.appendFactSteps(nil, d, len(d.facts), goal, call))
			}
		}})
	}
	return steps
}

// appendFactSteps adds a step for each useful answer that a generalisation of the
// fact at a place, or any new fact, can give to a call.
func (w *walk) appendFactSteps(steps []factStep, d draft, place int, goal, call id) []factStep {
	a := answerWriter{walk: w, goal: goal, call: call, place: place, steps: steps, spare: w.spareSymbols(d)}
	var nodes []int32
	if place < len(d.facts) {
		a.fact = d.facts[place].fact
		if w.Root(a.fact.head) != w.Root(call) {
			return steps
		}
		nodes, a.spare = a.fact.pattern.Args(0), a.spare+a.fact.fewestSymbols
	}
	if w.Ground(call) {
		a.offer(call)
		return a.steps
	}
	q := w.predicate(call)
	a.outline = outline{terms: w.terms, blank: call, outputs: q.outputs}
	a.spare -= 1 + len(q.inputs)
	a.findParts()
	a.fill(w.outputHoles(call, nodes))
	return a.steps
}

// answerWriter writes the outputs of a fact from parts of a call's inputs and from
// symbols. A generalisation of an old fact can copy only the parts that lie where
// the fact has the subterm to be written, and otherwise keeps the fact's symbol.
type answerWriter struct {
	*walk
	outline
	goal, call id
	place      int
	fact       *fact // or nil
	parts      []part
	spare      int // tokens
	steps      []factStep
}

type part struct {
	value id
	sort  lattice.Sort
	node  int32
}

func (a *answerWriter) findParts() {
	blank := a.atom()
	pattern := a.widePattern(a.fact, blank)
	a.signature.Match(pattern, blank)
	for i, n := range pattern.Nodes[1:] {
		if value := a.signature.Bound(int32(i + 1)); value != unknown {
			a.parts = append(a.parts, part{value, n.Sort, n.Origin})
		}
	}
}

func (a *answerWriter) offer(answer id) {
	// For an old fact the widening is usually known already, and the cheaper test.
	if a.fact != nil && (!a.sound(a.widen(a.fact, answer)) || a.widen(a.fact, answer) == a.fact) {
		return
	}
	if a.useful(a.goal, a.call, answer) && !slices.Contains(a.exact.solve(a.call), answer) {
		a.steps = append(a.steps, factStep{a.place, answer})
	}
}

func (a *answerWriter) fill(h *hole) {
	if h.wanted != unknown {
		a.write(token{term: h.wanted}, h.next)
		return
	}
	var copied []id
	for _, p := range a.parts {
		if p.sort == h.sort && p.node == h.node && !slices.Contains(copied, p.value) {
			copied = append(copied, p.value)
			a.write(token{term: p.value}, h.next)
		}
	}
	for _, symbol := range a.signature.Symbols(h.sort) {
		var nodes []int32
		if a.fact != nil {
			if a.fact.pattern.Nodes[h.node].Root != symbol.Root {
				continue
			}
			nodes = a.fact.pattern.Args(h.node)
		}
		if len(symbol.Args) > 0 || !slices.Contains(copied, a.build(symbol.Root)) {
			a.write(token{symbol: symbol}, a.argumentHoles(h, symbol, nodes))
		}
	}
}

func (a *answerWriter) write(t token, rest *hole) {
	if len(a.tokens) >= a.spare {
		return
	}
	a.push(t)
	if answer := a.atom(); rest == nil {
		a.offer(answer)
	} else if a.useful(a.goal, a.call, answer) {
		a.fill(rest)
	}
	a.pop()
}
