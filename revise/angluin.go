package revise

import "github.com/thicket/thicket/revise/formula"

// learnFromScratch is Angluin's learner for monotone DNF. It cuts each
// counterexample down to a term of the target, a variable at a time.
func learnFromScratch(d *dialogue, initial formula.Formula) (formula.Formula, bool) {
	var terms []formula.Set
	for m := countTerms(initial); ; {
		h := disjunction(terms, orientation{})
		x, positive, equal := d.equivalent(h)
		if equal || !positive {
			return h, equal
		}
		for v := range x.All() {
			if without := x.Minus(formula.SetOf(v)); d.member(without) {
				x = without
			}
		}
		if terms = append(terms, x); len(terms) > m {
			return h, false
		}
	}
}
