package popper

import (
	"fmt"
	"strings"

	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/popper/internal/datalog"
	"github.com/thicket/thicket/thickness/popper/space"
)

// search is the [thickness.Search] of a space without recursion or invention.
type search struct {
	*counter
	least   *datalog.Search
	options thickness.Options
}

func (s *search) Least(budget *thickness.Budget) (thickness.Result, error) {
	result, err := s.least.Least(budget)
	if err == nil && len(result.Conflict) > 0 && budget.Left() > affordsAdvice {
		result.Advice = s.advise(budget, result.Conflict)
	}
	return result, err
}

// Each trial of a wider space gets about a fifth of a second. A search on a tight
// budget, such as a trial itself, goes without advice.
const (
	adviceSteps   = 4_000_000
	affordsAdvice = 20 * adviceSteps
)

// advise names a limit that lets a program fit some examples in conflict. It finds
// one by trying, since a limit that cut the search short need not be the cause.
func (s *search) advise(budget *thickness.Budget, conflict []int) string {
	part := new(thickness.Sample)
	for _, place := range conflict {
		_, _ = part.Add(s.sample.At(place)) // part of a sample has no contradiction
	}
	var names []string
	for _, wider := range widenings(*s.bias) {
		trial := thickness.NewBudget(budget.Context(), adviceSteps)
		result, _ := datalog.New(&wider.bias, s.background, part, thickness.Options{Workers: s.options.Workers}).Any(trial)
		_ = budget.Spend(int(trial.Spent())) // the proof stands even if the advice is cut short
		if result.Program != nil {
			return fmt.Sprintf("raise %s (with %s, a program fits them)", wider.names, wider.values)
		}
		if wider.single {
			names = append(names, wider.names)
		}
	}
	return fmt.Sprintf("add a background predicate, or raise %s (a small rise found no program)", strings.Join(names, " or "))
}

// widening is a bias with one limit raised, or all.
type widening struct {
	bias          Bias
	names, values string
	single        bool
}

func widenings(bias Bias) []widening {
	limits := bias.Limits()
	type raise struct {
		limit func(*Bias) *definite.Limit
		to    int
	}
	raises := []raise{
		{func(b *Bias) *definite.Limit { return &b.MaxClauses }, max(2*limits.Clauses, space.DefaultClauses)},
		{func(b *Bias) *definite.Limit { return &b.MaxVars }, limits.Vars + 1},
		{func(b *Bias) *definite.Limit { return &b.MaxBody }, limits.Body + 1},
		{func(b *Bias) *definite.Limit { return &b.MaxDepth }, limits.Depth + 1},
	}
	var all []widening
	together := bias
	for _, r := range raises {
		if r.to < definite.Infinite {
			alone := bias
			*r.limit(&alone), *r.limit(&together) = definite.AtMost(r.to), definite.AtMost(r.to+2)
			all = append(all, describe(&bias, alone))
		}
	}
	together.MaxClauses = bias.MaxClauses
	return append(all, describe(&bias, together))
}

func describe(narrow *Bias, wide Bias) widening {
	var names, values []string
	before := narrow.Settings()
	for i, setting := range wide.Settings() {
		if setting != before[i] {
			names, values = append(names, setting.Name), append(values, setting.Name+" "+setting.Value)
		}
	}
	return widening{wide, strings.Join(names, " and "), strings.Join(values, " and "), len(names) == 1}
}
