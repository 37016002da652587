package popper

import (
	"cmp"
	"errors"

	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/popper/space"
)

// finder finds the least consistent program, or any.
type finder interface {
	thickness.Conditional
	thickness.Hasty
	Least(budget *thickness.Budget) (thickness.Result, error)
}

// search is the [thickness.Search] of a space.
type search struct {
	*counter
	least   finder
	options thickness.Options
}

func (s *search) Least(budget *thickness.Budget) (thickness.Result, error) {
	result, err := s.least.Least(budget)
	result.Doubt = cmp.Or(result.Doubt, s.doubt)
	if fault := s.checkWhole(result.Program); fault != nil {
		return thickness.Result{}, cmp.Or(err, fault)
	}
	if gaveUp, ok := errors.AsType[*thickness.GaveUpError](err); ok {
		s.account(budget.Context(), gaveUp)
	}
	if err == nil && len(result.Conflict) > 0 && budget.Left() > affordsAdvice {
		result.Advice = s.advise(budget, result.Conflict)
	}
	return result, err
}

// Any implements [thickness.Hasty].
func (s *search) Any(budget *thickness.Budget) (thickness.Result, error) { return s.least.Any(budget) }

// Outdated implements [thickness.Conditional].
func (s *search) Outdated(budget *thickness.Budget) (bool, error) { return s.least.Outdated(budget) }

// checkWhole refuses a program whose clauses break a constraint together. Popper
// shows its constraints one clause at a time, as the search does, but Aleph's may
// call the whole program.
func (s *search) checkWhole(p thickness.Program) error {
	if s.bias.Dialect != space.Aleph || len(p) < 2 {
		return nil
	}
	clauses, _ := definite.Clauses(p)
	broken, err := s.bias.Broken(clauses)
	if err != nil || broken == nil {
		return err
	}
	return broken.Position.Errorf("the least program whose clauses each meet this constraint breaks it as a whole, " +
		"and the search cannot look further: make it a constraint on one clause, or give negative examples in its place")
}
