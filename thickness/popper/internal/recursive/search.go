// Package recursive finds the least program of Popper's or Aleph's space when
// clauses may call the target or invented predicates.
//
// The class holds the programs over the bias in which
//   - a clause calls its own predicate at most max_recursive_calls times, and an
//     invented predicate calls no earlier one;
//   - each positive example has a proof that uses at most max_clauses clauses, so
//     that Popper's unions of several programs are there;
//   - tabled evaluation of each example ends, and its terms grow no further than
//     the example's extent allows.
//
// The search tries sizes in turn, and finds all the programs of the first size
// that has one. It starts from the most general tuples of clauses and adds
// literals. A node that loses a positive is dropped, as more literals cannot bring
// it back; a node that proves a negative gains only literals that can stop that
// proof. Neither rule loses a least program. A verdict that is unknown prunes
// nothing, and is reported if it could change the answer.
package recursive

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/popper/space"
)

// Search finds the least program for a sample that may go on growing.
type Search struct {
	bias       *space.Bias
	background *eval.Program
	sample     *thickness.Sample
	options    thickness.Options

	examples []*example
	descent  *descent
	returned *candidate
	survey   *survey
	// surveyFrom is what the descent had spent when the survey's examples came.
	surveyFrom int64
	reported   thickness.Progress
}

// The survey starts once a search has taken about a tenth of a second, and then gets
// one step for every surveyShare.
const (
	surveyDelay = 2_000_000
	surveyShare = 6
)

// New returns a search over a bias that has passed [Check].
func New(bias *space.Bias, background *eval.Program, sample *thickness.Sample, options thickness.Options) *Search {
	return &Search{bias: bias, background: background, sample: sample, options: options}
}

// Least implements [thickness.Search].
func (s *Search) Least(budget *thickness.Budget) (thickness.Result, error) {
	return s.solve(budget, func() bool { return false })
}

// Any is like Least, but stops at the first consistent program.
func (s *Search) Any(budget *thickness.Budget) (thickness.Result, error) {
	return s.solve(budget, func() bool { return s.bestSoFar() != nil })
}

func (s *Search) solve(budget *thickness.Budget, enough func() bool) (thickness.Result, error) {
	err := s.update(budget)
	for err == nil && !s.descent.done() && !s.survey.stuck() && !enough() {
		if s.surveyIsDue() {
			err = s.survey.advance(budget)
		} else {
			err = s.descent.advance(budget)
		}
		s.report()
	}
	if err != nil {
		return thickness.Result{Program: s.bestSoFar()}, err
	}
	s.returned = s.descent.best
	return s.result(budget), nil
}

// Outdated implements [thickness.Conditional].
func (s *Search) Outdated(budget *thickness.Budget) (bool, error) {
	if s.returned == nil {
		return false, nil
	}
	err := s.update(budget)
	return err == nil && s.descent.best != s.returned, err
}

// update takes in the examples that the sample has gained.
func (s *Search) update(budget *thickness.Budget) error {
	if s.descent == nil {
		w, err := newWorld(s.bias, s.background, s.sample.Store())
		if err != nil {
			return err
		}
		g := newGrammar(budget.Context(), s.bias, w)
		if err := budget.Spend(len(s.bias.Background)); err != nil {
			return err
		}
		s.descent = newEngine(g, w, s.options.Workers).newDescent(s.options.Order, g.maxUnion)
		s.descent.whole = true
	}
	for place := len(s.examples); place < s.sample.Len(); place++ {
		s.examples = append(s.examples, s.descent.worker(0).prover.newExample(s.sample, place))
		if !s.survey.stuck() {
			s.survey, s.surveyFrom = nil, s.descent.spent
		}
	}
	return s.descent.learn(budget, s.examples)
}

func (s *Search) surveyIsDue() bool {
	spent := s.descent.spent - s.surveyFrom
	if spent < surveyDelay || s.descent.best != nil {
		return false
	}
	if s.survey == nil {
		s.survey = newSurvey(s.descent.engine, s.examples)
	}
	return len(s.survey.open) > 0 && s.survey.spent*surveyShare < spent
}

func (s *Search) bestSoFar() thickness.Program {
	switch {
	case s.descent != nil && s.descent.best != nil:
		return s.descent.best.program
	case s.survey != nil && s.survey.union != nil:
		return s.survey.union.program
	}
	return nil
}

func (s *Search) report() {
	now := thickness.Progress{Literals: s.descent.literals, Best: s.bestSoFar()}
	if s.options.Order == thickness.ByRules {
		now.Rules = s.descent.minClauses
	}
	if now.Rules != s.reported.Rules || now.Literals != s.reported.Literals || !slices.Equal(now.Best, s.reported.Best) {
		s.reported = now
		s.options.Report(now)
	}
}

func (s *Search) result(budget *thickness.Budget) thickness.Result {
	d := s.descent
	result := thickness.Result{Program: s.bestSoFar(), Notes: d.tally.Notes(), Doubt: d.grammar.doubt}
	if s.survey.stuck() {
		if d = s.survey.descent; d.broken != nil {
			// More clauses might meet it, if only by changing the numbers of the others.
			result.Doubt = fmt.Sprintf("the programs that were found break the constraint at %v", d.broken.Position)
		}
	}
	if c := d.doubted(budget.Context()); c != nil {
		result.Doubt = cmp.Or(result.Doubt, fmt.Sprintf("it is unknown whether {%v} fits %v: it takes too many steps, "+
			"or makes a background call whose answers cannot be listed", c.program, s.sample.At(c.undecided.place)))
	}
	if result.Program == nil {
		for _, e := range d.working.recent {
			result.Conflict = append(result.Conflict, e.place)
		}
	}
	return result
}
