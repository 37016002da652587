package moded

import (
	"iter"
	"slices"

	"github.com/thicket/thicket/thickness/internal/lattice"
)

// refine branches on the next thing to decide about a rule of a draft that proves
// the positive examples: what becomes of each variable in turn, and then whether
// the rule is finished or gains a guard.
func (w *walk) refine(d draft, i int) {
	r := d.rules[i]
	if w.wild(r.key) && w.tame(d) {
		return
	}
	if r.settled < r.variables {
		kept := r
		kept.settled++
		w.refine(d.withRule(i, kept), i)
		for atoms, roles := range w.instances(r) {
			if r.roles = roles; w.admits(d) {
				w.specialise(d, i, r, atoms)
			}
		}
		return
	}
	builds := w.builds(r.rule)
	if builds > w.framework.maxBuild {
		return
	}
	w.finish(d, i)
	if w.mayGrow(d, r) {
		w.guard(d, i, w.framework.maxBuild-builds)
	}
}

// mayGrow reports whether a rule of a draft can take a guard.
func (w *walk) mayGrow(d draft, r draftRule) bool {
	fewest, _ := w.literalRange(d)
	return len(r.body) == 0 || len(r.body) < w.framework.maxBody && fewest < w.literals
}

// role is the part that a variable plays in a core. What a rule passes on, it passes
// on in its own core too, so an instance that changes that belongs to another core.
type role uint8

const (
	// idle variables are passed to no atom and no output, and may become anything.
	idle role = iota
	// passed ones are, and stay distinct variables.
	passed
	// passedFromHead ones occur in the head, and may also stand for compound terms.
	passedFromHead
)

func (e *engine) roles(core *rule) []role {
	if core.roles != nil {
		return core.roles
	}
	core.roles = make([]role, core.variables)
	mark := func(atom id, positions []int) {
		for _, i := range positions {
			e.eachVariable(e.Arg(atom, i), func(number int) {
				if core.roles[number] = passed; e.contains(core.head, e.variable(number)) {
					core.roles[number] = passedFromHead
				}
			})
		}
	}
	mark(core.head, e.predicate(core.head).outputs)
	for _, atom := range core.body {
		mark(atom, e.predicate(atom).inputs)
	}
	return core.roles
}

// instances yields what else may stand in the place of the first variable of a rule
// that is not settled: a settled one, or a symbol over new ones. It gives the atoms
// that result, and the roles of their variables.
func (e *engine) instances(r draftRule) iter.Seq2[[]id, []role] {
	return func(yield func([]id, []role) bool) {
		v, sort, role := r.settled, r.sorts[r.settled], r.roles[r.settled]
		for other := range v {
			if r.sorts[other] != sort || role != idle && r.roles[other] != idle {
				continue
			}
			roles := slices.Delete(replaced(r.roles, other, max(role, r.roles[other])), v, v+1)
			if !yield(e.replace(r.rule, v, e.variable(other)), roles) {
				return
			}
		}
		for _, symbol := range e.signature.Symbols(sort) {
			if role == passed || role == passedFromHead && len(symbol.Args) == 0 {
				continue
			}
			args := make([]id, len(symbol.Args))
			for k := range args {
				args[k] = e.variable(r.variables + k)
			}
			roles := slices.Concat(r.roles[:v], idleRoles(len(args)), r.roles[v+1:])
			if !yield(e.replace(r.rule, v, e.build(symbol.Root, args...)), roles) {
				return
			}
		}
	}
}

func idleRoles(n int) []role { return make([]role, n) }

// replace returns the atoms of a rule with a term in place of a variable.
func (e *engine) replace(r *rule, number int, term id) []id {
	e.variable(r.variables - 1)
	bindings := replaced(e.numbered[:r.variables], number, term)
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
		if slices.Contains(atoms[:k], atom) && !w.wild(atom) {
			return
		}
	}
	r.core.effort++
	c := w.newClause(atoms[0], atoms[1:], r.variables+max(w.framework.widest, w.framework.longestAtom))
	first := slices.IndexFunc(r.uses, func(call id) bool { return w.within(atoms, call) && w.mayAnswer(&c, call) })
	if first >= 0 {
		r.rule, r.uses = w.newRule(atoms), r.uses[first:]
		if d = d.withRule(i, r); r.slow && !w.mayGrow(d, r) && w.witnessesOf(r.rule).Sign() == 0 {
			w.refine(d, i) // outside the class, a rule can be much slower than any instance inside
		} else {
			w.advance(d)
		}
	}
}

func (e *engine) tooDeep(atoms []id) bool {
	return slices.ContainsFunc(atoms, func(atom id) bool { return e.depth(atom) > e.framework.maxDepth+1 })
}

// within reports whether no atom has outputs too large for a proof of a call.
func (e *engine) within(atoms []id, call id) bool {
	size := e.newGoal(call).size()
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
		size = max(size, w.newGoal(call).size())
	}
	pool := w.guardPool(r, builds, size)
	others := d
	others.rules = slices.Concat(d.rules[:i], d.rules[i+1:])
	for _, q := range w.callable {
		if q.open && !w.mayRecurse(others) {
			continue
		}
		// Guards that do not depend on each other come in the order of their predicates.
		var needs uint64
		if len(r.body) > r.firstGuard && q.root < w.Root(r.body[len(r.body)-1]) {
			needs = 1
		}
		pool.inputs(q, needs, func(args []id, _ operand) {
			o := outline{terms: w.terms, blank: w.withInputs(q, args), outputs: q.outputs}
			if !w.admits(d) || w.least && w.padding(o.blank) {
				return
			}
			for k := range q.outputs {
				o.push(token{term: w.variable(r.variables + k)})
			}
			next := r
			next.roles = slices.Concat(r.roles, idleRoles(len(q.outputs)))
			w.specialise(d, i, next, append(r.atoms(), o.atom()))
		})
	}
}

// guardPool sets needs in the operands that share a variable with the latest atom.
func (w *walk) guardPool(r draftRule, builds, size int) pool {
	p := w.newPool(builds, size)
	p.free = w.appendCompounds(nil, r.head, lattice.Atoms)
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
