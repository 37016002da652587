package library_test

import (
	"context"
	"fmt"

	"github.com/thicket/thicket/herbrand/library"
	"github.com/thicket/thicket/parser"
)

// The evaluator's tests compare each library predicate with SWI-Prolog's.
func ExampleLoad() {
	clauses, _ := parser.Clauses("ages.pl", `
		age(ann, 7). age(bob, 9).
		total(Sum) :- findall(Age, age(_, Age), Ages), sum_list(Ages, Sum).`)
	program, _ := library.Load(clauses)
	goal, _ := parser.Term("total(Sum)")
	for answer, err := range program.Answers(context.Background(), goal) {
		fmt.Println(answer, err)
	}
	// Output: total(16) <nil>
}
