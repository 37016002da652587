package parser_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"strings"

	"github.com/thicket/thicket/parser"
)

func ExampleTerm() {
	term, err := parser.Term("append([Head|Tail], 'New York', 1+2*3)")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(term.Symbol(), term)
	// Output: append/3 append([A|B],'New York',1+2*3)
}

func ExampleClauses() {
	clauses, err := parser.Clauses("even.pl", "even(0).\neven(s(s(N))) :- even(N).")
	if err != nil {
		log.Fatal(err)
	}
	for _, clause := range clauses {
		fmt.Println(clause.Position, clause)
	}
	// Output:
	// even.pl:1:1 even(0).
	// even.pl:2:1 even(s(s(A))) :- even(A).
}

func ExampleReader_Live() {
	reader := parser.NewReader("input", strings.NewReader("pos(a).\npos(b)\nneg(c).\n"), parser.Prolog)
	reader.Live()
	for {
		sentence, err := reader.Next()
		switch {
		case errors.Is(err, io.EOF):
			return
		case err != nil:
			fmt.Println(err)
		default:
			fmt.Println(sentence.Term)
		}
	}
	// Output:
	// pos(a)
	// input:2:7: syntax error: expected a full stop but found the end of the line
	// neg(c)
}
