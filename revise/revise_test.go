package revise_test

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/thicket/thicket/internal/revision"
	"github.com/thicket/thicket/revise"
	"github.com/thicket/thicket/revise/formula"
	"github.com/thicket/thicket/revise/teacher"
)

var deep = flag.Bool("deep", false, "run the sweeps on more and larger cases, for minutes")

// sized returns the usual value, or the one for -deep.
func sized[T any](usual, deeper T) T {
	if *deep {
		return deeper
	}
	return usual
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// instance reads two formulas over the first n letters.
func instance(class revise.Class, n int, initial, target string) revision.Instance {
	u := must(formula.Named([]string{"a", "b", "c", "d", "e", "f", "g", "h"}[:n]...))
	return revision.Instance{
		Problem: revise.Problem{Class: class, Initial: must(u.Parse(initial)), Universe: u},
		Target:  must(u.Parse(target)),
	}
}

// withAlgorithms returns the instance once for each algorithm that takes it.
func withAlgorithms(in revision.Instance) (all []revision.Instance) {
	for _, in.Algorithm = range revise.Algorithms() {
		if in.Problem.Check() == nil {
			all = append(all, in)
		}
	}
	return all
}

func check(t testing.TB, in revision.Instance, oracle revise.Teacher) revise.Result {
	t.Helper()
	result, err := in.Check(t.Context(), revise.Revise, oracle)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func checkPolicy(t testing.TB, in revision.Instance, policy teacher.Policy, seed uint64) revise.Result {
	t.Helper()
	return check(t, in, must(teacher.NewTarget(in.Problem, in.Target, policy, seed)))
}

func randomInstance(random *rand.Rand, class revise.Class, n int) revision.Instance {
	family := revision.DNF{
		Class: class, Terms: 1 + random.IntN(2+4*random.IntN(2)), Size: 1 + random.IntN(8),
		Pool: random.IntN(12), Additions: random.Float64(),
	}.Instance
	if class == revise.ReadOnce {
		shapes := []revision.Shape{revision.Balanced, revision.Ragged, revision.Caterpillar, revision.Comb}
		family = revision.Tree{Shape: shapes[random.IntN(len(shapes))], Alternation: random.Float64()}.Instance
	}
	return family(random, n, random.IntN(1+random.IntN(24)))
}

func TestRandomTargetsUnderEachPolicy(t *testing.T) {
	for _, class := range revise.Classes() {
		random := rand.New(rand.NewPCG(1, uint64(class)))
		for seed := range sized[uint64](120, 20_000) {
			for _, in := range withAlgorithms(randomInstance(random, class, 1+random.IntN(40))) {
				for _, policy := range teacher.Policies() {
					checkPolicy(t, in, policy, seed)
				}
			}
		}
	}
}

func TestVariablesInSeveralBlocks(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	for _, class := range revise.Classes() {
		for seed := range uint64(4) {
			in := randomInstance(random, class, 5000)
			for _, in.Algorithm = range []revise.Algorithm{revise.Default, revise.Reference} {
				if in.Problem.Check() == nil {
					checkPolicy(t, in, teacher.Policy(seed), seed)
				}
			}
		}
	}
}

func TestAnAdditionDoesNotCostAQueryForEachTerm(t *testing.T) {
	in := revision.DNF{Class: revise.MonotoneDNF, Terms: 500, Size: 4, Additions: 1}.Instance(rand.New(rand.NewPCG(7, 0)), 4000, 1)
	for _, policy := range teacher.Policies() {
		if result := checkPolicy(t, in, policy, 1); result.Distance() != 1 || result.Queries.Total() > 100 {
			t.Errorf("%v: %d edits, %+v", policy, result.Distance(), result.Queries)
		}
	}
}
