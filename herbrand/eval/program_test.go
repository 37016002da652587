package eval_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/herbrand/library"
)

const cycle = `e(a,b). e(b,c). e(c,a). path(X,Y) :- e(X,Z), path(Z,Y). path(X,Y) :- e(X,Y). `

func TestAnswers(t *testing.T) {
	for _, c := range []struct{ why, program, goal, want string }{
		{"left recursion", "lt(X,Y) :- lt(X,Z), next(Z,Y). lt(X,Y) :- next(X,Y).\n" + repeated(9, "next(%d,%d)."),
			`lt(1,4), \+ lt(4,1)`, `lt(1,4),\+lt(4,1)`},
		{"a comment that ends in two stars", "/* note **/ ok.", "ok", "ok"},
		{"the occurs check", "same(X,X). p(1) :- same(Y,f(Y)). p(2) :- q(Y,Y). q(X,f(X)). p(3) :- r(Y,Y). r(f(X),X).", "p(X)", ""},
		{"the occurs check, far down", "p :- length(L,100), append(L,T,M), T = [M].", "p", ""},
		{"each answer once", "p(1). p(X). p(1). p(Y).", "p(X)", "p(1) p(A)"},
		{"a definition hides a built-in", "succ(a,b). is_list(x). not(y).", "succ(X,Y), is_list(Z), not(W)", "succ(a,b),is_list(x),not(y)"},
		{"but not from the library", "append(_,_,no).", "append([[1],[2]],X)", "append([[1],[2]],[1,2])"},
		{"a cycle under findall", cycle + "n(N) :- findall(Y, path(a,Y), L), length(L,N).", "n(N)", "n(3)"},
		{"a cycle in a condition", cycle + "p(R) :- ( path(a,z) -> R = yes ; path(a,_), ! , R = no ).", "p(R)", "p(no)"},
		{"recursion over procedural calls", "up(X,Y) :- X < 3, !, Y is X+1. up(_,0). to(X,Y) :- to(X,Z), up(Z,Y). to(X,X).",
			"setof(Y, to(1,Y), L)", "setof(A,to(1,A),[0,1,2,3])"},
		{"recursion through a disjunction", "e(1,2). e(2,1). p(X,Y) :- ( p(X,Z), ( Z > 1 -> Y = big ; fail ) ; e(X,Y) ), true. ",
			"p(2,Y)", "p(2,1)"},
		{"an answer in an infinite table", "nat(0). nat(s(X)) :- nat(X). big :- nat(X), size(X,50). size(0,0). size(s(X),N) :- size(X,M), N is M+1.",
			"big", "big"},
		{"an output that grows when it is given", "p(s(A),s(A)). p(A,B) :- p(A,s(B)). p(A,B) :- p(A,f(B)).",
			`\+ p(0,0), p(s(s(0)),0), \+ p(s(0),1)`, `\+p(0,0),p(s(s(0)),0),\+p(s(0),1)`},
		{"an output that grows around a variable", "p(0,0). p(A,0) :- p(A,s(B)). p(A,B) :- p(A,s(B)).", "p(s(s(0)),0)", ""},
		{"an argument that grows and ends", "n(0,X,X). n(s(N),X,Z) :- n(N,X,Y), n(N,s(Y),Z). p :- n(s(s(s(s(s(s(s(s(s(s(s(s(0)))))))))))),0,_).", "p", "p"},
		{"a rule among many facts", repeated(20, "p(%d,%d).") + "p(X,any) :- X = 3. p(3,f(_)). p(3,last).", "p(3,Y)",
			"p(3,4) p(3,any) p(3,f(A)) p(3,last)"},
		{"an index on symbols", repeated(20, "p(f%d(_),%d).") + "p(_,any).", "p(f7(a),Y)", "p(f7(a),8) p(f7(a),any)"},
	} {
		if got := answers(t, load(t, c.program), c.goal); got != c.want {
			t.Errorf("%s: got %s, want %s", c.why, got, c.want)
		}
	}
}

