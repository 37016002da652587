package revise

import (
	"context"

	"github.com/thicket/thicket/revise/formula"
)

// SucceedsWithin runs one round of a reference DNF reviser, without doubling.
func SucceedsWithin(ctx context.Context, p Problem, t Teacher, budget int) bool {
	_, err := newDialogue(ctx, p, t).run(func(d *dialogue, initial formula.Formula) (formula.Formula, bool) {
		if p.Class == MonotoneDNF {
			h, outcome := monotoneReviser{d, termVariables(initial)}.upTo(budget)
			return h, outcome == accepted
		}
		x, _, equal := d.equivalent(formula.Constant(false))
		if equal {
			return formula.Constant(false), true
		}
		terms, _ := initial.DNF()
		h, outcome := (&unateReviser{d, d.signs}).round(terms, &x, budget)
		return h, outcome == accepted
	})
	return err == nil
}

// Assign is the Hungarian method.
var Assign = assign
