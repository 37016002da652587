package efs

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/internal/angluin"
)

func p(word string) thickness.Object { return herbrand.Compound("p", herbrand.String(word)) }

func overAB(m int) thickness.Framework {
	f, _ := New(Bias{Alphabet: "ab", Heads: []herbrand.Symbol{herbrand.NewSymbol("p", 1)}, MaxClauses: definite.AtMost(m)})
	return f
}

// sampleOf labels every string of at most n letters.
func sampleOf(n int, holds func(string) bool) *thickness.Sample {
	sample := new(thickness.Sample)
	for words := []string{"a", "b"}; len(words[0]) <= n; words = append(words[1:], words[0]+"a", words[0]+"b") {
		_, _ = sample.Add(thickness.Example{Object: p(words[0]), Label: holds(words[0])})
	}
	return sample
}

func ExampleNew() {
	systems, _ := New(Bias{Alphabet: "ab", Heads: []herbrand.Symbol{herbrand.NewSymbol("p", 1)}})
	sample := sampleOf(8, func(word string) bool {
		return word == strings.Repeat("a", len(word)/2)+strings.Repeat("b", len(word)/2)
	})
	result, _ := thickness.Learn(context.Background(), systems, sample, thickness.Options{})
	fmt.Println(result.Program)
	// Output: p("ab").  p("a"+A+"b") :- p(A).
}

func TestLearnsTwoRecursiveClauses(t *testing.T) {
	sample := sampleOf(7, func(word string) bool {
		return word[0] == 'a' && word[len(word)-1] == 'b' && !strings.Contains(word, "ba")
	})
	result, err := thickness.Learn(t.Context(), overAB(3), sample, thickness.Options{})
	if want := `p("ab").  p("a"+A) :- p(A).  p(A+"b") :- p(A).`; err != nil || result.Program.String() != want {
		t.Errorf("got {%v}, %v; want {%s}", result.Program, err, want)
	}
}

func TestMembershipWithCyclesAndLimits(t *testing.T) {
	f := overAB(3).(*framework)
	const a, b = 1, 2
	x, y := angluin.Variable(0), angluin.Variable(1)
	over := func(symbols ...angluin.Symbol) atom { return atom{target, symbols} }
	fact, rotate := f.newClause(over(a, a, b, b)), f.newClause(over(x, y), over(y, x))
	rewrite := f.newClause(over(x, a), over(x, b))
	for _, c := range []struct {
		program thickness.Program
		word    string
		want    thickness.Verdict
	}{
		{thickness.Program{fact, rotate}, "baab", thickness.Holds},
		{thickness.Program{fact, rotate}, "abab", thickness.Fails},
		{thickness.Program{fact, rotate, rewrite}, "aaaaaaaaa", thickness.Fails},
		{thickness.Program{fact, rotate, rewrite}, strings.Repeat("a", 1000), thickness.Unknown},
	} {
		if got, err := f.Language(c.program).Contains(t.Context(), p(c.word)); got != c.want || (err != nil) != (got == thickness.Unknown) {
			t.Errorf("%.20s in {%v}: %v (%v), want %v", c.word, c.program, got, err, c.want)
		}
	}
}

func TestNewRefusesBadPredicates(t *testing.T) {
	for _, heads := range [][]herbrand.Symbol{nil, {herbrand.NewSymbol("p", 0)}} {
		if _, err := New(Bias{Heads: heads}); err == nil {
			t.Errorf("%v is accepted", heads)
		}
	}
}
