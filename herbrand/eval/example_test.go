package eval_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/herbrand/library"
	"github.com/thicket/thicket/parser"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const graph = `
path(X, Y) :- path(X, Z), edge(Z, Y).
path(X, Y) :- edge(X, Y).
edge(a, b). edge(b, a). edge(b, c).`

func ExampleProgram_Holds() {
	program := must(library.Load(must(parser.Clauses("graph.pl", graph))))
	fmt.Println(program.Holds(context.Background(), must(parser.Term("path(a, c)"))))
	fmt.Println(program.Holds(context.Background(), must(parser.Term("path(c, a)"))))
	// Output:
	// true <nil>
	// false <nil>
}

func ExampleProgram_Answers() {
	program := must(library.Load(nil))
	for answer, err := range program.Answers(context.Background(), must(parser.Term("append(X, Y, [a])"))) {
		fmt.Println(answer, err)
	}
	// Output:
	// append([],[a],[a]) <nil>
	// append([a],[],[a]) <nil>
}

func ExampleProgram_Prove() {
	program := must(library.Load(must(parser.Clauses("graph.pl", graph))))
	proof := must(program.Prove(context.Background(), must(parser.Term("path(a, c)"))))
	fmt.Println(proof.Clause.Position, proof.Premises[0].Atom, proof.Premises[1].Atom)
	// Output: graph.pl:2:1 path(a,b) edge(b,c)
}

func ExampleProgram_With() {
	background := must(library.Load(must(parser.Clauses("graph.pl", graph))))
	hypothesis := background.With(must(parser.Clauses("", "cyclic(X) :- path(X, X).")))
	fmt.Println(hypothesis.Holds(context.Background(), must(parser.Term("cyclic(a)"))))
	// Output: true <nil>
}

func ExampleMachine() {
	machine := must(library.Load(must(parser.Clauses("", "up(X) :- up(s(X)).")))).NewMachine()
	machine.Limits.Steps = 1000
	verdict, err := machine.Holds(context.Background(), herbrand.Compound("up", herbrand.Int(0)))
	fmt.Println(verdict, errors.Is(err, eval.ErrLimit))
	// Output: unknown true
}
