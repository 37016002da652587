package moded

import (
	"slices"

	"github.com/thicket/thicket/thickness/internal/lattice"
)

// refine branches on the next thing to decide about a rule of a draft that proves
// the positive examples: what becomes of each variable in turn, and then whether
// the rule is finished or gains a guard.
func (w *walk) refine(d draft, i int) {
	r := d.rules[i]
	if r.settled < r.variables {
		kept := r
		kept.settled++
		w.refine(d.withRule(i, kept), i)
		for _, term := range w.replacements(r) {
			if w.admits(d) {
				w.specialise(d, i, r, w.replace(r.rule, r.settled, term))
			}
		}
		return
	}
	builds := w.builds(r.rule)
	if builds > w.framework.maxBuild {
		return
	}
	w.finish(d, i)
	fewest, _ := d.literals(w.clauses, w.framework.maxBody)
	if len(r.body) == 0 || len(r.body) < w.framework.maxBody && fewest < w.mostLiterals {
		w.guard(d, i, w.framework.maxBuild-builds)
	}
}

// replacements returns what may take the place of the first unsettled variable.
func (w *walk) replacements(r draftRule) []id {
	var terms []id
	sort := r.sorts[r.settled]
	for number, other := range r.sorts[:r.settled] {
		if other == sort {
			terms = append(terms, w.variable(number))
		}
	}
	for _, symbol := range w.signature.Symbols(sort) {
		args := make([]id, len(symbol.Args))
		for k := range args {
			args[k] = w.variable(r.variables + k)
		}
		terms = append(terms, w.build(symbol.Root, args...))
	}
	return terms
}

// replace returns the atoms of a rule with a term in place of a variable.
func (e *engine) replace(r *rule, number int, term id) []id {
	e.variable(r.variables - 1)
	bindings := replaced(e.terms.variables[:r.variables], number, term)
	atoms := r.atoms()
	for i, atom := range atoms {
		atoms[i] = e.substitute(atom, bindings)
	}
	return atoms
}

// specialise goes on with the given atoms in place of a rule's, if they can still
// be of use.
func (w *walk) specialise(d draft, i int, r draftRule, atoms []id) {
	if w.budget.Spend(4*len(atoms)) != nil || w.tooDeep(atoms) {
		return
	}
	for k, atom := range atoms {
		if slices.Contains(atoms[:k], atom) {
			return
		}
	}
	c := w.newClause(atoms[0], atoms[1:], r.variables+max(w.framework.widest, w.framework.longestAtom))
	first := slices.IndexFunc(r.uses, func(call id) bool { return w.within(atoms, call) && w.mayAnswer(&c, call) })
	if first >= 0 {
		r.rule, r.uses = w.newRule(atoms), r.uses[first:]
		w.advance(d.withRule(i, r))
	}
}

func (e *engine) tooDeep(atoms []id) bool {
	return slices.ContainsFunc(atoms, func(atom id) bool { return e.depth(atom) > e.framework.maxDepth+1 })
}

// within reports whether no atom has outputs too large for a proof of a call.
func (e *engine) within(atoms []id, call id) bool {
	size := e.newGoal(call).size
	return !slices.ContainsFunc(atoms, func(atom id) bool { return e.psizeAt(atom, e.predicate(atom).outputs) > size })
}

// builds counts the function symbols of a body that are in no subterm of the head.
func (e *engine) builds(r *rule) int {
	var count func(args []id) int
	count = func(args []id) int {
		sum := 0
		for _, arg := range args {
			if e.depth(arg) > 0 && !slices.ContainsFunc(e.Args(r.head), func(x id) bool { return e.contains(x, arg) }) {
				sum += 1 + count(e.Args(arg))
			}
		}
		return sum
	}
	sum := 0
	for _, atom := range r.body {
		sum += count(e.Args(atom))
	}
	return sum
}

func (w *walk) finish(d draft, i int) {
	r := d.rules[i]
	r.finished = true
	if d = d.withRule(i, r); len(r.body) == 0 || !w.admits(d) {
		return
	}
	if d, ok := d.narrowed(w.witnessesOf(r.rule)); ok {
		w.advanceUnlessRefuted(d)
	}
}

// guard branches on each atom that may come next in a body. Its outputs are new
// variables, which refine decides next.
func (w *walk) guard(d draft, i, builds int) {
	r := d.rules[i]
	size := 0
	for _, call := range r.uses {
		size = max(size, w.newGoal(call).size)
	}
	pool := w.guardPool(r)
	for _, q := range w.callable {
		// Guards that do not depend on each other come in the order of their predicates.
		early := len(r.body) > r.firstGuard && q.root < w.Root(r.body[len(r.body)-1])
		pool.inputs(q, builds, size, func(args []id, sum operand) {
			if early && sum.needs == 0 || !w.admits(d) {
				return
			}
			o := outline{terms: w.terms, blank: w.withInputs(q, args), outputs: q.outputs}
			for k := range q.outputs {
				o.push(token{term: w.variable(r.variables + k)})
			}
			w.specialise(d, i, r, append(r.atoms(), o.atom()))
		})
	}
}

// guardPool sets needs in the operands that share a variable with the latest atom.
func (w *walk) guardPool(r draftRule) pool {
	p := pool{engine: w.engine, free: w.appendCompounds(nil, r.head, lattice.Atoms)}
	for number, sort := range r.sorts {
		p.free = append(p.free, operand{term: w.variable(number), sort: sort})
	}
	if len(r.body) == 0 {
		return p
	}
	latest := r.body[len(r.body)-1]
	for k, o := range p.free {
		w.eachVariable(o.term, func(number int) {
			if w.contains(latest, w.variable(number)) {
				p.free[k].needs = 1
			}
		})
	}
	return p
}
