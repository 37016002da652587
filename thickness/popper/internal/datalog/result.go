package datalog

import (
	"fmt"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
)

func (s *Search) report() {
	if s.options.Progress == nil {
		return
	}
	progress := thickness.Progress{
		RuleLiterals: s.tried + 1, Best: s.written,
		Steps: s.steps(), Hopeful: s.best != nil && s.sprawl == nil,
	}
	if s.options.Order == thickness.ByRules {
		progress.Rules = int(s.floor / clauseFirst)
	} else {
		progress.Literals = int(s.floor)
	}
	s.options.Report(progress)
}

func written(program []clause) thickness.Program {
	clauses := make([]herbrand.Clause, len(program))
	for i, c := range program {
		clauses[i] = c.written()
	}
	return definite.NewProgram(clauses...)
}

func (s *Search) result() thickness.Result {
	x := s.x
	result := thickness.Result{Program: s.written, Notes: x.tally.Notes()}
	if x.err != nil {
		return result
	}
	if len(result.Notes) > 0 {
		result.Notes = append(result.Notes, s.illTypedByBest()...)
	}
	if x.doubt != noDoubt && s.ceiling > max(s.floor, s.weight()+cost(x.doubt)) {
		result.Doubt = x.tally.Doubt()
	} else if s.best != nil {
		s.floor = s.ceiling
	}
	if s.best == nil {
		result.Conflict = s.conflictPlaces()
	}
	return result
}

// illTypedByBest warns if the best program relies on an ill-typed call failing.
func (s *Search) illTypedByBest() []string {
	j := join{caller: &caller{ctx: s.x.ctx}}
	for _, c := range s.best {
		j.plan(c)
		for _, examples := range []*tuples{&c.head.positives, &c.head.negatives} {
			for i := range examples.count {
				if j.covers(examples.at(i)); j.tally.IllTyped() != nil {
					return []string{fmt.Sprintf("on some examples the program makes a call that Prolog reports as an error: %v", j.tally.IllTyped())}
				}
			}
		}
	}
	return nil
}

// conflictPlaces returns the examples that the proof of no program has used.
func (s *Search) conflictPlaces() []int {
	positives := s.conflict
	if positives == nil {
		positives = s.working
	}
	var places []int
	for _, example := range positives {
		places = append(places, s.positivePlaces[example])
	}
	for _, h := range s.heads {
		for _, negative := range h.working {
			places = append(places, int(h.negativePlaces[negative]))
		}
	}
	slices.Sort(places)
	return slices.Compact(places)
}
