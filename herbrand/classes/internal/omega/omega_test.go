package omega

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func satisfies(system []Inequality, point ...int) bool {
	for _, inequality := range system {
		value := inequality[0]
		for i, x := range point {
			value += inequality[i+1] * x
		}
		if value < 0 {
			return false
		}
	}
	return true
}

func solvableInBox(system []Inequality, side int) bool {
	for n := range side * side * side {
		if satisfies(system, n%side, n/side%side, n/side/side) {
			return true
		}
	}
	return false
}

func isSolution(system []Inequality, values []*big.Int) bool {
	var point []int
	for _, value := range values[1:] {
		if value.Sign() < 0 {
			return false
		}
		point = append(point, int(value.Int64()))
	}
	return satisfies(system, point...)
}

func TestRationalSolutionsDoNotCount(t *testing.T) {
	for _, system := range [][]Inequality{
		{{-1, 2, -2}, {1, -2, 2}},                                // 2x − 2y = 1, unbounded
		{{-27, 11, 13}, {45, -11, -13}, {10, 7, -9}, {4, -7, 9}}, // Pugh's, with an empty dark shadow
	} {
		if values, err := Solve(system); values != nil || err != nil {
			t.Errorf("%v: got %v, %v", system, values, err)
		}
	}
}

func TestAgainstEnumeration(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	solved := 0
	const cases = 2000
	for range cases {
		var system []Inequality
		for range 2 {
			// Thin slabs, whose integer points are sparse.
			a, b, c, d := random.IntN(41)-20, random.IntN(15)-7, random.IntN(15)-7, random.IntN(15)-7
			system = append(system, Inequality{a, b, c, d}, Inequality{random.IntN(4) - a, -b, -c, -d})
		}
		values, err := Solve(system)
		switch {
		case err != nil:
			t.Fatalf("%v: %v", system, err)
		case values == nil && solvableInBox(system, 16):
			t.Fatalf("%v has a solution", system)
		case values != nil && !isSolution(system, values):
			t.Fatalf("%v does not solve %v", values, system)
		case values != nil:
			solved++
		}
	}
	if solved < cases/10 || solved > cases*9/10 {
		t.Errorf("%d of %d systems are solvable, so one answer is hardly tested", solved, cases)
	}
}
