package revision

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/thicket/thicket/revise"
	"github.com/thicket/thicket/revise/formula"
)

// Reviser is [revise.Revise], or a broken one for testing the checks.
type Reviser func(context.Context, revise.Problem, revise.Teacher) (revise.Result, error)

// tabulated is the most variables for which Check compares truth tables.
const tabulated = 10

// Check runs a reviser on the instance, with a teacher of its target. It returns an
// error unless every hypothesis is proper, every answer is true, the result is the
// target and the queries, which it counts itself, are within the bound.
func (in Instance) Check(ctx context.Context, reviser Reviser, teacher revise.Teacher) (revise.Result, error) {
	result, err := in.check(ctx, reviser, &watcher{Teacher: teacher, Instance: in})
	if err != nil && ctx.Err() == nil {
		write := func(f formula.Formula) string { return formula.Abridge(in.Universe.Write(f)) }
		err = fmt.Errorf("%v, %v algorithm, %d variables, from %s to %s: %w",
			in.Class, in.Algorithm, in.Universe.Len(), write(in.Initial), write(in.Target), err)
	}
	return result, err
}

func (in Instance) check(ctx context.Context, reviser Reviser, w *watcher) (revise.Result, error) {
	shortest, err := in.RevisionTo(in.Target)
	if err != nil {
		return revise.Result{}, err
	}
	result, err := reviser(ctx, in.Problem, w)
	switch e := shortest.Distance(); {
	case err != nil:
	case !in.isTarget(result.Formula):
		err = fmt.Errorf("the result is %s", formula.Abridge(in.Universe.Write(result.Formula)))
	case w.queries.Total() > in.Bound(e):
		err = fmt.Errorf("it asked %d queries, and the bound is %s", w.queries.Total(), in.ExplainBound(e))
	case w.queries != result.Queries:
		err = fmt.Errorf("it reports %+v queries, and asked %+v", result.Queries, w.queries)
	case result.Distance() != e:
		err = fmt.Errorf("it reports %d edits, and the distance is %d", result.Distance(), e)
	}
	return result, err
}

// isTarget compares truth tables if it can, and else normal forms.
func (in Instance) isTarget(f formula.Formula) bool {
	if in.Universe.Len() <= tabulated {
		return len(in.Counterexamples(f)) == 0
	}
	if in.Class == revise.ReadOnce {
		return f.Equal(in.Target) // fixing variables keeps the order of the rest
	}
	return slices.EqualFunc(primeTerms(f), primeTerms(in.Target), slices.Equal)
}

func primeTerms(f formula.Formula) formula.DNF {
	terms, _ := f.DNF()
	return slices.SortedFunc(slices.Values(terms.Reduced()), slices.Compare)
}

// Assignments returns all the assignments to n variables, for a small n.
func Assignments(n int) []formula.Set {
	all := make([]formula.Set, 1<<n)
	for bits := range all {
		all[bits] = formula.SetFromWords(n, func() uint64 { return uint64(bits) })
	}
	return all
}

// Counterexamples tries h on every assignment, so it is for few variables.
func (in Instance) Counterexamples(h formula.Formula) []formula.Set {
	return slices.DeleteFunc(Assignments(in.Universe.Len()), func(x formula.Set) bool { return h.Holds(x) == in.Target.Holds(x) })
}

// watcher is a teacher that checks both the reviser and the teacher inside it.
type watcher struct {
	revise.Teacher
	Instance
	queries revise.Queries
}

func (w *watcher) Membership(ctx context.Context, x formula.Set) (bool, error) {
	w.queries.Membership++
	return w.Teacher.Membership(ctx, x)
}

func (w *watcher) Equivalence(ctx context.Context, h formula.Formula) (bool, formula.Set, error) {
	w.queries.Equivalence++
	if !w.proper(h) {
		return false, formula.Set{}, fmt.Errorf("the hypothesis %s is not proper", formula.Abridge(w.Universe.Write(h)))
	}
	equal, x, err := w.Teacher.Equivalence(ctx, h)
	if err == nil && !equal && h.Holds(x) == w.Target.Holds(x) {
		err = errors.New("the teacher gave a false counterexample")
	}
	return equal, x, err
}

// proper reports whether h is φ with some variables fixed or, in the DNF classes,
// has at most as many terms as φ and is in the class together with it.
func (in Instance) proper(h formula.Formula) bool {
	switch {
	case h.IsConstant():
		return true
	case in.Class == revise.ReadOnce:
		return h.Equal(in.Initial.Only(h.Variables()))
	}
	terms, ok := h.DNF()
	initial, _ := in.Initial.DNF()
	return ok && len(terms) <= len(initial) && in.Class.Check(append(terms, initial...).Formula(), in.Universe) == nil
}
