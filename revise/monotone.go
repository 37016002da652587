package revise

import "github.com/thicket/thicket/revise/formula"

// monotoneReviser is the paper's Algorithm 1, ReviseUpToE. A term is the set of
// its variables, and so also the least assignment that satisfies it.
type monotoneReviser struct {
	*dialogue
	initial []formula.Set
}

// attempt is how a run with a budget of edits ended.
type attempt uint8

const (
	accepted attempt = iota
	overBudget
	outsideClass
)

// reviseMonotone doubles the budget until it is enough (Theorem 6).
func reviseMonotone(d *dialogue, initial formula.Formula) (formula.Formula, bool) {
	if _, _, equal := d.equivalent(initial); equal {
		return initial, true
	}
	r := monotoneReviser{d, termVariables(initial)}
	for budget := 1; ; budget *= 2 {
		h, outcome := r.upTo(budget)
		if outcome != overBudget || budget >= d.problem.farthest() {
			return h, outcome == accepted
		}
	}
}

// upTo builds a hypothesis each of whose terms covers a term of the target, and
// no two the same one.
func (r monotoneReviser) upTo(budget int) (formula.Formula, attempt) {
	var terms []formula.Set
	for {
		h := disjunction(terms, orientation{})
		x, positive, equal := r.equivalent(h)
		if equal {
			return h, accepted
		}
		if !positive {
			return h, outsideClass
		}
		shrunk := false
		for i, t := range terms {
			if meet := t.Intersect(x); r.member(meet) {
				budget -= t.Len() - meet.Len()
				terms[i], shrunk = meet, true
			}
		}
		switch {
		case budget < 0:
			return h, overBudget
		case shrunk:
			continue
		case len(terms) == len(r.initial):
			return h, outsideClass
		}
		term, additions, found := r.newTerm(x, budget)
		if !found {
			return h, overBudget
		}
		terms, budget = append(terms, term), budget-additions
	}
}

// newTerm cuts the positive x down to a term that is near each initial term from
// which at most budget additions lead to a term of the target under x.
func (r monotoneReviser) newTerm(x formula.Set, budget int) (term formula.Set, cheapest int, found bool) {
restart:
	for {
		cheapest, found = budget, false
		for _, t := range r.initial {
			y, additions := t.Intersect(x), 0
			covers := r.member(y)
			for ; !covers && additions < budget; covers = r.member(y) {
				v, _ := search(y, x, r.member, true)
				y, additions = y.With(v), additions+1
				if without := x.Minus(formula.SetOf(v)); r.member(without) {
					x = without // v is a pivot: some term under x does without it
					continue restart
				}
			}
			if covers {
				x, cheapest, found = y, min(cheapest, additions), true
			}
		}
		return x, cheapest, found
	}
}

// termVariables returns the variables of each term of a DNF.
func termVariables(f formula.Formula) []formula.Set {
	var terms []formula.Set
	for term := range f.Operands(formula.Or) {
		terms = append(terms, term.Variables())
	}
	return terms
}

// disjunction is the inverse of termVariables, given the signs.
func disjunction(terms []formula.Set, signs orientation) formula.Formula {
	d := make(formula.DNF, len(terms))
	for i, variables := range terms {
		for v := range variables.All() {
			d[i] = append(d[i], v.Is(!signs.negated.Has(v)))
		}
	}
	return d.Formula()
}
