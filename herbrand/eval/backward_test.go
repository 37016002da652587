package eval_test

import (
	"testing"

	"github.com/thicket/thicket/herbrand"
)

func TestALongPermutationIsCheckedFromItsResult(t *testing.T) {
	program := load(t, `
		permutation([], []).
		permutation([H|T], P) :- permutation(T, Q), insert(H, Q, P).
		insert(X, L, [X|L]).
		insert(X, [H|T], [H|R]) :- insert(X, T, R).`)
	const n = 40
	rising := numbers(n, func(i int) int { return i })
	expect(t, program, herbrand.Compound("permutation", rising, numbers(n, func(i int) int { return 7 * i % n })), true)
	expect(t, program, herbrand.Compound("permutation", rising, numbers(n, func(i int) int { return min(i, n-2) })), false)
}
