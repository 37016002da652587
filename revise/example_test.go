package revise_test

import (
	"context"
	"fmt"
	"log"

	"github.com/thicket/thicket/revise"
	"github.com/thicket/thicket/revise/formula"
	"github.com/thicket/thicket/revise/teacher"
)

func ExampleRevise() {
	universe, _ := formula.Numbered(1_000_000)
	initial, _ := universe.Parse("x1 & x2 & x3 | x4 & x5")
	target, _ := universe.Parse("x1 & x3 | x4 & x5 & x777777")

	problem := revise.Problem{Class: revise.MonotoneDNF, Initial: initial, Universe: universe}
	oracle, err := teacher.NewTarget(problem, target, teacher.Greatest, 0)
	if err != nil {
		log.Fatal(err)
	}
	result, err := revise.Revise(context.Background(), problem, oracle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(universe.Write(result.Formula))
	fmt.Println(result.Distance(), "edits,", result.Queries.Total(), "queries")
	// Output:
	// x1 & x3 | x4 & x5 & x777777
	// 2 edits, 15 queries
}

func ExampleProblem_RevisionTo() {
	universe := new(formula.Universe)
	initial, _ := universe.Parse("a & (b | c & d)")
	target, _ := universe.Parse("a & b")

	revision, err := revise.Problem{Class: revise.ReadOnce, Initial: initial, Universe: universe}.RevisionTo(target)
	if err != nil {
		log.Fatal(err)
	}
	for _, change := range revision.Changes {
		fmt.Println(universe.Write(change.Before), "becomes", universe.Write(change.After), "by", len(change.Edits), "edit")
	}
	// Output: c & d becomes false by 1 edit
}
