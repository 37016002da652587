package moded

import (
	"slices"

	"github.com/thicket/thicket/herbrand/classes"
)

// A core need not be in the class. One that can take no guard then stands only for those
// of its instances that are, and most often there are none.

// tightening is what is known of the instances of a core.
type tightening struct {
	// effort counts the drafts that have had the core, and limit the instances that were last
	// looked through. An instance costs as much as a draft, so the two keep in step.
	effort, limit int
	// widest holds the most general instances in the class, if they are known.
	widest []draftRule
	known  bool
}

// leastEffort is that of a core whose instances are worth a look. Past mostInstances, there
// may be no end of them.
const leastEffort, mostInstances = 32, 1 << 12

// tighten adds to the effort spent on each core of a draft that can take no guard. If one
// is seen to be outside the class, it branches on its instances and reports true.
func (w *walk) tighten(d draft, effort int) bool {
	// In this class it matters which constant a body has.
	covering := w.framework.class == classes.LinearlyCovering
	for i, r := range d.rules {
		t := r.core
		if t != r.tightening || r.settled > 0 || r.finished || w.mayGrow(d, r) || covering && w.wild(r.key) {
			continue
		}
		if t.effort += effort; !t.known && t.limit < mostInstances && t.effort >= max(4*t.limit, leastEffort) {
			t.limit = min(t.effort, mostInstances)
			t.widest, t.known = w.widestInClass(r, t.limit)
		}
		if t.known && r.witnesses.Sign() == 0 {
			for _, instance := range t.widest {
				r.roles = instance.roles
				w.specialise(d, i, r, instance.atoms())
			}
			return true
		}
	}
	return false
}

// widestInClass returns the most general instances of a rule that are in the class, unless
// it would have to look through more than so many.
func (e *engine) widestInClass(core draftRule, limit int) (widest []draftRule, ok bool) {
	var visit func(r draftRule)
	visit = func(r draftRule) {
		covers := func(general draftRule) bool { return e.subsumes(general.rule, r.rule) }
		if limit -= 1 + r.symbols/64; e.budget.Spend(len(widest)) != nil || slices.ContainsFunc(widest, covers) {
			return
		}
		if e.witnessesOf(r.rule).Sign() != 0 {
			widest = append(widest, r)
			return
		}
		from := r.settled
		for r.settled = r.variables - 1; r.settled >= from && limit >= 0; r.settled-- {
			for atoms, roles := range e.instances(r) {
				if !e.tooDeep(atoms) {
					visit(draftRule{rule: e.newRule(atoms), roles: roles, settled: r.settled})
				}
			}
		}
	}
	visit(core)
	return widest, limit >= 0
}

// subsumes reports whether one rule is an instance of another, atom by atom.
func (e *engine) subsumes(general, special *rule) bool {
	bindings := slices.Repeat([]id{unknown}, general.variables)
	var match func(pattern, x id) bool
	match = func(pattern, x id) bool {
		if v := e.number(pattern); v >= 0 {
			if bindings[v] == unknown {
				bindings[v] = x
			}
			return bindings[v] == x
		}
		return e.Root(pattern) == e.Root(x) && slices.EqualFunc(e.Args(pattern), e.Args(x), match)
	}
	return match(general.key, special.key)
}
