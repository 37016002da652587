package revise_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/thicket/thicket/internal/revision"
	"github.com/thicket/thicket/revise"
	"github.com/thicket/thicket/revise/formula"
	"github.com/thicket/thicket/revise/teacher"
)

func pickAtRandom(random *rand.Rand) func([]formula.Set) formula.Set {
	return func(all []formula.Set) formula.Set { return all[random.IntN(len(all))] }
}

func TestOutsideTheClassIsExplained(t *testing.T) {
	for _, row := range []struct {
		class                 revise.Class
		initial, target, want string
	}{
		{revise.MonotoneDNF, "a & b", "a & !c", "not monotone in c"},
		{revise.MonotoneDNF, "a | b", "a | b | c & d", "more terms than the formula's 2"},
		{revise.MonotoneDNF, "false", "a", "more terms than the formula's 0"},
		{revise.UnateDNF, "a | !b", "a | !b | c", "more terms than the formula's 2"},
		{revise.UnateDNF, "a & b", "a & !b", "opposite sign for b"},
		{revise.ReadOnce, "a & b", "a & !b", "opposite sign for b"},
		{revise.ReadOnce, "a & b", "a & b | c", "outside the class"},
	} {
		for _, in := range withAlgorithms(instance(row.class, 4, row.initial, row.target)) {
			_, err := revise.Revise(t.Context(), in.Problem, scripted(in, ""))
			if !errors.Is(err, revise.ErrOutsideClass) || !strings.Contains(err.Error(), row.want) {
				t.Errorf("%v, %v, from %s to %s: got %v, want %q", in.Class, in.Algorithm, row.initial, row.target, err, row.want)
			}
		}
	}
}

// For every function of three variables the run either finds it, or shows answers
// that really fit no target in reach.
func TestEveryFunctionAsTarget(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 0))
	byInitial := map[string][]edited{}
	var keys []string
	for _, c := range slices.Concat(allDNF(revise.MonotoneDNF, 3, 2), allDNF(revise.UnateDNF, 3, 2), allReadOnce(3)) {
		key := c.Class.String() + " " + c.Universe.Write(c.Initial)
		keys, byInitial[key] = append(keys, key), append(byInitial[key], c)
	}
	for _, key := range slices.Compact(keys) {
		for table := random.IntN(sized(8, 1)); table < 256; table += sized(8, 1) {
			base := revision.Instance{Problem: byInitial[key][0].Problem, Target: functionOf(table)}
			for _, in := range withAlgorithms(base) {
				result, err := revise.Revise(t.Context(), in.Problem, tabulator{in, pickAtRandom(random)})
				if err == nil && len(in.Counterexamples(result.Formula)) == 0 {
					continue
				}
				conflict, ok := errors.AsType[*revise.Conflict](err)
				if !ok || !errors.Is(err, revise.ErrOutsideClass) || slices.ContainsFunc(byInitial[key], fits(conflict)) {
					t.Fatalf("%s, %v, truth table %08b: %v", key, in.Algorithm, table, err)
				}
			}
		}
	}
}

func fits(conflict *revise.Conflict) func(edited) bool {
	return func(c edited) bool {
		return !slices.ContainsFunc(conflict.Answers, func(a revise.Answer) bool { return c.Target.Holds(a.Assignment) != a.Value })
	}
}

func functionOf(table int) formula.Formula {
	var minterms formula.DNF
	for i, x := range revision.Assignments(3) {
		if table>>i&1 != 0 {
			minterms = append(minterms, formula.Term{formula.Variable(0).Is(x.Has(0)), formula.Variable(1).Is(x.Has(1)), formula.Variable(2).Is(x.Has(2))})
		}
	}
	return minterms.Formula()
}

// liar is a teacher that answers at random once in a while, and keeps what it said.
type liar struct {
	revise.Teacher
	random *rand.Rand
	n      int
	rarity int
	said   []revise.Answer
}

func (l *liar) Membership(ctx context.Context, x formula.Set) (bool, error) {
	value, err := l.Teacher.Membership(ctx, x)
	value = value != (l.random.IntN(2*l.rarity) == 0)
	l.said = append(l.said, revise.Answer{Assignment: x, Value: value})
	return value, err
}

