package teacher

import (
	"fmt"
	"slices"

	"github.com/thicket/thicket/revise"
	"github.com/thicket/thicket/revise/formula"
)

// difference is a term of one formula that does not imply the other.
type difference struct {
	term  formula.Term
	other formula.DNF
}

// compareDNF rests on this: two unate DNFs are equivalent exactly when each term of
// either contains a term of the other.
func (t *Target) compareDNF(h formula.Formula) (bool, formula.Set, error) {
	if err := revise.UnateDNF.Check(h, t.problem.Universe); err != nil {
		return false, formula.Set{}, fmt.Errorf("the hypothesis is not in the class: %w", err)
	}
	ours, _ := t.formula.DNF()
	theirs, _ := h.DNF()
	found := append(differences(ours, theirs), differences(theirs, ours)...)
	if len(found) == 0 {
		return true, formula.Set{}, nil
	}
	d := found[t.choose(len(found))]
	x := t.preferred(h)
	x = x.Flip(d.term.Violated(x))
	for _, other := range d.other {
		if other.Holds(x) { // falsifying a literal of a unate formula satisfies no other term
			spare := slices.DeleteFunc(slices.Clone(other), d.term.Has)
			x = x.Flip(formula.SetOf(spare[t.choose(len(spare))].Variable()))
		}
	}
	return false, x, nil
}

func differences(one, other formula.DNF) (found []difference) {
	index := other.Index()
	for _, term := range one {
		if index.Within(term) < 0 {
			found = append(found, difference{term, other})
		}
	}
	return found
}
