package datalog

import (
	"fmt"

	"github.com/thicket/thicket/thickness"
)

// Wrong labels often leave a consistent program, made of clauses that fit by chance,
// and proving the least such program takes hours. It shows in two ways. The program
// sprawls: it has many clauses, and is longer than the list of positives. And the pool
// is crowded, with several rivals for each clause, whereas the clauses of a long but
// true program leave no room for others. A search that sees both gives up, unless the
// user has asked for the proof by bounding the clauses. A revision goes on too: the
// first few of any examples may look like that.
const (
	sprawlClauses = 8
	rivals        = 3
)

// watchSprawl takes note of the cheapest program known.
func (s *Search) watchSprawl(program []clause) {
	s.sprawl, s.x.alarm = nil, never
	long := literalsOf(program) > len(s.positivePlaces) || len(program) > s.db.limits.Clauses
	if long && len(program) >= sprawlClauses && !s.bias.MaxClauses.IsSet() && !s.revising {
		s.sprawl = program
	}
	s.watchPool()
}

// watchPool sets the alarm for giving up, if the pool has become crowded.
func (s *Search) watchPool() {
	if s.sprawl != nil && len(s.x.pool.clauses) >= rivals*min(len(s.sprawl), s.db.limits.Clauses) {
		s.x.alarm = s.began + s.tuning.sprawlSteps
	}
}

func literalsOf(program []clause) (literals int) {
	for _, c := range program {
		literals += c.size()
	}
	return literals
}

// giveUp returns the best program, with the reason for leaving the proof.
func (s *Search) giveUp() (thickness.Result, error) {
	reason := fmt.Sprintf("the smallest program found takes %d clauses and %d literals to cover %d positive examples",
		len(s.sprawl), literalsOf(s.sprawl), len(s.positivePlaces))
	return thickness.Result{Program: s.written, Notes: s.x.tally.Notes()}, &thickness.GaveUpError{Reason: reason}
}
