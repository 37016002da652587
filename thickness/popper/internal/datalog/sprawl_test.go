package datalog

import (
	"errors"
	"fmt"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/popper/space"
)

// listing returns a task with a unary predicate for each set of positives.
func listing(positives int, sets [][]int) *task {
	t := &task{bias: space.Bias{Heads: []space.Mode{space.NewMode("f", space.Place{})}}}
	for i, set := range sets {
		name := fmt.Sprint("p", i)
		t.bias.Body = append(t.bias.Body, space.NewMode(name, space.Place{}))
		for _, member := range set {
			t.bias.Background = append(t.bias.Background, herbrand.Clause{Head: groundAtom(name, []int{member})})
		}
	}
	for i := range positives {
		t.examples = append(t.examples, thickness.Example{Object: groundAtom("f", []int{i}), Label: true})
	}
	return t
}

func TestOnlyACrowdedSprawlEndsTheSearch(t *testing.T) {
	const positives = 2*sprawlClauses - 1
	var singles, pairs [][]int
	for i := range positives {
		singles = append(singles, []int{i})
		for j := range i {
			pairs = append(pairs, []int{j, i})
		}
	}
	for name, c := range map[string]struct {
		sets    [][]int
		limit   definite.Limit
		givesUp bool
	}{
		"each clause has rivals":  {sets: pairs, givesUp: true},
		"the clauses are bounded": {sets: pairs, limit: definite.AtMost(space.DefaultClauses)},
		"each clause is needed":   {sets: singles},
	} {
		task, impatient := listing(positives, c.sets), defaultTuning()
		task.bias.MaxClauses, impatient.sprawlSteps = c.limit, 0
		sample, _ := thickness.NewSample(task.examples...)
		s := newSearch(t, task, sample, thickness.Options{Order: thickness.BySize}, impatient)
		result, err := s.Least(thickness.NewBudget(t.Context(), thickness.Unlimited))
		if _, gaveUp := errors.AsType[*thickness.GaveUpError](err); gaveUp != c.givesUp || len(result.Program) < sprawlClauses {
			t.Errorf("%s: got %+v, %v", name, result, err)
		}
	}
}
