package fixpoint_test

import (
	"fmt"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/internal/fixpoint"
	"github.com/thicket/thicket/parser"
)

func ExampleModel() {
	clauses, _ := parser.Clauses("", "leq(X, s(Y)) :- leq(X, Y). leq(X, X).")
	zero := herbrand.Int(0)
	universe := []*herbrand.Term{zero, herbrand.Compound("s", zero)}
	fmt.Println(fixpoint.Model(clauses, universe, func(atom *herbrand.Term) bool { return atom.Size() <= 5 }).Atoms())
	// Output: [leq(0,0) leq(s(0),s(0)) leq(0,s(0)) leq(0,s(s(0)))]
}
