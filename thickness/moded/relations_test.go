package moded_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/predictor"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/moded"
)

// relation is an untyped task whose target is a function on lists of digits.
type relation struct {
	name  string
	class class
	f     func(input []int64) []int64
	// smallFirst sorts the stream by size, for a class that is slow without that.
	smallFirst bool
}

const mergeText = `merge([],L,L). merge(L,[],L).
	merge([X|A],[Y|B],[X|C]) :- X =< Y, merge(A,[Y|B],C).
	merge([X|A],[Y|B],[Y|C]) :- X > Y, merge([X|A],B,C).`

var relations = []relation{
	{"reverse", reverse, func(x []int64) []int64 { slices.Reverse(x); return x }, false},
	{
		"isort", class{heads: "p(+_,-_)", body: "merge(+_,+_,-_)", background: mergeText, symbols: lists, m: 2, k: 2, depth: 1, build: 1},
		func(x []int64) []int64 { slices.Sort(x); return x }, false,
	},
	{
		"swap pairs", class{heads: "p(+_,-_)", symbols: lists, m: 3, k: 1, depth: 2, build: 1},
		func(x []int64) []int64 {
			for i := 1; i < len(x); i += 2 {
				x[i-1], x[i] = x[i], x[i-1]
			}
			return x
		}, false,
	},
	{
		"rotate", reverse,
		func(x []int64) []int64 { first := min(1, len(x)); return slices.Concat(x[first:], x[:first]) }, false,
	},
	{
		"drop last", class{heads: "p(+_,-_)", symbols: lists, m: 3, k: 1, depth: 2, build: 1, covering: true},
		func(x []int64) []int64 { return x[:max(len(x)-1, 0)] }, false,
	},
	{
		"map", class{heads: "p(+_,-_)", body: "next(+_,-_)", symbols: lists, m: 2, k: 2, depth: 1, build: 1, covering: true,
			background: "next(0,1). next(1,2). next(2,3). next(3,4). next(4,5). next(5,6). next(6,7). next(7,8). next(8,9). next(9,0)."},
		func(x []int64) []int64 {
			for i := range x {
				x[i] = (x[i] + 1) % 10
			}
			return x
		}, false,
	},
	{
		"keep evens", class{heads: "p(+_,-_)", body: "even(+_), odd(+_)", symbols: lists, m: 3, k: 2, depth: 1,
			background: "even(0). even(2). even(4). even(6). even(8). odd(1). odd(3). odd(5). odd(7). odd(9)."},
		func(x []int64) []int64 { return slices.DeleteFunc(x, func(n int64) bool { return n%2 == 1 }) }, true,
	},
}

func digitList(digits []int64) *herbrand.Term {
	elements := make([]*herbrand.Term, len(digits))
	for i, digit := range digits {
		elements[i] = herbrand.Int(digit)
	}
	return herbrand.List(elements...)
}

// examples returns true atoms, and as many whose output is edited or is the input.
func (r relation) examples(seed uint64, n int) []thickness.Example {
	random := rand.New(rand.NewPCG(seed, 0))
	examples := make([]thickness.Example, n)
	for i := range examples {
		input := make([]int64, random.IntN(9))
		for k := range input {
			input[k] = random.Int64N(10)
		}
		right := r.f(slices.Clone(input))
		output := slices.Clone(right)
		switch at := random.IntN(len(output) + 1); random.IntN(6) {
		case 0:
			output = slices.Insert(output, at, random.Int64N(10))
		case 1:
			output = slices.Delete(output, at, min(at+1, len(output)))
		case 2:
			output = input
		}
		examples[i] = thickness.Example{Object: herbrand.Compound("p", digitList(input), digitList(output)), Label: slices.Equal(output, right)}
	}
	if r.smallFirst {
		slices.SortStableFunc(examples, func(a, b thickness.Example) int { return a.Object.Size() - b.Object.Size() })
	}
	return examples
}

