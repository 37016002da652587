package teacher_test

import (
	"math/rand/v2"
	"testing"

	"github.com/thicket/thicket/internal/revision"
	"github.com/thicket/thicket/revise"
	"github.com/thicket/thicket/revise/formula"
	"github.com/thicket/thicket/revise/teacher"
)

// The hypotheses are other targets for the same formula, so they differ from the
// target in both directions, as a reviser's do not in the read-once class.
func TestEquivalenceAgreesWithTruthTables(t *testing.T) {
	families := []revision.Family{
		revision.DNF{Class: revise.UnateDNF, Terms: 3, Size: 3, Additions: 0.5}.Instance,
		revision.Tree{Shape: revision.Ragged, Alternation: 0.6}.Instance,
	}
	for seed := range uint64(1000) {
		family, n := families[seed%2], 1+int(seed%7)
		in := family(rand.New(rand.NewPCG(seed, 0)), n, 2)
		h := family(rand.New(rand.NewPCG(seed, 0)), n, int(seed%5)).Target
		if in.Class == revise.ReadOnce {
			h = in.Initial.Only(formula.SetFromWords(n, rand.New(rand.NewPCG(seed, 1)).Uint64))
		}
		all := in.Counterexamples(h)
		for _, policy := range teacher.Policies() {
			target, err := teacher.NewTarget(in.Problem, in.Target, policy, seed)
			if err != nil {
				t.Fatal(err)
			}
			equal, x, err := target.Equivalence(t.Context(), h)
			if err != nil || equal != (len(all) == 0) || !equal && h.Holds(x) == in.Target.Holds(x) {
				t.Fatalf("%s against %s: %t, {%s}, %v", in.Universe.Write(h), in.Universe.Write(in.Target), equal, in.Universe.List(x), err)
			}
			for _, other := range all {
				if in.Class == revise.ReadOnce && (policy == teacher.Least && other.Len() < x.Len() || policy == teacher.Greatest && other.Len() > x.Len()) {
					t.Fatalf("seed %d: {%s} is not the %v counterexample", seed, in.Universe.List(x), policy)
				}
			}
		}
	}
}

func TestReadOnceTargetMustBeInReach(t *testing.T) {
	u := new(formula.Universe)
	initial, _ := u.Parse("a & (b | c & !d) & (e | f)")
	for text, inReach := range map[string]bool{
		"(f | e) & (!d & c | b) & a": true,
		"!d & e & c":                 true,
		"b | !d":                     true,
		"b | d":                      false,
		"a | b":                      false,
		"(b | e) & (c | f)":          false,
		"a & (b | c) & e & f":        false,
		"a & g":                      false,
		"a & a":                      false,
	} {
		target, _ := u.Parse(text)
		p := revise.Problem{Class: revise.ReadOnce, Initial: initial, Universe: u}
		oracle, err := teacher.NewTarget(p, target, teacher.Least, 0)
		if (err == nil) != inReach {
			t.Fatalf("%s: got %v", text, err)
		}
		if inReach {
			if equal, _, err := oracle.Equivalence(t.Context(), target); !equal {
				t.Errorf("%s is not accepted as itself: %v", text, err)
			}
		}
	}
}
