package popper

import (
	"fmt"
	"strings"

	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/popper/space"
)

// Each trial of a wider space gets about a fifth of a second. A search on a tight
// budget, such as a trial itself, goes without advice.
const (
	adviceSteps   = 4_000_000
	affordsAdvice = 20 * adviceSteps
)

// advise names a limit that lets a program fit some examples in conflict. It finds
// one by trying, since a limit that cut the search short need not be the cause.
func (s *search) advise(budget *thickness.Budget, conflict []int) string {
	part := s.sample.Part(conflict)
	fits := func(bias *Bias) bool {
		trial := thickness.NewBudget(budget.Context(), adviceSteps)
		result, _ := s.newFinder(bias, part, thickness.Options{Workers: s.options.Workers}).Any(trial)
		_ = budget.Spend(int(trial.Spent())) // the proof stands even if the advice is cut short
		return result.Program != nil
	}
	for _, wider := range widenings(s.bias, part.Positives()) {
		if fits(&wider) {
			names, values := differences(s.bias, &wider)
			return fmt.Sprintf("raise %s (with %s, a program fits them)", strings.Join(names, " and "), strings.Join(values, " and "))
		}
	}
	free := *s.bias
	if free.Constraints = nil; len(s.bias.Constraints) > 0 && fits(&free) {
		return fmt.Sprintf("relax the constraints, which start at %v (without them, a program fits)", s.bias.Constraints[0].Position)
	}
	widest := widened(*s.bias, 1)
	names, _ := differences(s.bias, &widest)
	return fmt.Sprintf("add a background predicate, or raise %s (a small rise found no program)", strings.Join(names, " or "))
}

// widenings returns the bias with each limit that may matter raised a little, and
// then with those on one clause all raised.
func widenings(bias *Bias, positives int) []Bias {
	var all []Bias
	if clauses := bias.Limits().Clauses; clauses < positives {
		more := *bias
		more.MaxClauses = definite.AtMost(min(max(2*clauses, space.DefaultClauses), positives))
		all = append(all, more)
	}
	if bias.Recursive() && bias.Dialect == space.Popper {
		more := *bias
		more.MaxClauses = definite.AtMost(bias.Limits().Proof + 1)
		all = append(all, more)
	}
	for _, by := range []int{1, 3} {
		wide := widened(*bias, by)
		vars, body, depth := *bias, *bias, *bias
		vars.MaxVars, body.MaxBody, depth.MaxDepth = wide.MaxVars, wide.MaxBody, wide.MaxDepth
		for _, wider := range []Bias{vars, body, depth, wide} {
			if wider.Limits() != bias.Limits() {
				all = append(all, wider)
			}
		}
	}
	return all
}

// widened raises every limit on one clause.
func widened(bias Bias, by int) Bias {
	limits := bias.Limits()
	bias.MaxVars, bias.MaxBody = definite.AtMost(limits.Vars+by), definite.AtMost(limits.Body+by)
	bias.MaxDepth = definite.AtMost(limits.Depth + by)
	return bias
}

// differences returns the names of the settings that differ, alone and with their wider values.
func differences(narrow, wide *Bias) (names, values []string) {
	before := narrow.Settings()
	for i, setting := range wide.Settings() {
		if setting != before[i] {
			names, values = append(names, setting.Name), append(values, setting.Name+" "+setting.Value)
		}
	}
	return names, values
}
