package eval_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/library"
)

const lists = `
app([], L, L).
app([H|T], L, [H|R]) :- app(T, L, R).
rev([], []).
rev([H|T], R) :- rev(T, S), app(S, [H], R).
sub([], _).
sub([H|T], [H|U]) :- sub(T, U).
sub(T, [_|U]) :- sub(T, U).
qsort([], []).
qsort([H|T], S) :- part(T, H, L, G), qsort(L, SL), qsort(G, SG), app(SL, [H|SG], S).
part([], _, [], []).
part([X|T], P, [X|L], G) :- X =< P, part(T, P, L, G).
part([X|T], P, L, [X|G]) :- X > P, part(T, P, L, G).
count(0).
count(N) :- N > 0, M is N - 1, count(M).
`

func randomGraph(nodes int) string {
	random := rand.New(rand.NewPCG(1, 1))
	var text strings.Builder
	for i := range 2 * nodes {
		fmt.Fprintf(&text, "edge(%d,%d).\n", i/2, random.IntN(nodes))
	}
	return text.String() + `
		left(X,Y) :- left(X,Z), edge(Z,Y).        left(X,Y) :- edge(X,Y).
		right(X,Y) :- edge(X,Z), right(Z,Y).      right(X,Y) :- edge(X,Y).
		double(X,Y) :- double(X,Z), double(Z,Y).  double(X,Y) :- edge(X,Y).`
}

func BenchmarkHolds(b *testing.B) {
	shuffled := rand.New(rand.NewPCG(1, 1)).Perm(10_000)
	for _, c := range []struct {
		name, program string
		goal          *herbrand.Term
	}{
		{"append-small", lists, term(b, "app([1,2,3,4,5],[6,7],[1,2,3,4,5,6,7])")},
		{"reverse-small", lists, term(b, "rev([1,2,3,4,5],[5,4,3,2,1])")},
		{"subsequence-small", lists, term(b, "sub([1,2,1,3],[1,1,2,2,1,2,1,4])")},
		{"append-200000", lists, herbrand.Compound("app", ascending(200_000), herbrand.Nil(), ascending(200_000))},
		{"reverse-1000", lists, herbrand.Compound("rev", ascending(1000), ascending(1000))},
		{"qsort-10000", lists, herbrand.Compound("qsort", numbers(10_000, func(i int) int { return shuffled[i] }), ascending(10_000))},
		{"count-1000000", lists, term(b, "count(1000000)")},
		{"left-recursion-small", randomGraph(10), term(b, "left(1,a)")},
		{"left-recursion-10000", randomGraph(10_000), term(b, "left(1,a)")},
		{"right-recursion-10000", randomGraph(10_000), term(b, "right(1,a)")},
		{"right-recursion-all-300", randomGraph(300), term(b, "right(X,Y), fail")},
		{"double-recursion-100", randomGraph(100), term(b, "double(1,a)")},
	} {
		b.Run(c.name, func(b *testing.B) {
			machine := load(b, c.program).NewMachine()
			b.ReportAllocs()
			for b.Loop() {
				if _, err := machine.Holds(b.Context(), c.goal); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(machine.Steps()), "steps")
		})
	}
}

func BenchmarkWithAndAsk(b *testing.B) {
	background, goal := load(b, lists), term(b, "last([1,2,3],3)")
	hypothesis := clauses(b, "last([X],X). last([_|T],X) :- last(T,X).")
	b.ReportAllocs()
	for b.Loop() {
		expect(b, background.With(hypothesis), goal, true)
	}
}

func BenchmarkLoadFacts(b *testing.B) {
	facts := clauses(b, repeated(50_000, "edge(%d,%d)."))
	for b.Loop() {
		if _, err := library.Load(facts); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	for name, goal := range map[string]string{"fact": "edge(17,X)", "rule": "next(17,X)", "library": "append([1],[2,3],X)"} {
		b.Run(name, func(b *testing.B) {
			machine, goal := load(b, repeated(50_000, "edge(%d,%d).")+"next(X,Y) :- Y is X+1.").NewMachine(), term(b, goal)
			b.ReportAllocs()
			for b.Loop() {
				if err := machine.Solve(b.Context(), goal, func(*herbrand.Term) bool { return true }); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
