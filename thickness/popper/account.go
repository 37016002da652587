package popper

import (
	"context"
	"fmt"

	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/popper/space"
)

const (
	// accountSteps gives about half a second to ruling out programs of few clauses.
	accountSteps = 12_000_000
	// readableConflict is the most examples that a person will check one by one.
	readableConflict = 12
)

// account adds to the error of a search that gave up what short searches can still
// prove: a few examples that no program of few clauses fits.
func (s *search) account(ctx context.Context, e *thickness.GaveUpError) {
	e.Advice = fmt.Sprintf("add a background predicate, or set max_clauses, with which the search never gives up (--max-clauses %d)", space.DefaultClauses)
	budget, options := thickness.NewBudget(ctx, accountSteps), thickness.Options{Workers: s.options.Workers}
	// A conflict grows in proportion to the clauses that it rules out.
	for clauses := 1; len(e.Conflict)*clauses <= readableConflict*e.ConflictRules; clauses++ {
		narrow := s.withClauses(clauses)
		result, err := narrow.newFinder(narrow.bias, s.sample, options).Any(budget)
		if err != nil || result.Program != nil || result.Doubt != "" {
			return
		}
		conflict := thickness.ShrinkConflict(ctx, narrow, s.sample, result, options)
		if clauses > 1 && len(conflict) > readableConflict {
			return
		}
		e.Conflict, e.ConflictRules = conflict, clauses
	}
}

// withClauses returns the framework with another bound on the clauses of a program.
func (f *framework) withClauses(clauses int) *framework {
	narrow, bias := *f, *f.bias
	bias.MaxClauses = definite.AtMost(clauses)
	narrow.bias, narrow.class.MaxRules = &bias, clauses
	return &narrow
}
