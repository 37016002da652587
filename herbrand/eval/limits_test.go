package eval_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/eval"
)

// steps returns the work that the right verdict on an atom takes.
func steps(t *testing.T, program *eval.Program, atom *herbrand.Term, want bool) int64 {
	t.Helper()
	machine := program.NewMachine()
	if got, err := machine.Holds(t.Context(), atom); got != herbrand.Decided(want) {
		t.Fatalf("%v is %v (%v), want %v", atom.Abridge(20), got, err, want)
	}
	return machine.Steps()
}

func TestLongListsTakeLinearWork(t *testing.T) {
	for _, c := range []struct {
		program string
		holds   bool
	}{
		{"p([], []). p([H|T], [H|U]) :- p(T, U).", true},
		{"p(X, Y) :- p(Y, X). p([], []). p([H|T], [H|U]) :- p(T, U).", true},
		{"p([_|T], Y) :- p(T, Y). p([_|T], Y) :- p(T, Y).", false},
		{"p([], _). p([_|T], Y) :- p(T, Y), p(T, Y).", true},
		{"p(X, _) :- q(X), fail. q([]). q([_|T]) :- q(T), r. r. r.", false},
		{"p(X, Y) :- q(X, [], Z), q(Z, [], Y). q([], A, A). q([H|T], A, R) :- q(T, [H|A], R).", true},
		{"p(X, Y) :- q(X, Z), Z = Y. q([], []). q([H|T], R) :- q(T, U), c(H, U, R). c(H, T, [H|T]).", true},
		{"p(X, Y) :- length(X, N), length(Z, N), msort(Y, Z), findall(E, member(E, Z), X).", true},
	} {
		work := func(n int) int64 {
			return steps(t, load(t, c.program), herbrand.Compound("p", ascending(n), ascending(n)), c.holds)
		}
		if short, long := work(4000), work(40_000); long > 12*short {
			t.Errorf("%s\ntakes %d steps for 4,000 elements and %d for 40,000", c.program, short, long)
		}
	}
}

func TestLargeComputationsAreDecided(t *testing.T) {
	program := load(t, lists+"\nd0.\n"+repeated(60, "d%[2]d :- d%[1]d, d%[1]d. e%[1]d :- e%[2]d. e%[1]d :- e%[2]d.")+`
		e60 :- fail.
		fib(0, 1). fib(1, 1).
		fib(N, F) :- N > 1, A is N - 1, B is N - 2, fib(A, G), fib(B, H), F is G + H.
		left(0, a). left(N, f(T, a)) :- N > 0, M is N - 1, left(M, T).
		twice(0, a). twice(N, f(T, T)) :- N > 0, M is N - 1, twice(M, T).`)
	shuffled := rand.New(rand.NewPCG(1, 1)).Perm(3000)
	for _, goal := range []*herbrand.Term{
		herbrand.Compound("app", ascending(200_000), herbrand.Nil(), ascending(200_000)),
		herbrand.Compound("rev", ascending(700), numbers(700, func(i int) int { return 699 - i })),
		herbrand.Compound("qsort", numbers(3000, func(i int) int { return shuffled[i] }), ascending(3000)),
		term(t, `d60, \+ e0`),
		term(t, "fib(100, 573147844013817084101)"),
		term(t, "left(100000, S), left(100000, T), S = T, S == T, ground(S)"),
		term(t, "twice(100, T), X = g(T), copy_term(X, _)"),
	} {
		steps(t, program, goal, true)
	}
}

func TestDeterministicLoopsNeedLittleMemory(t *testing.T) {
	program := load(t, lists+`
		churn(0, L, L).
		churn(N, L, R) :- N > 0, M is N - 1, app(L, [], K), churn(M, K, R).
	`).Limited(eval.Limits{Memory: 4 << 20})
	for _, goal := range []string{"count(300000)", "churn(100000, [a,X,c], [a,b,c]), X == b", "between(1, 200000, X), X >= 200000"} {
		steps(t, program, term(t, goal), true)
	}
}

func TestCollectionKeepsSharedPartsShared(t *testing.T) {
	program := load(t, "grow(0, _). grow(N, X) :- N > 0, M is N - 1, grow(M, f(X, _)), nonvar(X).")
	if work := steps(t, program, term(t, "grow(50000, a)"), true); work > 2_000_000 {
		t.Errorf("it took %d steps", work)
	}
}

