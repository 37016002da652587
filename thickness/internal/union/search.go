// Package union is the complete search for frameworks in which the language of a
// program is the union of the languages of its rules, such as unions of patterns
// and DNF formulas. There a program is consistent when each rule excludes every
// negative example and the rules cover the positive ones between them, so all
// that a framework need supply is a search for single rules.
package union

import (
	"iter"
	"math/big"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/thicket/thicket/thickness"
)

// Space is a set of rules of one literal each, over objects encoded as X. It
// serves one search.
type Space[X any] interface {
	Encode(x thickness.Object) X
	// Size grows with the number of rules that cover x.
	Size(x X) int
	// Relevant returns at least the number of rules that cover x.
	Relevant(x X) *big.Int
	// Covers returns the membership test of a rule, good until the next call.
	Covers(rule thickness.Rule) func(X) bool
	// Start returns a cursor before the smallest rule.
	Start() Cursor[X]
	// Rules yields each rule that answers q, with the positive examples that it
	// covers. Like Classes, it may stop once the budget is used up.
	Rules(budget *thickness.Budget, q Query[X]) iter.Seq[Class]
	// Classes yields the same rules without naming them, in groups where it can.
	Classes(budget *thickness.Budget, q Query[X]) iter.Seq[Class]
}

// Query asks for rules that cover all of Required and none of Negative.
type Query[X any] struct {
	// Required has the smallest object first.
	Required, Negative []X
	// Positive are the objects that the Cover of a [Class] refers to.
	Positive []X
}

// Class is a number of rules that cover the same positive examples.
type Class struct {
	Cover *bitset.BitSet
	Count *big.Int
	// Rule is set by Space.Rules, whose classes have one member.
	Rule thickness.Rule
}

// Cursor is a place in the order of rules, before which a query has no answer,
// and neither has any query with more examples. It never changes.
type Cursor[X any] interface {
	// Symbols returns the size of the rules that come next.
	Symbols() int
	// Advance returns the least rule of that size that answers q, or nil, and
	// the cursor to go on from, which is nil if no rule is left. Its results
	// mean nothing if the budget is used up.
	Advance(budget *thickness.Budget, q Query[X]) (thickness.Rule, Cursor[X])
}

// Search is a [thickness.Search] in the order ByRules.
type Search[X any] struct {
	space    Space[X]
	maxRules int
	sample   *thickness.Sample
	options  thickness.Options

	positive, negative []X // the positive ones smallest first
	level              int // no consistent program has fewer rules
	splits             map[int]*queue[X]
}

// NewSearch returns a search for programs of at most m rules.
func NewSearch[X any](space Space[X], m int, sample *thickness.Sample, options thickness.Options) *Search[X] {
	return &Search[X]{space: space, maxRules: m, sample: sample, options: options, level: 1, splits: map[int]*queue[X]{}}
}

// refresh takes in the examples that have arrived since the last call.
func (s *Search[X]) refresh() {
	for place := len(s.positive) + len(s.negative); place < s.sample.Len(); place++ {
		example := s.sample.At(place)
		if x := s.space.Encode(example.Object); example.Label {
			s.positive = append(s.positive, x)
		} else {
			s.negative = append(s.negative, x)
		}
	}
	slices.SortStableFunc(s.positive, s.bySize)
}

func (s *Search[X]) bySize(a, b X) int { return s.space.Size(a) - s.space.Size(b) }

// Bound implements [thickness.Search].
func (s *Search[X]) Bound(j int) *big.Int {
	s.refresh()
	if j > len(s.positive) {
		return new(big.Int) // each rule of a member has a positive example to itself
	}
	return thickness.BoundMinimal(j, s.space.Relevant(s.positive[0]), s.space.Relevant(s.positive[len(s.positive)-1]))
}
