package thickness_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/internal/brute"
	"github.com/thicket/thicket/thickness"
)

// generator is a rule: one of the positive integers from which sums are made.
type generator int64

func (g generator) String() string       { return fmt.Sprint(int64(g)) }
func (g generator) Size() thickness.Size { return thickness.Size{Literals: 1, Symbols: int(g)} }

// isSum reports whether x is a sum of one or more of the generators, with repeats.
func isSum(p thickness.Program, x thickness.Object) bool {
	sums := make([]bool, x.Int()+1)
	sums[0] = true
	for n := range sums {
		for _, rule := range p {
			if g := int(rule.(generator)); g <= n && sums[n-g] {
				sums[n] = true
			}
		}
	}
	return x.Int() > 0 && sums[x.Int()]
}

// generatorsUpTo returns the only rules that can take part in a sum of x.
func generatorsUpTo(x thickness.Object) (rules []thickness.Rule) {
	for g := range x.Int() {
		rules = append(rules, generator(g+1))
	}
	return rules
}

// A framework of one's own: the language of a set of numbers is their sums.
func ExampleDefine() {
	sums := thickness.Define(thickness.Definition{
		Name: "sums", MaxRules: 3, Contains: isSum, Candidates: generatorsUpTo,
	})

	sample := new(thickness.Sample)
	for n, label := range map[int64]bool{8: true, 9: true, 10: true, 4: false, 7: false} {
		_, _ = sample.Add(thickness.Example{Object: herbrand.Int(n), Label: label})
	}
	search := sums.NewSearch(sample, thickness.Options{})
	budget := thickness.NewBudget(context.Background(), thickness.Unlimited)
	least, _ := search.Least(budget)
	z, _ := search.Count(budget, len(least.Program))
	fmt.Println(least.Program.Texts(), z)
	// Output: [3 5] 1
}

func sums() thickness.Framework {
	return thickness.Define(thickness.Definition{Name: "sums", MaxRules: 3, Contains: isSum, Candidates: generatorsUpTo})
}

func TestDefinedFrameworkAgreesWithBruteForce(t *testing.T) {
	const largest = 14
	oracle := brute.Oracle{
		Rules: generatorsUpTo(herbrand.Int(largest)), MaxRules: 3,
		Language: func(p thickness.Program) func(thickness.Object) bool {
			return func(x thickness.Object) bool { return isSum(p, x) }
		},
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 150 {
		var examples []thickness.Example
		for _, n := range random.Perm(largest)[:6] {
			examples = append(examples, thickness.Example{Object: herbrand.Int(int64(n + 1)), Label: random.IntN(largest) <= n})
		}
		err := errors.Join(oracle.CheckOnline(t.Context(), sums(), examples), oracle.CheckBatch(t.Context(), sums(), examples))
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestCandidateSearchResumesAfterItsBudget(t *testing.T) {
	sample, _ := thickness.NewSample(
		thickness.Example{Object: herbrand.Int(12), Label: true}, thickness.Example{Object: herbrand.Int(25), Label: true},
		thickness.Example{Object: herbrand.Int(7)},
	)
	search := sums().NewSearch(sample, thickness.Options{})
	if _, err := search.Least(thickness.NewBudget(t.Context(), 100)); !errors.Is(err, thickness.ErrBudget) {
		t.Fatalf("got %v, want ErrBudget", err)
	}
	result, err := search.Least(thickness.NewBudget(t.Context(), thickness.Unlimited))
	if err != nil || !slices.Equal(result.Program.Texts(), []string{"3", "5"}) {
		t.Errorf("got {%v}, %v", result.Program, err)
	}
}
