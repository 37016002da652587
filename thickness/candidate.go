package thickness

import (
	"iter"
	"math"
	"math/big"
	"slices"
)

// Generator is what a [CandidateSearch] asks of a framework.
type Generator interface {
	Class() Class
	// Metered returns Lang(p), whose tests may charge the budget for work beyond a few steps.
	Metered(budget *Budget, p Program) Language
	// Candidates yields rules, each once, such that every program that meets the
	// need has one of them outside need.Chosen. The rules that can take part in
	// deriving need.Missing[0] always do. It may stop once the budget is used up.
	Candidates(budget *Budget, need *Need) iter.Seq[Rule]
	// Relevant returns at least the number of rules that can take part in deriving x.
	Relevant(x Object) *big.Int
}

// Need describes the programs that a [CandidateSearch] is looking for.
type Need struct {
	// Chosen are rules that the programs have.
	Chosen Program
	// Room is the number of rules that they have besides, at least 1.
	Room int
	// Missing are some objects, the smallest first, that are in their language
	// and not in that of Chosen. There is at least one.
	Missing []Object

	others Size // the least that the rest of the program adds to the next rule
	window *window
	err    error
}

// Fail ends the search with an error, for a generator that cannot name the candidates.
func (n *Need) Fail(err error) { n.err = err }

// Admits reports whether the next rule may have this many literals and symbols.
// A generator may leave out a rule once Admits has refused a size no larger.
func (n *Need) Admits(size Size) bool { return n.window.admits(size.Plus(n.others)) }

// Wants reports whether a last rule with this many literals is worth trying.
func (n *Need) Wants(literals int) bool {
	return n.Room > 1 || n.others.Literals+literals >= n.window.fewest
}

// A window holds the sizes that one pass tries, and learns where the next must begin.
type window struct {
	fewest                    int // programs with fewer literals are known not to fit
	literals, symbols         int
	nextLiterals, nextSymbols int // the least that was refused, or 0
}

func (w *window) admits(size Size) bool {
	lower := func(next *int, to int) bool {
		if *next == 0 || to < *next {
			*next = to
		}
		return false
	}
	switch {
	case size.Literals > w.literals:
		return lower(&w.nextLiterals, size.Literals)
	case size.Symbols > w.symbols:
		return lower(&w.nextSymbols, size.Symbols)
	}
	return true
}

// next returns the window that follows an exhausted one, if any size is left.
func (w window) next() (window, bool) {
	if w.nextSymbols > 0 {
		return window{fewest: w.fewest, literals: w.literals, symbols: w.nextSymbols}, true
	}
	return window{fewest: w.literals + 1, literals: w.nextLiterals}, w.nextLiterals > 0
}

// CandidateSearch is a [Search] for any framework that can name candidate rules.
// It takes the smallest positive example that the rules so far do not derive,
// and tries each candidate for it that covers no negative example.
type CandidateSearch struct {
	generator Generator
	sample    *Sample
	options   Options

	positive []Object  // smallest first
	examples []Example // those that refuted a program most recently come first
	level    int       // no consistent program has fewer rules
	windows  map[int]*window
}

// NewCandidateSearch returns a search in the order [ByRules].
func NewCandidateSearch(generator Generator, sample *Sample, options Options) *CandidateSearch {
	return &CandidateSearch{generator: generator, sample: sample, options: options, level: 1, windows: map[int]*window{}}
}

// refresh takes in the examples that have arrived since the last call.
func (s *CandidateSearch) refresh() {
	known := len(s.positive)
	for place := len(s.examples); place < s.sample.Len(); place++ {
		example := s.sample.At(place)
		s.examples = append(s.examples, example)
		if example.Label {
			s.positive = append(s.positive, example.Object)
		}
	}
	if len(s.positive) > known {
		slices.SortFunc(s.positive, CompareObjects)
	}
}

// Least implements [Search].
func (s *CandidateSearch) Least(budget *Budget) (Result, error) {
	for ; s.level <= s.generator.Class().MaxRules; s.level++ {
		if p, err := s.LeastAt(budget, s.level, s.level); p != nil || err != nil {
			return Result{Program: p}, err
		}
	}
	return Result{}, nil
}

// LeastAt returns the least consistent program of j rules, or nil. None may have
// fewer rules, or j rules and fewer than the given literals. It goes through
// the sizes in order, and a later call resumes at the size that it reached.
func (s *CandidateSearch) LeastAt(budget *Budget, j, literals int) (Program, error) {
	s.refresh()
	if _, begun := s.windows[j]; !begun {
		s.windows[j] = &window{fewest: literals, literals: literals}
	}
	for s.windows[j] != nil {
		w := *s.windows[j]
		s.options.Report(Progress{Rules: j, Literals: w.literals})
		var best Program
		err := s.walk(budget, j, &w, func(p Program) bool {
			if best == nil || ByRules.Compare(p, best) < 0 {
				best = NewProgram(p...)
			}
			return true
		})
		if best != nil || err != nil {
			return best, err
		}
		s.windows[j] = nil
		if next, ok := w.next(); ok {
			s.windows[j] = &next
		}
	}
	return nil, nil
}

// Bound implements [Search].
func (s *CandidateSearch) Bound(j int) *big.Int {
	s.refresh()
	relevant := make([]*big.Int, len(s.positive))
	for i, x := range s.positive {
		relevant[i] = s.generator.Relevant(x)
	}
	return BoundMinimal(j, slices.MinFunc(relevant, (*big.Int).Cmp), slices.MaxFunc(relevant, (*big.Int).Cmp))
}

// BoundMinimal bounds the members of Min_X that have j rules, given the fewest
// and the most rules that can take part in deriving an object of X. A member has
// a rule for the object with the fewest, and any proper part of it misses some
// first object, for which it has one more.
func BoundMinimal(j int, fewest, most *big.Int) *big.Int {
	bound := new(big.Int).Exp(most, big.NewInt(int64(j-1)), nil)
	return bound.Mul(bound, fewest)
}

// Count implements [Search], by listing.
func (s *CandidateSearch) Count(budget *Budget, j int) (*big.Int, error) {
	var count int64
	if err := s.members(budget, j, func(Program) bool { count++; return true }); err != nil {
		return nil, err
	}
	return big.NewInt(count), nil
}

// Members implements [Search].
func (s *CandidateSearch) Members(budget *Budget, j int) iter.Seq2[Program, error] {
	return func(yield func(Program, error) bool) {
		if err := s.members(budget, j, func(p Program) bool { return yield(NewProgram(p...), nil) }); err != nil {
			yield(nil, err)
		}
	}
}

func (s *CandidateSearch) members(budget *Budget, j int, visit func(Program) bool) error {
	s.refresh()
	return s.walk(budget, j, &window{literals: math.MaxInt, symbols: math.MaxInt}, visit)
}