func TestEndlessProgramsAreUnknown(t *testing.T) {
	for _, text := range []string{
		"p :- q(0). q(X) :- q(s(X)).",
		"p :- q(X), r(X). q(0). q(s(X)) :- q(X). r(a).",
		"p :- q(a). q(X) :- q(f(X, X)).",
		"p :- q(_). q(X) :- q(f(X, _)), r. r.",
		"p :- q(99, X), copy_term(X, Y), findall(Y, true, _), p. q(0, _). q(N, f(T, T)) :- N > 0, M is N - 1, q(M, T).",
		"p :- append(_, _, _), fail.",
		"p :- !, p.",
		`p :- \+ p.`,
		"p :- call(p), true.",
		"p :- findall(X, between(1, inf, X), _).",
		"p :- length(_, N), N < 0.",
		"p :- q(2). q(X) :- Y is X * X, q(Y).",
		"p :- q(a). q(X) :- atom_concat(X, X, Y), q(Y).",
		"p :- X is 7 ^ (7 ^ 77), X > 0.",
		"p :- functor(_, f, 4000000000).",
		"p :- q(99, X), q(99, Y), X = Y. q(0, _). q(N, f(T, T)) :- N > 0, M is N - 1, q(M, T).",
		"p :- q(99, X), _ is X. q(0, 1). q(N, T + T) :- N > 0, M is N - 1, q(M, T).",
		"p :- q(99, X), call(X). q(0, true). q(N, (T, T)) :- N > 0, M is N - 1, q(M, T).",
	} {
		machine := load(t, text).Limited(eval.Limits{Steps: 100_000, Memory: 8 << 20}).NewMachine()
		verdict, err := machine.Holds(t.Context(), term(t, "p"))
		if verdict != herbrand.Unknown || !errors.Is(err, eval.ErrLimit) {
			t.Errorf("%s\ngives %v, %v", text, verdict, err)
		}
		first := machine.Steps()
		if _, again := machine.Holds(t.Context(), term(t, "p")); machine.Steps() != first || fmt.Sprint(again) != fmt.Sprint(err) {
			t.Errorf("%s\nends after %d steps with %v, and then after %d with %v", text, first, err, machine.Steps(), again)
		}
	}
}

func TestNoStepLimitGivesAWrongVerdict(t *testing.T) {
	machine := load(t, randomGraph(12)).NewMachine()
	for goal, want := range map[string]bool{"double(1,a)": false, "left(1,X), right(X,X)": true, `\+ right(1,a)`: true} {
		verdict := herbrand.Unknown
		for machine.Limits.Steps = 1; verdict == herbrand.Unknown; machine.Limits.Steps += 7 {
			verdict, _ = machine.Holds(t.Context(), term(t, goal))
		}
		if verdict != herbrand.Decided(want) {
			t.Errorf("%s is %v in %d steps", goal, verdict, machine.Steps())
		}
	}
}

func TestAnEndedContextStopsTheQuery(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	cause := errors.New("enough")
	var last error
	for _, last = range load(t, "p(1). p(2) :- !, p(2).").Answers(ctx, term(t, "p(X)")) {
		cancel(cause)
	}
	if !errors.Is(last, cause) {
		t.Errorf("got %v", last)
	}
}

func TestDeepTermsAreRefusedNotOverflowed(t *testing.T) {
	program := load(t, "sum(0, 1). sum(N, T + 1) :- N > 0, M is N - 1, sum(M, T).")
	if got := answers(t, program, "sum(260000, T)"); !strings.Contains(got, "nested more than") {
		t.Errorf("got %.200s", got)
	}
}

func TestMemoryStaysFlatOverManyQueries(t *testing.T) {
	program := load(t, lists+"swap(X, Y) :- swap(Y, X). swap(X, Y) :- app(X, X, Y).")
	swap := herbrand.NewSymbol("swap", 2)
	liveAfter := func(queries int) int64 {
		for i := range queries {
			list := herbrand.List(herbrand.Int(int64(i)))
			expect(t, program, herbrand.Apply(swap, list, list), false)
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // the second empties the pools
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	if before, after := liveAfter(100), liveAfter(50_000); after-before > 200_000 {
		t.Errorf("live memory grew from %d to %d bytes", before, after)
	}
	runtime.KeepAlive(program)
}
