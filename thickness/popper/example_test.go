package popper_test

import (
	"context"
	"fmt"
	"log"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/popper"
	"github.com/thicket/thicket/thickness/popper/space"
)

func ExampleNew() {
	background, err := parser.Clauses("family", "parent(ann,bob). parent(bob,cat). parent(bob,dan). parent(cat,eve).")
	if err != nil {
		log.Fatal(err)
	}
	person := space.Place{Type: "person"}
	framework, err := popper.New(popper.Bias{
		Heads:      []space.Mode{space.NewMode("grandparent", person, person)},
		Body:       []space.Mode{space.NewMode("parent", person, person)},
		Background: background,
	})
	if err != nil {
		log.Fatal(err)
	}

	example := func(old, young string, label bool) thickness.Example {
		return thickness.Example{Object: herbrand.Compound("grandparent", herbrand.Name(old), herbrand.Name(young)), Label: label}
	}
	sample, err := thickness.NewSample(
		example("ann", "dan", true), example("bob", "eve", true), example("ann", "bob", false), example("ann", "eve", false))
	if err != nil {
		log.Fatal(err)
	}
	result, err := thickness.Learn(context.Background(), framework, sample, thickness.Options{Order: thickness.BySize})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Program)
	// Output: grandparent(A,B) :- parent(A,C), parent(C,B).
}