func TestErrorsNameTheClauseAndTheCall(t *testing.T) {
	for _, c := range []struct {
		program string
		kind    eval.ErrorKind
		want    string
	}{
		{"q.\np(X) :- q, r(X, _).", eval.Undefined, "test.pl:2:1: undefined predicate r/2, called as r(a,_), in the clause p(A) :- q, r(A,B)."},
		{"p(X) :- write(X).", eval.Undefined, "undefined predicate write/1"},
		{"p(X) :- maplist(r, [X]).", eval.Undefined, "test.pl:1:1: undefined predicate r/1, called as r(a)"},
		{"p(_) :- _ > 1.", eval.Instantiation, "test.pl:1:1: instantiation error: _>1 needs more of its arguments bound"},
		{"p(X) :- succ(X, _).", eval.Type, "type error: succ(a,_) needs a natural number, not a, in the clause p(A) :- succ(A,B)."},
		{"p(X) :- sum_list([1,X], _).", eval.Type, "test.pl:1:1: type error: sum_list([1,a],_) needs a number, not a"},
		{"p(_) :- _ is 1 mod 0.", eval.Evaluation, "evaluation error: _ is 1 mod 0 divides by zero"},
	} {
		verdict, err := load(t, c.program).Holds(t.Context(), term(t, "p(a)"))
		fault, ok := errors.AsType[*eval.CallError](err)
		if verdict != herbrand.Unknown || !ok || fault.Kind != c.kind || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s\ngives %v, %v", c.program, verdict, err)
		}
	}
}

func TestAnErrorBeyondTheFirstAnswerIsNotMet(t *testing.T) {
	machine := load(t, cycle+"n(0). n(Y) :- n(X), Y is 1 / X. some :- n(_).").NewMachine()
	machine.KeepTables = true
	for _, goal := range []string{`\+ path(a,z)`, "some"} {
		if verdict, err := machine.Holds(t.Context(), term(t, goal)); verdict != herbrand.Holds {
			t.Errorf("%s is %v (%v)", goal, verdict, err)
		}
	}
}

func TestDeclarations(t *testing.T) {
	program := load(t, "p(1). p(1). n(N) :- aggregate_all(count, (p(_) ; q), N).",
		eval.Table(herbrand.NewSymbol("p", 1)), eval.Dynamic(herbrand.NewSymbol("q", 0)))
	if got := answers(t, program, "n(N)"); got != "n(1)" {
		t.Errorf("got %s", got)
	}
	if _, err := library.Load(clauses(t, `ok. \+ a.`)); err == nil || !strings.Contains(err.Error(), "test.pl:1:5") {
		t.Errorf("a clause for negation gives %v", err)
	}
}

func TestWithAddsClauses(t *testing.T) {
	background := load(t, "e(1,2). t(0). u(X) :- v(X). w(X) :- last([X], X), e(X,_). m(G) :- G.")
	for _, c := range []struct{ added, goal, want string }{
		{"p(X) :- e(X,_).", "p(X)", "p(1)"},
		{"p(X) :- e(X,_).", "m(p(X))", "m(p(1))"},
		{"t(X) :- e(_,X).", "t(X)", "t(0) t(2)"},
		{"e(5,6).", "w(X)", "w(1) w(5)"},
		{"v(X) :- u(X). v(7).", "u(X)", "u(7)"},
		{"member(a,b).", "member(X,Y)", "member(a,b)"},
		{"last(_,_) :- fail.", "w(X)", ""},
	} {
		if got := answers(t, background.With(clauses(t, c.added)), c.goal); got != c.want {
			t.Errorf("with %s got %s, want %s", c.added, got, c.want)
		}
	}
	if got := answers(t, background, "w(X) ; t(X)"); got != "w(1);t(1) w(0);t(0)" {
		t.Errorf("the background changed: %s", got)
	}
}

