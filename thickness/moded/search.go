package moded

import (
	"math"

	"github.com/thicket/thicket/thickness"
)

// search is a [thickness.Search].
type search struct {
	framework *framework
	sample    *thickness.Sample
	options   thickness.Options
	focus     focus
	engine    *engine // or nil

	// No consistent program has fewer clauses, or as many and fewer literals.
	clauses, literals int
	counted           *listing // or nil
}

// maxKeptTerms is the size of store past which an engine is not kept for the next
// call. Most of it is then values that some refuted draft once computed.
const maxKeptTerms = 1 << 19

// use lends out the engine, brought up to date with the sample.
func (s *search) use(budget *thickness.Budget, work func(e *engine) error) error {
	if s.engine == nil {
		s.engine = newEngine(s.framework, s.sample, &s.focus)
	}
	e := s.engine
	e.budget = budget
	e.readSample()
	err := work(e)
	if e.failure() != nil || e.Len() > maxKeptTerms+len(e.copies) {
		s.engine = nil
	}
	return err
}

// Least goes through the numbers of clauses and of literals in order, from where
// the last call ended.
func (s *search) Least(budget *thickness.Budget) (thickness.Result, error) {
	for ; s.clauses <= s.framework.maxClauses; s.clauses, s.literals = s.clauses+1, s.clauses+1 {
		for ; s.literals <= s.clauses*(1+s.framework.maxBody); s.literals++ {
			s.options.Report(thickness.Progress{Rules: s.clauses, Literals: s.literals})
			w := walk{clauses: s.clauses, literals: s.literals, least: true, lastStep: math.MaxInt64}
			if err := s.use(budget, w.run); err != nil {
				return thickness.Result{Program: w.best, Advice: s.framework.bias.Narrowing()}, err
			}
			if w.best != nil {
				return thickness.Result{Program: w.best}, nil
			}
		}
	}
	return thickness.Result{Conflict: s.focus.places(), Advice: s.framework.advice()}, nil
}
