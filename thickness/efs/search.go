package efs

import (
	"iter"
	"math/big"

	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/internal/angluin"
	"github.com/thicket/thicket/thickness/internal/union"
)

// A search leaves the programs of facts alone, which are unions of patterns and
// come first at each level, to the much faster search for those.
type search struct {
	*framework
	facts   *union.Search[angluin.Word]
	clauses *thickness.CandidateSearch
	level   int // no consistent program has fewer rules
}

func (f *framework) NewSearch(sample *thickness.Sample, options thickness.Options) thickness.Search {
	patterns := &angluin.Space{
		Alphabet: f.alphabet, Arity: f.predicates[target].Arity(), Letters: f.letters,
		NewRule: func(p angluin.Pattern) angluin.Rule { return f.newClause(atom{target, p}) },
	}
	return &search{f, union.NewSearch(patterns, f.maxRules, sample, options), thickness.NewCandidateSearch(f, sample, options), 1}
}

// onlyFacts reports whether every member with j rules consists of facts.
func (s *search) onlyFacts(j int) bool { return j == 1 || s.maxBody == 0 }

func (s *search) Least(budget *thickness.Budget) (thickness.Result, error) {
	for ; s.level <= s.maxRules; s.level++ {
		p, err := s.facts.LeastAt(budget, s.level)
		if p == nil && err == nil && !s.onlyFacts(s.level) {
			p, err = s.clauses.LeastAt(budget, s.level, s.level+1)
		}
		if p != nil || err != nil {
			return thickness.Result{Program: p}, err
		}
	}
	return thickness.Result{}, nil
}

func (s *search) at(j int) thickness.Search {
	if s.onlyFacts(j) {
		return s.facts
	}
	return s.clauses
}

func (s *search) Bound(j int) *big.Int { return s.at(j).Bound(j) }

func (s *search) Count(budget *thickness.Budget, j int) (*big.Int, error) {
	return s.at(j).Count(budget, j)
}

func (s *search) Members(budget *thickness.Budget, j int) iter.Seq2[thickness.Program, error] {
	return s.at(j).Members(budget, j)
}
