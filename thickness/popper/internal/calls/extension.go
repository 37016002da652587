package calls

import (
	"context"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/eval"
)

// Listing a predicate is worth some steps for each clause that it rests on; one
// that needs more is better called on demand.
const (
	listingSteps     = 20_000
	listingPerClause = 200
)

// Extension returns all true atoms of a predicate, if they are few and a call's
// answers are always those of them that match it.
func Extension(ctx context.Context, program *eval.Program, predicate herbrand.Symbol) ([]*herbrand.Term, bool) {
	if facts, ok := program.Facts(predicate); ok {
		return facts, true
	}
	clauses, err := program.Reachable(predicate)
	if err != nil || !isDatalog(predicate, clauses) {
		return nil, false
	}
	machine := program.NewMachine()
	machine.Limits.Steps = int64(listingSteps + listingPerClause*len(clauses))
	var facts []*herbrand.Term
	err = machine.Solve(ctx, predicate.MostGeneral(), func(fact *herbrand.Term) bool {
		facts = append(facts, fact)
		return true
	})
	return facts, err == nil
}

// isDatalog reports whether the clauses define the predicate, and get the value of
// every variable from a call to one of themselves before anything else sees it. No
// goal can then tell which arguments the caller had bound.
func isDatalog(predicate herbrand.Symbol, clauses []herbrand.Clause) bool {
	defined := map[herbrand.Symbol]bool{}
	for _, c := range clauses {
		defined[c.Head.Symbol()] = true
	}
	return defined[predicate] && !slices.ContainsFunc(clauses, func(c herbrand.Clause) bool { return !isSafe(c, defined) })
}

func isSafe(c herbrand.Clause, defined map[herbrand.Symbol]bool) bool {
	bound := make(binding, c.CountVariables())
	for _, goal := range c.Body {
		switch {
		case defined[goal.Symbol()] || goal.Is("is", 2) && bound.has(goal.Arg(1)):
			bound.add(goal)
		case !bound.has(goal) || hasCut(goal):
			return false
		}
	}
	return bound.has(c.Head)
}

func hasCut(goal *herbrand.Term) bool {
	for t := range goal.Subterms() {
		if t.Is("!", 0) {
			return true
		}
	}
	return false
}
