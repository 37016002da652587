package classes_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/classes"
	"github.com/thicket/thicket/parser"
)

const (
	appendText  = "app([],L,L). app([H|T],L,[H|R]) :- app(T,L,R). "
	reverseText = "rev([],[]). rev([H|T],R) :- rev(T,S), app(S,[H],R). " + appendText
	qsortText   = `qs([],[]). qs([H|T],S) :- part(T,H,L,G), qs(L,A), qs(G,B), app(A,[H|B],S).
		part([],_,[],[]).
		part([X|T],P,[X|L],G) :- X =< P, part(T,P,L,G).
		part([X|T],P,L,[X|G]) :- X > P, part(T,P,L,G). ` + appendText
	mergeSortText = `ms([],[]). ms([X],[X]).
		ms([X,Y|T],S) :- split([X,Y|T],A,B), ms(A,C), ms(B,D), merge(C,D,S).
		split([],[],[]). split([X|T],[X|A],B) :- split(T,B,A).
		merge([],L,L). merge(L,[],L).
		merge([X|A],[Y|B],[X|C]) :- X =< Y, merge(A,[Y|B],C).
		merge([X|A],[Y|B],[Y|C]) :- X > Y, merge([X|A],B,C).`
	timesText = `times(0,_,0). times(s(X),Y,Z) :- times(X,Y,W), plus(W,Y,Z).
		plus(0,Y,Y). plus(s(X),Y,s(Z)) :- plus(X,Y,Z).`
)

