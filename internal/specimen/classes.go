package specimen

import (
	"strconv"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/internal/brute"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/coinit"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/dnf"
	"github.com/thicket/thicket/thickness/efs"
	"github.com/thicket/thicket/thickness/pattern"
)

// must is for classes declared in the source, where an error is a bug.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Coinit returns COINIT with at most m rules, over the numbers up to n.
func Coinit(m, n int) Specimen {
	s := Specimen{Framework: must(coinit.New(definite.AtMost(m))), Oracle: brute.Coinit(m, n)}
	for i := range int64(n + 1) {
		s.Universe = append(s.Universe, herbrand.Int(i))
	}
	return s
}

// MonotoneDNF returns the formulas of at most m terms over n variables.
func MonotoneDNF(m, n int) Specimen {
	names := make([]string, n)
	for i := range names {
		names[i] = "x" + strconv.Itoa(i+1)
	}
	return Specimen{must(dnf.New(definite.AtMost(m))), brute.MonotoneDNF(names, m), brute.Assignments(names), nil}
}

// Patterns returns the unions of at most m patterns, over the strings of at most
// n letters from the alphabet and from foreign.
func Patterns(alphabet, foreign string, m, n int) Specimen {
	var universe []thickness.Object
	for _, word := range brute.Words(alphabet+foreign, n) {
		universe = append(universe, herbrand.String(word))
	}
	return Specimen{must(pattern.New(alphabet, definite.AtMost(m))), brute.Patterns(alphabet, m, n), universe, nil}
}

// EFS returns the elementary formal systems of at most m clauses with at most k
// body atoms, over the atoms of at most n letters. There is a predicate for each arity.
func EFS(alphabet string, m, k, n int, arities ...int) Specimen {
	bias := efs.Bias{Alphabet: alphabet, MaxClauses: definite.AtMost(m), MaxBody: definite.AtMost(k)}
	for i, arity := range arities {
		bias.Heads = append(bias.Heads, herbrand.NewSymbol(string('p'+rune(i)), arity))
	}
	return Specimen{must(efs.New(bias)), brute.EFS(alphabet, bias.Heads, m, k, n), brute.StringAtoms(alphabet, bias.Heads[0], n), nil}
}
