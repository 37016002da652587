package moded

import (
	"math"
	"math/big"

	"github.com/thicket/thicket/thickness"
)

// Bound counts strings of symbols, as long as a clause can be that takes part in
// the proof of a positive example.
func (s *search) Bound(j int) *big.Int {
	smallest, largest := math.MaxInt, 0
	for place := range s.sample.Len() {
		if s.sample.Label(place) {
			size := s.sample.Store().Size(s.sample.ID(place))
			smallest, largest = min(smallest, size), max(largest, size)
		}
	}
	// A single clause can be a fact only by matching the examples themselves.
	if j == 1 && !s.framework.background.anyOpen {
		return s.framework.clausesFor(smallest, smallest)
	}
	f := s.framework
	return thickness.BoundMinimal(j, f.clausesFor(smallest, f.atomSymbols(smallest)), f.clausesFor(largest, f.atomSymbols(largest)))
}

// atomSymbols bounds the symbols in the arguments of an atom in the proof of an
// example of some size. Its inputs, and so its outputs, have at most that many
// symbols other than [], each of which has at most widest arguments.
func (f *framework) atomSymbols(size int) int {
	return f.longestAtom + 2*size*f.widest
}

// clausesFor bounds the clauses that can take part in the proof of an example of
// some size, given the most symbols in the arguments of a fact.
func (f *framework) clausesFor(size, factSymbols int) *big.Int {
	symbols, term := f.atomSymbols(size), 1
	for depth := 0; depth < f.maxDepth && term < symbols && f.widest > 0; depth++ {
		term = 1 + f.widest*term
	}
	symbols = min(symbols, f.longestAtom*term)
	predicates := big.NewInt(int64(len(f.bias.Heads) + len(f.bias.Body)))
	count := new(big.Int).Mul(predicates, f.spellings(factSymbols))
	for atoms := 2; atoms <= 1+f.maxBody; atoms++ {
		rules := new(big.Int).Exp(predicates, big.NewInt(int64(atoms)), nil)
		count.Add(count, rules.Mul(rules, f.spellings(atoms*symbols)))
	}
	return count
}

// spellings bounds the tuples of terms with at most so many symbols, up to the names
// of variables. In written order, the ith symbol is a declared one or one of i variables.
func (f *framework) spellings(symbols int) *big.Int {
	declared := int64(len(f.bias.Symbols))
	return new(big.Int).MulRange(declared+1, declared+int64(symbols))
}