func clauses(t testing.TB, text string) []herbrand.Clause {
	t.Helper()
	program, err := parser.Clauses("p.pl", text)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// modes reads declarations such as "app++- rev+-".
func modes(text string) herbrand.Modes {
	declared := herbrand.Modes{}
	for _, field := range strings.Fields(text) {
		name := strings.TrimRight(field, "+-")
		p := herbrand.NewSymbol(name, len(field)-len(name))
		for _, sign := range field[len(name):] {
			declared[p] = append(declared[p], herbrand.Mode(strings.IndexRune("+-", sign)))
		}
	}
	return declared
}

// classify returns the initials of the classes that hold a program, with c for
// linearly-covering and m for linearly-moded.
func classify(t *testing.T, text string, declared herbrand.Modes) string {
	t.Helper()
	initials := ""
	for _, class := range classes.All() {
		_, err := class.Check(t.Context(), clauses(t, text), declared)
		if err == nil {
			initials += "lhrcm"[class : class+1]
		} else if _, ok := errors.AsType[*classes.Rejection](err); !ok {
			t.Fatalf("%s: %v", text, err)
		}
	}
	return initials
}

func TestTextbookProgramsWithAndWithoutModes(t *testing.T) {
	for _, c := range []struct{ text, modes, want string }{
		{appendText, "app++-", "lhrcm"},
		{reverseText, "app++- rev+-", "m"},
		{qsortText, "app++- qs+- part++--", "m"},
		{mergeSortText, "ms+- split+-- merge++-", "m"},
		{timesText, "times++- plus++-", ""},
		{"rev([],A,A). rev([H|T],A,R) :- rev(T,[H|A],R).", "rev++-", "lm"},
	} {
		for _, declared := range []herbrand.Modes{modes(c.modes), nil} {
			if got := classify(t, c.text, declared); got != c.want {
				t.Errorf("%s with modes %v: got %q, want %q", c.text, declared, got, c.want)
			}
		}
	}
}

func TestBorderlineClauses(t *testing.T) {
	for _, c := range []struct{ text, modes, want string }{
		{"p(X,Y) :- p(Y,X).", "p++", "lhrcm"},
		{"p(X) :- q(X,X).", "p+ q++", "hr"},
		{"p(f(X,Y)) :- p(f(Y,X)).", "p+", "lrm"},
		{"p(a) :- p(X).", "p+", ""},
		{"p([],0).", "p+-", "lhr"},
		{"p(X,0).", "p+-", "lhr"},
		{"p([],[],[]).", "p+--", "lhrcm"},
		{"p(X,Z) :- p(Y,Z), p(X,Y).", "p+-", "cm"},
		{"p(X) :- q(X), r(X).", "p+ q+ r+", "lhrm"},
		// The pool allows only the order that gives X back.
		{"p(X) :- q(X), r(X,X).", "p+ q+ r+-", "hrcm"},
		// 2X >= 1 gives 2X >= 2 in the integers, but not in the rationals.
		{"p(X,X,s(0)) :- q(X,X,0).", "p++- q++-", "lhrm"},
		// Each call of p may return as much as all of the input.
		{"p(X,Y,X) :- q. p(X,Y,Y). r(X,Y,Z) :- p(X,Y,A), p(X,Y,B), app(A,B,Z).", "p++- r++- app++-", ""},
		{"p(X,Y) :- X = s(Y).", "p+-", "cm"},
		{"p(X,Y) :- Y is X+1.", "p+-", ""},
		{`p(X) :- \+ q(X).`, "p+", ""},
		{"p(X) :- q(X), !.", "p+", ""},
	} {
		if got := classify(t, c.text, modes(c.modes)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestRejectionsGiveTheReason(t *testing.T) {
	for _, c := range []struct {
		class      classes.Class
		text, want string
	}{
		{classes.Linear, reverseText, "p.pl:1:13: the clause `rev([A|B],C) :- rev(B,D), app(D,[A],C).` is outside the class linear: the variable D of rev(B,D) is not in the head"},
		{classes.Linear, "p(X) :- p(s(X)).", "have 2 symbols, and those of the head only 1"},
		{classes.Linear, "p(f(X,a)) :- q(X,X).", "A occurs more often in q(A,A)"},
		{classes.Hereditary, "p(f(X)) :- p(g(X)).", "g(A) of p(g(A)) is not a subterm"},
		{classes.Reductive, "p(X,Y) :- p(f(X,Y),a).", "f(A,B) of p(f(A,B),a) can be larger"},
		{classes.LinearlyCovering, reverseText, "the input [A] of app(D,[A],C) is not a subterm"},
		{classes.LinearlyModed, timesText, "A + B + 1 >= B + D does not follow from A + B >= D: it fails for the sizes A = 0, B = 2, D = 2"},
	} {
		_, err := c.class.Check(t.Context(), clauses(t, c.text), nil)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v on %s:\ngot  %v\nwant %s", c.class, c.text, err, c.want)
		}
	}
}

func TestWitnessesLeaveOutOnlyWeakerPremises(t *testing.T) {
	p, same, app := herbrand.NewSymbol("p", 2), herbrand.NewSymbol("same", 3), herbrand.NewSymbol("app", 3)
	witnesses, err := classes.LinearlyModed.Witnesses(t.Context(), clauses(t, "same(X,X,X). "+appendText),
		modes("p+- same++- app++-"), []herbrand.Symbol{p}, []herbrand.Symbol{same, app})
	var got []string
	for _, w := range witnesses {
		got = append(got, fmt.Sprint(w[p].J, w[same].J, w[app].J))
	}
	want := []string{"[] [0] [0 1]", "[] [1] [0 1]", "[0] [0] [0 1]", "[0] [1] [0 1]"}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestUnrelatedPredicatesAreNotRetried(t *testing.T) {
	var text strings.Builder
	for i := range 200 {
		fmt.Fprintf(&text, "p%d(X,X,X).\n", i)
	}
	if got := classify(t, text.String()+timesText, nil); got != "" {
		t.Errorf("got %q", got)
	}
}

func ExampleClass_Check() {
	program, _ := parser.Clauses("qsort.pl", qsortText)
	witness, err := classes.LinearlyModed.Check(context.Background(), program, nil)
	fmt.Println(witness.FormatJ(herbrand.NewSymbol("part", 4)), err)
	// Output: J(part/4) = {1} <nil>
}
