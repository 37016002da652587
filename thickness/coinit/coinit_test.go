package coinit_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/coinit"
	"github.com/thicket/thicket/thickness/definite"
)

func ExampleNew() {
	class, _ := coinit.New(definite.AtMost(1))
	sample, _ := thickness.NewSample(thickness.Example{Object: herbrand.Int(40), Label: true}, thickness.Example{Object: herbrand.Int(9)})
	search, budget := class.NewSearch(sample, thickness.Options{}), thickness.NewBudget(context.Background(), thickness.Unlimited)
	least, _ := search.Least(budget)
	z, _ := search.Count(budget, 1)
	fmt.Println(least.Program, z)
	// Output: 10 31
}

func TestCheckRefusesWhatIsNoNaturalNumber(t *testing.T) {
	class, _ := coinit.New(definite.Limit{})
	for _, x := range []thickness.Object{herbrand.Int(-1), herbrand.Float(1), herbrand.Name("one")} {
		if class.Check(x) == nil {
			t.Errorf("%v is accepted", x)
		}
	}
}
