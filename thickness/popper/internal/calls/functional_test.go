package calls_test

import (
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/library"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness/popper/internal/calls"
)

func TestFunctional(t *testing.T) {
	for text, want := range map[string]bool{
		"p(a,b). p(b,b).":                   true,
		"p(a,b). p(a,c).":                   false,
		"p([_|T],T).":                       true,
		"p(_,[_]).":                         false,
		"p(A,B) :- A > 0, C is A-1, B = C.": true,
		"p(A,B) :- succ(B,A).":              true,
		"p(A,B) :- append([x],A,B).":        true,
		"p(A,B) :- append(B,_,A).":          false,
		"p(A,B) :- member(C,A), B is C+1.":  false,
		"p(A,A). p(A,B) :- B is A+1.":       false,
		"p(A,B) :- (B = A ; B is A+1).":     false,
		"p(A,B) :- succ(A,B). succ(_,_).":   false,
		"p(A,B) :- length(B,A), B = [x|_].": false,
	} {
		clauses, err := parser.Clauses("bk.pl", text)
		if err != nil {
			t.Fatal(err)
		}
		program, err := library.Load(clauses)
		if err != nil {
			t.Fatal(err)
		}
		if got := calls.Functional(program, herbrand.NewSymbol("p", 2), 1); got != want {
			t.Errorf("%s gives %v", text, got)
		}
	}
}
