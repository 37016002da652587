package angluin

import (
	"iter"
	"math/big"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/internal/union"
)

// Rule is a rule that is one pattern.
type Rule interface {
	thickness.Rule
	Pattern() Pattern
}

// Space holds the patterns for tuples of strings, as the rules of a union.
type Space struct {
	Alphabet *Alphabet
	// Arity is the number of strings in a tuple.
	Arity int
	// Letters returns an object's tuple, as encoded by the alphabet.
	Letters func(thickness.Object) []Symbol
	// NewRule names a pattern. Among rules of one length, the order must be that
	// of most variables and then text.
	NewRule func(Pattern) Rule

	matcher Matcher
}

// Encode implements [union.Space].
func (s *Space) Encode(x thickness.Object) Word { return s.Alphabet.Word(s.Letters(x)) }

// Size returns the number of letters in w.
func (s *Space) Size(w Word) int { return len(w.Letters) - (s.Arity - 1) }

// Relevant implements [union.Space].
func (s *Space) Relevant(w Word) *big.Int {
	places := new(big.Int).Binomial(int64(s.Size(w)-1), int64(s.Arity-1)) // for the separators
	return places.Mul(places, s.Alphabet.BoundPatterns(s.Size(w)))
}

// Covers implements [union.Space].
func (s *Space) Covers(rule thickness.Rule) func(Word) bool {
	s.matcher.Load(rule.(Rule).Pattern())
	return s.matcher.Match
}

// wholes yields the regions that hold all patterns of n symbols in arity arguments.
func wholes(alphabet *Alphabet, n, arity int) iter.Seq[region] {
	return func(yield func(region) bool) {
		var divide func(lengths []int, left int) bool
		divide = func(lengths []int, left int) bool {
			if len(lengths) == arity-1 {
				return left < 1 || yield(whole(alphabet, append(lengths, left)))
			}
			for length := 1; length < left; length++ {
				if !divide(append(lengths, length), left-length) {
					return false
				}
			}
			return true
		}
		divide(nil, n)
	}
}

// Patterns yields the patterns of n symbols in arity arguments that match all of
// positive and none of negative. It stops once the budget is used up.
func Patterns(budget *thickness.Budget, alphabet *Alphabet, n, arity int, positive, negative []Word) iter.Seq[Pattern] {
	return func(yield func(Pattern) bool) {
		wanted := true
		w := newWalker(budget, positive, negative)
		w.enter = func(region) bool { return wanted }
		w.visit = func(r region) bool { wanted = yield(r.pattern); return wanted }
		for r := range wholes(alphabet, n, arity) {
			if w.walk(r, w.negative, false); !wanted || budget.Err() != nil {
				return
			}
		}
	}
}

// Rules implements [union.Space].
func (s *Space) Rules(budget *thickness.Budget, q union.Query[Word]) iter.Seq[union.Class] {
	return s.classes(budget, q, true)
}

// Classes implements [union.Space], with a class for each pattern.
func (s *Space) Classes(budget *thickness.Budget, q union.Query[Word]) iter.Seq[union.Class] {
	return s.classes(budget, q, false)
}

func (s *Space) classes(budget *thickness.Budget, q union.Query[Word], named bool) iter.Seq[union.Class] {
	return func(yield func(union.Class) bool) {
		var m Matcher
		one, all := big.NewInt(1), bitset.New(uint(len(q.Positive))).SetAll()
		for n := s.Arity; n <= s.Size(q.Required[0]) && budget.Err() == nil; n++ {
			for p := range Patterns(budget, s.Alphabet, n, s.Arity, q.Required, q.Negative) {
				class := union.Class{Cover: all, Count: one}
				if len(q.Required) < len(q.Positive) {
					class.Cover = cover(budget, &m, p, q.Positive)
				}
				if named {
					class.Rule = s.NewRule(p)
				}
				if !yield(class) {
					return
				}
			}
		}
	}
}

func cover(budget *thickness.Budget, m *Matcher, p Pattern, words []Word) *bitset.BitSet {
	matched := bitset.New(uint(len(words)))
	m.Load(p)
	for i, w := range words {
		matched.SetTo(uint(i), m.Match(w))
	}
	_ = budget.Spend(m.TakeSteps()) // the walk looks at the budget
	return matched
}

// A cursor holds the regions, of patterns of one length, that are not yet
// refuted: those whose pattern was consistent, and those that were put off.
type cursor struct {
	space   *Space
	length  int
	regions []region // nil stands for all
}

// Start implements [union.Space].
func (s *Space) Start() union.Cursor[Word] { return cursor{space: s, length: s.Arity} }

func (c cursor) Symbols() int { return c.length }

func (c cursor) Advance(budget *thickness.Budget, q union.Query[Word]) (thickness.Rule, union.Cursor[Word]) {
	s := c.space
	if c.length > s.Size(q.Required[0]) {
		return nil, nil
	}
	var best Rule
	var left []region
	w := newWalker(budget, q.Required, q.Negative)
	w.enter = func(r region) bool {
		// Each merge costs a variable, so nothing here can come before best.
		later := best != nil && r.pattern.Variables() < best.Size().Variables
		if later {
			left = append(left, r)
		}
		return !later
	}
	w.visit = func(r region) bool {
		left = append(left, r)
		if rule := s.NewRule(r.pattern); best == nil || thickness.CompareRules(rule, best) < 0 {
			best = rule
		}
		return false
	}
	regions := slices.Values(c.regions)
	if c.regions == nil {
		regions = wholes(s.Alphabet, c.length, s.Arity)
	}
	for r := range regions {
		if w.walk(r, w.negative, false); budget.Err() != nil {
			break
		}
	}
	if best == nil {
		return nil, cursor{space: s, length: c.length + 1}
	}
	return best, cursor{s, c.length, left}
}
