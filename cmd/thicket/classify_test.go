package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func classifyText(t *testing.T, text string, flags ...string) outcome {
	t.Helper()
	path := filepath.Join(folder(t, map[string]string{"p.pl": text}), "p.pl")
	return thicket(t, "", append([]string{"classify", path}, flags...)...)
}

// quicksort takes append from the library.
const quicksort = `:- mode(part(+, +, -, -)).
qs([], []).
qs([H|T], S) :- part(T, H, L, G), qs(L, A), qs(G, B), append(A, [H|B], S).
part([], _, [], []).
part([X|T], P, [X|L], G) :- X =< P, part(T, P, L, G).
part([X|T], P, L, [X|G]) :- X > P, part(T, P, L, G).
`

func TestClassifyGivesJAndReasons(t *testing.T) {
	classifyText(t, quicksort).expect(t, statusDone,
		"linearly_moded     yes", "p.pl:3:1: qs([A|B],C) :- ", "the variable D of part(B,A,D,E) is not in the head",
		"part/4 has modes (+,+,-,-); J(part/4) = {1}", "append/3 has modes (+,+,-), inferred; J(append/3) = {1,2}")
	classifyText(t, quicksort, "--json").expect(t, statusDone,
		`{"linear":false,"hereditary":false,"reductive":false,"linearly_covering":false,"linearly_moded":true,`,
		`"part/4":[1]`, `"qs/2":["+","-"]`, `"linearly_covering":{"position":`)
}

func TestClassifyShowsSizesThatBreakAnInequality(t *testing.T) {
	classifyText(t, ":- mode(double(+,-)).\ndouble(0,0).\ndouble(s(X),s(s(Y))) :- double(X,Y).", "--json").expect(t, statusDone,
		`"linearly_moded":false`, `"j":null`, "p.pl:3:1", "A + 1 >= B + 2 does not follow from A >= B: it fails for the sizes A = 0, B = 0")
}

func TestClassifyGivesTheAnswersThatItCan(t *testing.T) {
	long := "ok.\np(X) :- q(X)" + strings.Repeat(", q(X)", 300) + "."
	classifyText(t, long, "--json").expect(t, statusFailed, `"reductive":true,"linearly_covering":null,"linearly_moded":null`, "p.pl:2:1: this body has 301 atoms")
	classifyText(t, long).expect(t, statusFailed, "linear             yes", "linearly_moded     unknown")
}

func TestClassifyOddPrograms(t *testing.T) {
	classifyText(t, "", "--json").expect(t, statusDone, `"linear":true`, `"linearly_moded":true`)
	classifyText(t, "ok :- a, b. a.", "--json").expect(t, statusDone, `"linearly_covering":true`)
	classifyText(t, "p(X) :- X.").expect(t, statusDone, "linearly_moded     no", "not a definite clause")
	classifyText(t, "p(X :- q.").expect(t, statusFailed, "p.pl:1:")
}
