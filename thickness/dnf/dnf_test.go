package dnf_test

import (
	"context"
	"fmt"
	"math/big"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/dnf"
)

func example(label bool, names ...string) thickness.Example {
	var variables []*herbrand.Term
	for _, name := range names {
		variables = append(variables, herbrand.Name(name))
	}
	return thickness.Example{Object: herbrand.List(variables...), Label: label}
}

func ExampleNew() {
	formulas, _ := dnf.New(definite.AtMost(2))
	sample, _ := thickness.NewSample(example(true, "a", "b"), example(true, "c"), example(false, "a"), example(false, "b"))
	result, _ := thickness.Learn(context.Background(), formulas, sample, thickness.Options{})
	fmt.Printf("%q\n", result.Program.Texts())
	// Output: ["c" "a & b"]
}

func TestCountsWithoutListing(t *testing.T) {
	var names []string
	for i := range 200 {
		names = append(names, fmt.Sprint("x", i))
	}
	formulas, _ := dnf.New(definite.Limit{})
	sample, _ := thickness.NewSample(example(true, names...), example(false, names[:150]...))
	got, err := formulas.NewSearch(sample, thickness.Options{}).Count(thickness.NewBudget(t.Context(), 100_000), 1)
	want := new(big.Int).Sub(new(big.Int).Lsh(big.NewInt(1), 200), new(big.Int).Lsh(big.NewInt(1), 150))
	if err != nil || got.Cmp(want) != 0 {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestCheckRefusesWhatIsNoAssignment(t *testing.T) {
	formulas, _ := dnf.New(definite.Limit{})
	for _, x := range []thickness.Object{herbrand.Name("x1"), herbrand.List(herbrand.String("x1")), example(true, "true").Object} {
		if formulas.Check(x) == nil {
			t.Errorf("%v is accepted", x)
		}
	}
}