func TestForgivingFailsTheIllTypedCall(t *testing.T) {
	reports := 0
	background := load(t, `
		not_big(X) :- \+ X > 5.
		some(X) :- member(Y, [1, a, 2]), X is Y.
		loop(X, Y) :- loop(X, Y).  loop(X, Y) :- Y is X + 1.
	`).Forgiving(func(*eval.CallError) { reports++ })
	for _, c := range []struct{ added, goal, want string }{
		{"f(X) :- succ([1], X). f(X) :- X is 1 / 0. f(ok).", "f(X)", "f(ok)"},
		{"f(X) :- member(X, [a, 1]), not_big(X).", "f(X)", "f(1)"},
		{"f(X) :- some(X). f(last).", "f(X)", "f(1) f(last)"},
		{"f(X) :- f(Y), succ(X, Y). f(a). f(2).", "f(0)", "f(0)"},
		{"f(Y) :- member(X, [a, 1, a]), loop(X, Y).", "f(Y)", "f(2)"},
		{"", "not_big(a)", ""},
	} {
		reports = 0
		if got := answers(t, background.With(clauses(t, c.added)), c.goal); got != c.want || reports == 0 {
			t.Errorf("with %s got %s after %d reports, want %s", c.added, got, reports, c.want)
		}
	}
}

func TestInspection(t *testing.T) {
	program := load(t, "e(1). e(2). g(_). p(X) :- e(X), member(X, [1]). q(X) :- maplist(p, X). r :- missing(1). s :- r.")
	symbol := func(text string) herbrand.Symbol { return term(t, text).Symbol() }
	if facts, ok := program.Facts(symbol("e(_)")); !ok || fmt.Sprint(facts) != "[e(1) e(2)]" {
		t.Errorf("facts: %v, %v", facts, ok)
	}
	if _, ok := program.Facts(symbol("g(_)")); ok {
		t.Error("g/1 is not ground")
	}
	if !program.Pure(symbol("p(_)")) || program.Pure(symbol("q(_)")) || !program.Defines(symbol("once(_)")) || program.Defines(symbol("z")) {
		t.Error("Pure or Defines is wrong")
	}
	if reached, err := program.Reachable(symbol("q(_)")); err != nil || len(reached) != 4 {
		t.Errorf("reached %v, %v", reached, err)
	}
	if _, err := program.Reachable(symbol("s")); err == nil || !strings.Contains(err.Error(), "missing/1") {
		t.Errorf("got %v", err)
	}
}

func TestNeedTables(t *testing.T) {
	for text, want := range map[string]string{
		lists: "[sub/2 qsort/2 part/4 count/1]",
		cycle: "[path/2]",
		"mirror(l,l). mirror(n(A,X,B),n(C,X,D)) :- mirror(A,D), mirror(B,C).":   "[]",
		"in(X,n(_,X,_)). in(X,n(L,_,_)) :- in(X,L). in(X,n(_,_,R)) :- in(X,R).": "[]",
		"p(X,Y) :- p(Y,X). p(a,b).":                                                      "[p/2]",
		"t(l). t(_). t(n(L,R)) :- t(L), t(R).":                                           "[t/1]",
		"p([]). p([_|T]) :- member(_, [a,b]), p(T).":                                     "[p/1]",
		"leq(a,0). leq(X,s(Y)) :- leq(X,Y). some(X) :- leq(X,_).":                        "[leq/2]",
		"element([X|_],X) :- !. element([_|T],X) :- element(T,X). e(X) :- element(X,_).": "[]",
	} {
		if got := fmt.Sprint(load(t, text).NeedTables()); got != want {
			t.Errorf("%s\nneeds %s, want %s", text, got, want)
		}
	}
}

func TestConcurrentQueries(t *testing.T) {
	background := load(t, repeated(200, "e(%d,%d).")+"step(X,Y) :- e(X,Y).")
	hypothesis := clauses(t, "p(X,Y) :- p(Z,Y), step(X,Z). p(X,Y) :- step(X,Y).")
	shared := background.With(hypothesis)
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			atom := herbrand.Compound("p", herbrand.Int(int64(20*i)), herbrand.Int(90))
			expect(t, shared, atom, i < 5)
			expect(t, background.With(hypothesis), atom, i < 5)
			if proof, err := shared.Prove(t.Context(), atom); err != nil || (proof != nil) != (i < 5) {
				t.Errorf("%v: %v, %v", atom, proof, err)
			}
		})
	}
	group.Wait()
}
