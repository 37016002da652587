package datalog

import (
	"fmt"

	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
)

// sprawlClauses is the number of clauses from which a program may be said to sprawl.
const sprawlClauses = 16

// watchSprawl sets the alarm for a search whose cheapest program is the given one.
// Wrong labels often leave a consistent program that is longer than the list of
// positives, and proving the least such program takes hours. That is left to a user
// who asks for it by bounding the clauses.
func (s *Search) watchSprawl(program []clause) {
	s.sprawl, s.x.alarm = nil, never
	long := literalsOf(program) > len(s.positivePlaces) || len(program) > s.db.limits.Clauses
	if long && len(program) >= sprawlClauses && !s.bias.MaxClauses.IsSet() {
		s.sprawl, s.x.alarm = program, s.began+s.tuning.sprawlSteps
	}
}

func literalsOf(program []clause) (literals int) {
	for _, c := range program {
		literals += c.size()
	}
	return literals
}

// abandon returns the best program, with the reason for giving up the proof.
func (s *Search) abandon() thickness.Result {
	doubt := fmt.Sprintf("the search gave up, because the smallest program found takes %d clauses and %d literals "+
		"to cover %d positive examples, a sign of wrong labels or of a missing predicate",
		len(s.sprawl), literalsOf(s.sprawl), len(s.positivePlaces))
	if clauses := s.tooFewClauses(); clauses > 0 {
		doubt += fmt.Sprintf("; no program fits with max_clauses %d, which shows examples in conflict", clauses)
	}
	doubt += "; with max_clauses set, the search never gives up"
	return thickness.Result{Program: s.program(), Doubt: doubt, Notes: s.x.tally.Notes()}
}

// tooFewClauses returns the most clauses that a short search proves not to suffice.
func (s *Search) tooFewClauses() int {
	budget := thickness.NewBudget(s.x.ctx, s.tuning.sprawlSteps/3)
	for clauses := 1; ; clauses++ {
		narrow := *s.bias
		narrow.MaxClauses = definite.AtMost(clauses)
		result, err := New(&narrow, s.background, s.sample, thickness.Options{Workers: s.options.Workers}).solve(budget, never/2, untilProven)
		if err != nil || result.Program != nil || result.Doubt != "" {
			return clauses - 1
		}
	}
}
