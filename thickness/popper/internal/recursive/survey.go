package recursive

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
)

// survey runs beside a long search, and looks for a part for one positive at a
// time: a program of at most max_clauses clauses that proves it and no negative.
// Every program that fits contains one. So a positive without a part shows that
// nothing fits, and the union of the parts is often a first program that does.
type survey struct {
	*engine
	examples []*example
	// open are the positives that no part proves yet, smallest first. The descent
	// is for the first of them.
	open    []*example
	descent *descent
	clauses []*clause
	// union is set if the parts together fit.
	union *candidate
	spent int64
}

func newSurvey(e *engine, examples []*example) *survey {
	open := slices.DeleteFunc(slices.Clone(examples), func(e *example) bool { return !e.label })
	slices.SortStableFunc(open, bySize)
	return &survey{engine: e, examples: examples, open: open}
}

// stuck reports whether a positive has no part.
func (s *survey) stuck() bool { return s != nil && s.descent != nil && s.descent.exhausted }

// advance runs one round.
func (s *survey) advance(budget *thickness.Budget) error {
	before := budget.Spent()
	defer func() { s.spent += budget.Spent() - before }()
	if s.descent == nil {
		s.descent = s.newDescent(thickness.BySize, s.maxProof)
		negatives := slices.DeleteFunc(slices.Clone(s.examples), func(e *example) bool { return e.label })
		if err := s.descent.learn(budget, append(negatives, s.open[0])); err != nil {
			return err
		}
	}
	if err := s.descent.advance(budget); err != nil || s.descent.best == nil {
		return err
	}
	return s.adopt(budget, s.descent.best.clauses)
}

// adopt adds a part to the union.
func (s *survey) adopt(budget *thickness.Budget, part []*clause) error {
	w := s.worker(0)
	w.begin(budget.Context(), level{examples: s.examples, whole: true}, workingSet{})
	w.split(part)
	s.open = slices.DeleteFunc(s.open[1:], func(e *example) bool { return w.covers(query{example: e}, fairSteps) == herbrand.Holds })
	s.clauses, s.descent = append(s.clauses, part...), nil
	if len(s.open) == 0 && oneScheme(s.clauses) {
		union := s.newCandidate(s.clauses)
		if len(union.clauses) <= s.maxUnion {
			w.check(union)
		}
		if broken, _ := w.breaks(union); !broken && union.checked > 0 && union.undecided == nil {
			s.union = union
		}
	}
	if w.err != nil {
		return w.err
	}
	return budget.Spend(int(w.prover.steps))
}

// oneScheme reports whether some clauses agree on what each invented predicate is.
func oneScheme(clauses []*clause) bool {
	heads := map[int]*predicate{}
	for _, c := range clauses {
		if other := heads[c.head.rank]; c.head.rank > 0 && other != nil && other != c.head {
			return false
		}
		heads[c.head.rank] = c.head
	}
	return true
}
