// Package coinit is the framework of COINIT, the paper's first example of a
// class with the mistake bound ω and no finite one. An object is a natural
// number of any size, and the rule i defines {i, i+1, ...}. Every answer is in
// closed form.
package coinit

import (
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
)

type framework struct{ maxRules int }

// New returns COINIT with at most m rules, by default one. More define nothing new.
func New(m definite.Limit) (thickness.Framework, error) {
	f := framework{m.Or(1)}
	return f, thickness.CheckMaxRules(f.maxRules)
}

func (f framework) Class() thickness.Class { return thickness.NewClass("coinit", f.maxRules) }

func (framework) Check(x thickness.Object) error {
	if integer := x.Kind() == herbrand.KindInteger || x.Kind() == herbrand.KindBigInteger; !integer || x.BigInt().Sign() < 0 {
		return fmt.Errorf("%v is not a natural number", x)
	}
	return nil
}

func (framework) Language(p thickness.Program) thickness.Language {
	return thickness.Decidable(func(x thickness.Object) bool {
		n := x.BigInt()
		return slices.ContainsFunc(p, func(r thickness.Rule) bool { return r.(rule).start.Cmp(n) <= 0 })
	})
}

func (framework) NewSearch(sample *thickness.Sample, _ thickness.Options) thickness.Search {
	return &search{sample: sample, low: new(big.Int)}
}

// A rule's symbols are its decimal digits, so that the order of hypotheses is that of the numbers.
type rule struct{ start *big.Int }

func (r rule) String() string       { return r.start.String() }
func (r rule) Size() thickness.Size { return thickness.Size{Literals: 1, Symbols: len(r.String())} }

// A search keeps the interval of consistent rules: from one past the greatest
// negative example to the least positive one.
type search struct {
	sample        *thickness.Sample
	seen          int
	low, high     *big.Int
	lowAt, highAt int // the places of the examples that set them
}

// count returns the number of members with j rules. A second rule is never needed.
func (s *search) count(j int) *big.Int {
	for ; s.seen < s.sample.Len(); s.seen++ {
		example := s.sample.At(s.seen)
		switch n := example.Object.BigInt(); {
		case example.Label && (s.high == nil || n.Cmp(s.high) < 0):
			s.high, s.highAt = n, s.seen
		case !example.Label && n.Cmp(s.low) >= 0:
			s.low, s.lowAt = successor(n), s.seen
		}
	}
	if j > 1 || s.low.Cmp(s.high) > 0 {
		return new(big.Int)
	}
	return successor(new(big.Int).Sub(s.high, s.low))
}

func successor(n *big.Int) *big.Int { return new(big.Int).Add(n, big.NewInt(1)) }

func (s *search) Least(*thickness.Budget) (thickness.Result, error) {
	if s.count(1).Sign() == 0 {
		return thickness.Result{Conflict: []int{min(s.lowAt, s.highAt), max(s.lowAt, s.highAt)}}, nil
	}
	return thickness.Result{Program: thickness.Program{rule{s.low}}}, nil
}

func (s *search) Bound(j int) *big.Int { return s.count(j) }

func (s *search) Count(_ *thickness.Budget, j int) (*big.Int, error) { return s.count(j), nil }

// memberSteps prices making one member.
const memberSteps = 4

func (s *search) Members(budget *thickness.Budget, j int) iter.Seq2[thickness.Program, error] {
	return func(yield func(thickness.Program, error) bool) {
		if s.count(j).Sign() == 0 {
			return
		}
		for n := s.low; n.Cmp(s.high) <= 0; n = successor(n) {
			if err := budget.Spend(memberSteps); err != nil {
				yield(nil, err)
				return
			}
			if !yield(thickness.Program{rule{n}}, nil) {
				return
			}
		}
	}
}
