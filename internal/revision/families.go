// Package revision generates revision problems whose target is known, and checks a
// run on one. It serves the tests, the benchmarks and the verify command.
package revision

import (
	"math/rand/v2"
	"slices"

	"github.com/thicket/thicket/revise"
	"github.com/thicket/thicket/revise/formula"
)

// Instance is a problem and a target within its reach.
type Instance struct {
	revise.Problem
	Target formula.Formula
}

// Family makes random instances over n variables, by the given number of edits.
// Edits can undo or hide one another, so the distance may be less.
type Family func(random *rand.Rand, n, edits int) Instance

func universe(n int) *formula.Universe {
	u, err := formula.Numbered(n)
	if err != nil {
		panic(err)
	}
	return u
}

// DNF describes a family of monotone or unate DNFs.
type DNF struct {
	Class       revise.Class
	Terms, Size int
	// Pool is how many variables the terms draw on: few make them overlap. If it is
	// 0 they draw on all. An added literal comes from the pool as often as not.
	Pool int
	// Additions is the share of edits that add a literal. Of the others, one in
	// nine deletes a term.
	Additions float64
}

// Instance is a [Family].
func (d DNF) Instance(random *rand.Rand, n, edits int) Instance {
	signs := random.Uint64()
	anyLiteral := func() formula.Literal {
		v := formula.Variable(random.IntN(n))
		return v.Is(d.Class == revise.MonotoneDNF || signs>>(v%64)&1 == 0)
	}
	pooled := anyLiteral
	if d.Pool > 0 {
		pool := make([]formula.Literal, d.Pool)
		for i := range pool {
			pool[i] = anyLiteral()
		}
		pooled = func() formula.Literal { return pool[random.IntN(len(pool))] }
	}
	terms := make(formula.DNF, d.Terms)
	for i := range terms {
		for range d.Size {
			terms[i] = with(terms[i], pooled())
		}
	}
	problem := revise.Problem{Class: d.Class, Initial: terms.Formula(), Universe: universe(n)}
	for ; edits > 0 && len(terms) > 0; edits-- {
		switch i := random.IntN(len(terms)); {
		case random.Float64() < d.Additions:
			terms[i] = with(terms[i], []func() formula.Literal{pooled, anyLiteral}[random.IntN(2)]())
		case random.IntN(9) == 0 || len(terms[i]) == 0:
			terms = slices.Delete(terms, i, i+1)
		default:
			j := random.IntN(len(terms[i]))
			terms[i] = slices.Delete(terms[i], j, j+1)
		}
	}
	return Instance{problem, terms.Formula()}
}

func with(t formula.Term, l formula.Literal) formula.Term {
	if place, found := slices.BinarySearch(t, l); !found {
		return slices.Insert(t, place, l)
	}
	return t
}

// Shape splits n ≥ 2 leaves: it returns how many go to the first operand of a gate.
type Shape func(random *rand.Rand, n int) int

// Balanced halves the leaves.
func Balanced(_ *rand.Rand, n int) int { return n / 2 }

// Ragged splits them anywhere.
func Ragged(random *rand.Rand, n int) int { return 1 + random.IntN(n-1) }

// Caterpillar hangs one leaf on each node of a spine.
func Caterpillar(_ *rand.Rand, _ int) int { return 1 }

// Comb hangs up to eight leaves on each node of a spine.
func Comb(random *rand.Rand, n int) int { return 1 + random.IntN(min(8, n-1)) }

// Tree describes a family of read-once formulas that use every variable.
type Tree struct {
	Shape Shape
	// Alternation is the chance that a gate is of the other kind than its parent.
	Alternation float64
}

// Instance is a [Family]. The variables are in random order, and a quarter of them
// are negated.
func (t Tree) Instance(random *rand.Rand, n, edits int) Instance {
	order := random.Perm(n)
	leaves := make([][2]string, n) // in the initial formula and in the target
	u := universe(n)
	for i, v := range order {
		name := []string{"!", "", "", ""}[random.IntN(4)] + u.Name(formula.Variable(v))
		leaves[i] = [2]string{name, name}
	}
	for range edits {
		leaves[random.IntN(n)][1] = []string{"false", "true"}[random.IntN(2)]
	}
	var texts [2][]byte
	write := func(initial, target string) {
		texts[0], texts[1] = append(texts[0], initial...), append(texts[1], target...)
	}
	var grow func(leaves [][2]string, gate int)
	grow = func(leaves [][2]string, gate int) {
		if len(leaves) == 1 {
			write(leaves[0][0], leaves[0][1])
			return
		}
		if random.Float64() < t.Alternation {
			gate = 1 - gate
		}
		first, operator := t.Shape(random, len(leaves)), "&|"[gate:gate+1]
		write("(", "(")
		grow(leaves[:first], gate)
		write(operator, operator)
		grow(leaves[first:], gate)
		write(")", ")")
	}
	grow(leaves, random.IntN(2))
	return Instance{revise.Problem{Class: revise.ReadOnce, Initial: parse(u, texts[0]), Universe: u}, parse(u, texts[1])}
}

func parse(u *formula.Universe, text []byte) formula.Formula {
	f, err := u.Parse(string(text))
	if err != nil {
		panic(err) // only a tree deeper than formula.MaxDepth
	}
	return f
}