func (r relation) predict(t testing.TB, seed uint64) *predictor.Predictor {
	p := must(predictor.New(must(moded.New(r.class.bias())), predictor.Options{Counting: predictor.Bound}))
	for _, example := range r.examples(seed, 600) {
		if _, err := p.Observe(t.Context(), example); err != nil {
			t.Fatal(err)
		}
	}
	return p
}

func TestUntypedRelationsAreLearnedOnline(t *testing.T) {
	for _, r := range relations {
		p := r.predict(t, 1)
		for _, example := range r.examples(2, 200) {
			if verdict, err := p.Predict(t.Context(), example.Object); err != nil || (verdict == thickness.Holds) != example.Label {
				t.Fatalf("%s: %v, %v on %v", r.name, verdict, err, example)
			}
		}
	}
}

// A search that has counted only tries its members on the examples that follow.
func TestRecountsAgreeWithFreshCounts(t *testing.T) {
	typed := class{heads: "p(+l,-r)", body: "append(+r,+r,-r)", symbols: typedLists + ", r = [], r = [e|r]", m: 2, k: 2, depth: 1, build: 1}
	framework, examples := must(moded.New(typed.bias())), sample("pos(p([],[])). pos(p([a,b,c],[c,b,a])). pos(p([d],[d])). neg(p([a,b],[b])).")
	kept := framework.NewSearch(examples, thickness.Options{})
	must(kept.Least(unlimited()))
	first := must(kept.Count(unlimited(), 2))
	for _, atom := range list("p([a,b,c],[c]), p([a],[]), p([a,b],[]), p([a,b,c],[b,a])") {
		must(examples.Add(thickness.Example{Object: atom}))
		fresh := framework.NewSearch(examples, thickness.Options{})
		must(fresh.Least(unlimited()))
		if got, want := must(kept.Count(unlimited(), 2)), must(fresh.Count(unlimited(), 2)); got.Cmp(want) != 0 {
			t.Errorf("after %v, counted %v, want %v", atom, got, want)
		}
	}
	if last := must(kept.Count(unlimited(), 2)); last.Sign() == 0 || last.Cmp(first) >= 0 {
		t.Errorf("the count went from %v to %v", first, last)
	}
}

// BenchmarkWrongLabel proves that nothing fits once one of 600 examples is flipped.
func BenchmarkWrongLabel(b *testing.B) {
	for _, r := range relations[:2] {
		examples := r.examples(1, 600)
		wrong := examples[slices.IndexFunc(examples, func(x thickness.Example) bool { return x.Label && x.Object.Size() > 20 })]
		examples = slices.DeleteFunc(examples, func(x thickness.Example) bool { return x.Object.Equal(wrong.Object) })
		wrong.Label = false
		framework, sample := must(moded.New(r.class.bias())), must(thickness.NewSample(append(examples, wrong)...))
		b.Run(r.name, func(b *testing.B) {
			for b.Loop() {
				if result := must(framework.NewSearch(sample, thickness.Options{}).Least(unlimited())); result.Program != nil {
					b.Fatal(result.Program)
				}
			}
		})
	}
}

// BenchmarkThreeClauses keeps the even elements, with types, from a stream in random order.
func BenchmarkThreeClauses(b *testing.B) {
	r := relations[len(relations)-1]
	r.class.heads, r.class.body, r.class.symbols, r.smallFirst = "p(+l,-l)", "even(+e), odd(+e)", typedLists, false
	r.benchmark(b, 8)
}

// BenchmarkOnline is a whole run over 600 examples, without counting.
func BenchmarkOnline(b *testing.B) {
	for _, r := range relations {
		r.benchmark(b, 3)
	}
}

func (r relation) benchmark(b *testing.B, seeds uint64) {
	for seed := range seeds {
		b.Run(fmt.Sprint(r.name, "/seed ", seed+1), func(b *testing.B) {
			for b.Loop() {
				r.predict(b, seed+1)
			}
		})
	}
}
