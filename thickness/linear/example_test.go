package linear_test

import (
	"context"
	"fmt"
	"log"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/linear"
)

func ExampleNew() {
	zero := herbrand.Int(0)
	framework, err := linear.New(definite.Bias{
		Class:   "linear",
		Heads:   []definite.Predicate{{Symbol: herbrand.NewSymbol("even", 1)}},
		Symbols: []definite.Constructor{{Term: zero}, {Term: herbrand.NewSymbol("s", 1).MostGeneral()}},
	})
	if err != nil {
		log.Fatal(err)
	}
	sample := new(thickness.Sample)
	for n, number := 0, zero; n < 6; n, number = n+1, herbrand.Compound("s", number) {
		if _, err := sample.Add(thickness.Example{Object: herbrand.Compound("even", number), Label: n%2 == 0}); err != nil {
			log.Fatal(err)
		}
	}
	result, err := thickness.Learn(context.Background(), framework, sample, thickness.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Program)
	// Output: even(0).  even(s(s(A))) :- even(A).
}
