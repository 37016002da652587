package specimen

import (
	"context"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/internal/brute"
	"github.com/thicket/thicket/internal/fixpoint"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/linear"
	"github.com/thicket/thicket/thickness/moded"
	"github.com/thicket/thicket/thickness/popper"
)

// Linear returns a linear, hereditary or reductive class, over the atoms of at
// most size symbols. The bias must set every limit.
func Linear(bias definite.Bias, size int) Specimen {
	return Specimen{must(linear.New(bias)), brute.Linear(bias, size), GroundAtoms(bias, size), bias.Background}
}

// GroundAtoms returns the atoms of a bias's target that have at most size symbols.
func GroundAtoms(bias definite.Bias, size int) (atoms []thickness.Object) {
	bias.Class, bias.Heads, bias.MaxBody = "linear", bias.Heads[:1], definite.AtMost(0)
	facts, _ := definite.Clauses(brute.Linear(bias, size).Rules)
	for _, fact := range facts {
		if fact.Head.Ground() {
			atoms = append(atoms, fact.Head)
		}
	}
	return atoms
}

// Moded returns a moded class, over the atoms whose inputs have at most the given
// parametric size. The bias must set every limit.
func Moded(bias definite.Bias, size int) Specimen {
	oracle, universe, err := brute.Moded(bias, size)
	return Specimen{must(moded.New(bias)), must(oracle, err), universe, bias.Background}
}

// Popper returns a small space without recursion, over a background of facts and
// the given objects. Its oracle takes the list of clauses from the bias, and their
// meaning from the naive fixpoint.
func Popper(bias popper.Bias, universe []thickness.Object) Specimen {
	clauses := must(bias.Clauses(thickness.NewBudget(context.Background(), thickness.Unlimited)))
	rules := definite.NewProgram(clauses...)
	models := map[thickness.Rule]*fixpoint.Set{}
	for _, rule := range rules {
		models[rule] = fixpoint.Model(slices.Concat(bias.Background, []herbrand.Clause{rule.(*definite.Rule).Clause()}), nil, nil)
	}
	language := brute.Union(func(rule thickness.Rule, x thickness.Object) bool { return models[rule].Contains(x) })
	oracle := brute.Oracle{Rules: rules, MaxRules: bias.Limits().Clauses, Language: language, AnyTie: true}
	return Specimen{must(popper.New(bias)), oracle, universe, bias.Background}
}
