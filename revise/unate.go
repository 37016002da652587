package revise

import (
	"slices"

	"github.com/thicket/thicket/revise/formula"
)

// unateReviser revises a unate DNF of two terms. It has the outline of the paper's
// Algorithm 4: doubling, trying both initial terms, growing from one term to two.
// But it makes every test next to a witness, in place of the paper's intersections.
type unateReviser struct {
	*dialogue
	signs orientation // also of the literals added so far
}

// witnessed is a term of the hypothesis, with a positive assignment that satisfies
// it. The witness only ever loses literals of the target, so a literal is added
// only if all the target's terms that it satisfies have it, and deleted only if none has.
type witnessed struct {
	term    formula.Term
	witness formula.Set
	added   formula.Set
}

func newWitnessed(initial formula.Term, x formula.Set) witnessed {
	return witnessed{term: satisfied(initial, x), witness: x}
}

// satisfied returns the literals of t that x satisfies.
func satisfied(t formula.Term, x formula.Set) formula.Term {
	return slices.DeleteFunc(slices.Clone(t), func(l formula.Literal) bool { return !l.Holds(x) })
}

// reviseUnate doubles the budget until it is enough (Theorem 9).
func reviseUnate(d *dialogue, initial formula.Formula) (formula.Formula, bool) {
	if _, _, equal := d.equivalent(initial); equal {
		return initial, true
	}
	x, _, equal := d.equivalent(formula.Constant(false))
	terms, _ := initial.DNF()
	if equal || len(terms) == 0 {
		return formula.Constant(false), equal
	}
	r := &unateReviser{d, d.signs}
	for budget := 1; ; budget *= 2 {
		h, outcome := r.round(terms, &x, budget)
		if outcome != overBudget || budget >= d.problem.farthest() {
			return h, outcome == accepted
		}
	}
}

// round tries the initial terms in both orders. A try that starts from the wrong
// one leaves in *x a witness for the other.
func (r *unateReviser) round(initial formula.DNF, x *formula.Set, budget int) (formula.Formula, attempt) {
	h, outcome := r.try(initial, x, budget)
	if outcome == overBudget && len(initial) == 2 {
		return r.try(formula.DNF{initial[1], initial[0]}, x, budget)
	}
	return h, outcome
}

// try revises the initial terms in their order, the first from the positive *x,
// which it keeps up to date as the first witness.
func (r *unateReviser) try(initial formula.DNF, x *formula.Set, budget int) (h formula.Formula, _ attempt) {
	for entries := []witnessed{newWitnessed(initial[0], *x)}; budget >= 0; *x = entries[0].witness {
		var terms formula.DNF
		for _, e := range entries {
			terms = append(terms, e.term)
		}
		h = terms.Formula()
		y, positive, equal := r.equivalent(h)
		if equal {
			return h, accepted
		}
		var edits int
		var ok bool
		if positive {
			edits, ok = r.shorten(entries, y)
		} else {
			wrong := slices.IndexFunc(terms, func(t formula.Term) bool { return t.Holds(y) })
			edits, ok = 1, r.lengthen(&entries[wrong], y)
		}
		switch {
		case !ok:
			return h, outsideClass
		case edits > 0:
			budget -= edits
		case len(entries) < len(initial):
			entries = append(entries, newWitnessed(initial[1], y))
		default:
			return h, outsideClass // no two of the witnesses and y share a term
		}
	}
	return h, overBudget
}

// lengthen adds to e a literal that the negative y violates. It is not ok if the
// answers call for more terms, or for a variable with both signs.
func (r *unateReviser) lengthen(e *witnessed, y formula.Set) (ok bool) {
	for range 2 { // with two terms, a pivot comes only once
		v, _ := search(y, e.witness, r.member, true)
		l := v.Is(e.witness.Has(v))
		if r.signs.known.Has(v) && r.signs.negated.Has(v) != l.Negated() {
			return false
		}
		r.signs.add(l)
		flipped := e.witness.Flip(formula.SetOf(v))
		if !r.member(flipped) {
			place, _ := slices.BinarySearch(e.term, l)
			e.term, e.added = slices.Insert(e.term, place, l), e.added.With(v)
			return true
		}
		e.witness = flipped
	}
	return false
}

// shorten deletes what the positive y violates from the first entry whose witness
// does without it. It is not ok if that takes back an addition.
func (r *unateReviser) shorten(entries []witnessed, y formula.Set) (deletions int, ok bool) {
	for i := range entries {
		e := &entries[i]
		violated := e.term.Violated(y)
		if flipped := e.witness.Flip(violated); r.member(flipped) {
			e.term, e.witness = satisfied(e.term, y), flipped
			return violated.Len(), violated.Intersect(e.added).Empty()
		}
	}
	return 0, true
}
