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
}

func (f *framework) NewSearch(sample *thickness.Sample, options thickness.Options) thickness.Search {
	patterns := &angluin.Space{
		Alphabet: f.alphabet, Arity: f.predicates[target].Arity(), Letters: f.letters,
		NewRule: func(p angluin.Pattern) angluin.Rule { return f.newClause(atom{target, p}) },
	}
	return &search{f, union.NewSearch(patterns, f.maxRules, sample, options), thickness.NewCandidateSearch(newGenerator(f), sample, options)}
}

// onlyFacts reports whether every member with j rules consists of facts.
func (s *search) onlyFacts(j int) bool { return j == 1 || s.maxBody == 0 }

func (s *search) Least(budget *thickness.Budget) (thickness.Result, error) {
	for ; s.clauses.Level() <= s.maxRules; s.clauses.NextLevel() {
		j := s.clauses.Level()
		p, err := s.facts.LeastAt(budget, j)
		if p == nil && err == nil && !s.onlyFacts(j) {
			p, err = s.clauses.LeastFrom(budget, j+1)
		}
		if p != nil || err != nil {
			return thickness.Result{Program: p}, err
		}
	}
	return thickness.Result{Advice: "raise max_clauses or max_body, or add a head_pred"}, nil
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
