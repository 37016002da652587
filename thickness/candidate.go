package thickness

import (
	"iter"
	"math"
	"math/big"
	"slices"
)

// CandidateSearch is a [Search] for any framework that can name candidate rules.
// It takes the smallest positive example that the rules so far do not derive,
// and tries each candidate for it that covers no negative example.
type CandidateSearch struct {
	generator Generator
	sample    *Sample
	options   Options

	positive []Object  // smallest first
	examples []Example // likewise, but those that refuted a program lately move to the front
	level    int       // no consistent program has fewer rules
	window   *window   // the sizes to try next at that level, or nil before the first
	z        []Program // includes all of Z at that level, unless it is nil
}

// NewCandidateSearch returns a search in the order [ByRules].
func NewCandidateSearch(generator Generator, sample *Sample, options Options) *CandidateSearch {
	return &CandidateSearch{generator: generator, sample: sample, options: options, level: 1}
}

// refresh takes in the examples that have arrived since the last call.
func (s *CandidateSearch) refresh() {
	if len(s.examples) == s.sample.Len() {
		return
	}
	for place := len(s.examples); place < s.sample.Len(); place++ {
		example := s.sample.At(place)
		s.examples = append(s.examples, example)
		if example.Label {
			s.positive = append(s.positive, example.Object)
		}
	}
	slices.SortFunc(s.positive, CompareObjects)
	slices.SortFunc(s.examples, func(a, b Example) int { return CompareObjects(a.Object, b.Object) })
}

// Least implements [Search].
func (s *CandidateSearch) Least(budget *Budget) (Result, error) {
	for ; s.level <= s.generator.Class().MaxRules; s.NextLevel() {
		if p, err := s.LeastFrom(budget, s.level); p != nil || err != nil {
			return Result{Program: p}, err
		}
	}
	return Result{}, nil
}

// Level returns the number of rules below which no program is consistent.
func (s *CandidateSearch) Level() int { return s.level }

// NextLevel records that no program of the present level is consistent. With
// LeastFrom, it serves a framework that has a faster search for its smallest programs.
func (s *CandidateSearch) NextLevel() { s.level, s.window, s.z = s.level+1, nil, nil }

// LeastFrom returns the least consistent program of the present level, or nil.
// None may have fewer than the given literals. It goes through the sizes in
// order, and a later call resumes at the size that it reached.
func (s *CandidateSearch) LeastFrom(budget *Budget, literals int) (Program, error) {
	s.refresh()
	if s.window == nil {
		s.window = &window{fewest: literals, literals: literals}
	}
	for s.window.literals > 0 {
		w, spent := *s.window, budget.Spent()
		s.options.Report(Progress{Rules: s.level, Literals: w.literals})
		var best Program
		err := s.walk(budget, s.level, &w, func(p Program) bool {
			if best == nil || ByRules.Compare(p, best) < 0 {
				best = NewProgram(p...)
				w.symbols = best.Size().Symbols
			}
			return true
		})
		if best != nil || err != nil {
			return best, err
		}
		*s.window = w.next(budget.Spent() - spent)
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

// maxKept is how many members of Z are kept, at some hundred bytes each, so that
// later examples need only filter them.
const maxKept = 1 << 16

func (s *CandidateSearch) members(budget *Budget, j int, visit func(Program) bool) error {
	s.refresh()
	var z []Program
	keep := j == s.level
	keeping := func(p Program) bool {
		more := visit(p)
		if keep = keep && more && len(z) < maxKept; keep {
			z = append(z, slices.Clone(p))
		}
		return more
	}
	var err error
	if keep && s.z != nil {
		err = s.filter(budget, s.z, keeping)
	} else {
		err = s.walk(budget, j, &window{literals: math.MaxInt, symbols: math.MaxInt}, keeping)
	}
	if keep && err == nil {
		s.z = z
	}
	return err
}