func (l *liar) Equivalence(ctx context.Context, h formula.Formula) (bool, formula.Set, error) {
	equal, x, err := l.Teacher.Equivalence(ctx, h)
	if l.random.IntN(l.rarity) == 0 {
		equal, x = l.random.IntN(8) == 0, formula.SetFromWords(l.n, l.random.Uint64)
	}
	if !equal {
		l.said = append(l.said, revise.Answer{Assignment: x, Value: !h.Holds(x)})
	}
	return equal, x, err
}

func TestLiarsEndInAConflictOrAConsistentFormula(t *testing.T) {
	random, conflicts := rand.New(rand.NewPCG(5, 0)), 0
	for seed := range sized[uint64](900, 60_000) {
		n := 1 + random.IntN(30)
		for _, in := range withAlgorithms(randomInstance(random, revise.Classes()[seed%3], n)) {
			l := &liar{must(teacher.NewTarget(in.Problem, in.Target, teacher.Random, seed)), random, n, 1 + random.IntN(10), nil}
			result, err := revise.Revise(t.Context(), in.Problem, l)
			if conflict, ok := errors.AsType[*revise.Conflict](err); ok && len(conflict.Answers) > 0 && result.Revision == nil {
				conflicts++
			} else if err != nil || !fits(&revise.Conflict{Answers: l.said})(edited{Instance: revision.Instance{Target: result.Formula}}) {
				t.Fatalf("seed %d, %v, %v: %v", seed, in.Class, in.Algorithm, err)
			}
		}
	}
	if conflicts < 500 {
		t.Errorf("only %d runs met a conflict", conflicts)
	}
}

// stubborn answers membership truly, but rejects every formula with one assignment.
type stubborn struct {
	revise.Teacher
	x formula.Set
}

func (s stubborn) Equivalence(context.Context, formula.Formula) (bool, formula.Set, error) {
	return false, s.x, nil
}

func TestFalseCounterexampleIsShown(t *testing.T) {
	for _, class := range revise.Classes() {
		for _, in := range withAlgorithms(instance(class, 4, "a & b | c & d", "a & b | c & d")) {
			for _, x := range revision.Assignments(4) {
				_, err := revise.Revise(t.Context(), in.Problem, stubborn{scripted(in, ""), x})
				conflict, ok := errors.AsType[*revise.Conflict](err)
				if !ok || !errors.Is(err, revise.ErrContradiction) || len(conflict.Answers) != 2 || !conflict.Answers[0].Assignment.Equal(x) {
					t.Errorf("%v, %v, always {%s}: %v", class, in.Algorithm, in.Universe.List(x), err)
				}
			}
		}
	}
}

// The outside variable is false in every membership query, so these never show why
// the counterexamples are positive.
func TestReadOnceDoesNotStripALargeFormula(t *testing.T) {
	in := revision.Tree{Shape: revision.Balanced, Alternation: 1}.Instance(rand.New(rand.NewPCG(6, 0)), 1000, 0)
	in.Universe = must(formula.Numbered(1001))
	for _, in := range withAlgorithms(in) {
		honest := must(teacher.NewTarget(in.Problem, in.Initial, teacher.Least, 0))
		result, err := revise.Revise(t.Context(), in.Problem, orOutside{honest, 1000})
		if !errors.Is(err, revise.ErrOutsideClass) || result.Queries.Equivalence > 32 {
			t.Errorf("%v: %+v, %v", in.Algorithm, result.Queries, err)
		}
	}
}

// orOutside has as its target that of a teacher, or else one more variable.
type orOutside struct {
	revise.Teacher
	v formula.Variable
}

func (o orOutside) Membership(ctx context.Context, x formula.Set) (bool, error) {
	value, err := o.Teacher.Membership(ctx, x)
	return value || x.Has(o.v), err
}

func (o orOutside) Equivalence(_ context.Context, h formula.Formula) (bool, formula.Set, error) {
	return false, h.Filled(false).With(o.v), nil
}

func TestCancellationStopsBeforeTheNextQuery(t *testing.T) {
	in := instance(revise.MonotoneDNF, 4, "a & b", "c & d")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result, err := revise.Revise(ctx, in.Problem, tabulator{in, func(all []formula.Set) formula.Set { cancel(); return all[0] }})
	if !errors.Is(err, context.Canceled) || result.Queries.Total() != 1 || result.Revision != nil {
		t.Errorf("got %+v, %v", result, err)
	}
}
