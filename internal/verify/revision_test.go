package verify

import (
	"context"
	"math"
	"testing"

	"github.com/thicket/thicket/internal/revision"
	"github.com/thicket/thicket/revise"
	"github.com/thicket/thicket/revise/formula"
)

// credulous takes the third hypothesis for right without asking.
type credulous struct {
	revise.Teacher
	asked *int
}

func (t credulous) Equivalence(ctx context.Context, h formula.Formula) (bool, formula.Set, error) {
	if *t.asked++; *t.asked > 2 {
		return true, formula.Set{}, nil
	}
	return t.Teacher.Equivalence(ctx, h)
}

func stopsEarly(ctx context.Context, p revise.Problem, t revise.Teacher) (revise.Result, error) {
	return revise.Revise(ctx, p, credulous{t, new(int)})
}

func asksImproperly(ctx context.Context, p revise.Problem, t revise.Teacher) (revise.Result, error) {
	var literals []formula.Formula
	for v := range p.Universe.All().All() {
		literals = append(literals, v.Is(true).Formula())
	}
	if _, _, err := t.Equivalence(ctx, formula.Join(formula.Or, literals...)); err != nil {
		return revise.Result{}, err
	}
	return revise.Revise(ctx, p, t)
}

// wastes adds queries to a right run, and owns up to them.
func wastes(extra func(p revise.Problem, result revise.Result) int) revision.Reviser {
	return func(ctx context.Context, p revise.Problem, t revise.Teacher) (revise.Result, error) {
		result, err := revise.Revise(ctx, p, t)
		for n := extra(p, result); n > 0 && err == nil; n-- {
			_, err = t.Membership(ctx, formula.Set{})
			result.Queries.Membership++
		}
		return result, err
	}
}

func TestBrokenRevisersFail(t *testing.T) {
	for name, broken := range map[string]revision.Reviser{
		"stops early":     stopsEarly,
		"asks improperly": asksImproperly,
		"exceeds the bound": wastes(func(p revise.Problem, result revise.Result) int {
			return p.Bound(result.Distance()) + 1 - result.Queries.Total()
		}),
	} {
		for _, claim := range revisionClaims(broken) {
			t.Run(name+"/"+claim.Name, func(t *testing.T) { mustFail(t, []Claim{claim}, claim.Name) })
		}
	}
}

// This reviser keeps within the bound, so only the comparison of sizes can catch it.
func TestGrowthFasterThanLogarithmicFails(t *testing.T) {
	broken := wastes(func(p revise.Problem, result revise.Result) int {
		if p.Universe.Len() <= 64 {
			return 0
		}
		return min(p.Bound(result.Distance())-result.Queries.Total(), 10*int(math.Sqrt(float64(p.Universe.Len()))))
	})
	mustFail(t, revisionClaims(broken), "revision-theorem-6")
	mustFail(t, revisionClaims(broken), "revision-theorem-9")
}
