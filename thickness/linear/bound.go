package linear

import (
	"math/big"

	"github.com/thicket/thicket/herbrand/classes"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// maxBodyBits bounds the length of the bound on the bodies of one head. With all
// limits lifted the true number is doubly exponential in the size of an example.
const maxBodyBits = 1 << 24

// Bound chooses j of all the clauses whose heads are small enough to match a goal.
// It is nil if that number is too long to write down.
func (s *search) Bound(j int) *big.Int {
	s.takeExamples()
	c := s.census()
	// Every head matches a goal that a positive example leads to. A lone fact
	// matches the smallest example.
	if j == 1 && len(s.bias.Body) == 0 {
		return c.heads(s.store.Size(s.positives[0]))
	}
	goal := s.store.Size(s.positives[len(s.positives)-1])
	if s.class != classes.Linear {
		goal = 1 + c.predicateArity*(goal-1)
	}
	head := min(goal, 1+c.predicateArity*c.largestTerm(s.maxDepth, goal))
	atoms := s.boundAtoms(c, head)
	var bodies *big.Int
	switch {
	case atoms.IsInt64() && atoms.Int64() <= int64(min(s.maxBody, maxBodyBits)):
		bodies = power(2, int(atoms.Int64()))
	case s.maxBody <= max(1, maxBodyBits/atoms.BitLen()):
		bodies = atoms.Exp(atoms.Add(atoms, big.NewInt(1)), big.NewInt(int64(s.maxBody)), nil)
	default:
		return nil
	}
	clauses := bodies.Add(bodies.Mul(bodies, c.heads(head)), c.heads(goal))
	clauses.Exp(clauses, big.NewInt(int64(j)), nil)
	return clauses.Quo(clauses, new(big.Int).MulRange(1, int64(j)))
}

// boundAtoms bounds the body atoms of a head with so many symbols, in two ways.
func (s *search) boundAtoms(c census, head int) *big.Int {
	// An atom is spelt with symbols and subterms of the head.
	places := c.predicateArity + min(s.maxBuild, head)*c.predicateArity*c.functionArity
	spelt := power(head+c.symbols, min(places, c.predicateArity*head))
	// Its arguments are nested no deeper than the head is large.
	terms := big.NewInt(int64(head + c.symbols))
	for depth := 0; depth < min(s.maxDepth, head) && terms.Cmp(spelt) < 0; depth++ {
		terms.Exp(terms, big.NewInt(int64(c.functionArity)), nil)
		terms.Add(terms.Mul(terms, big.NewInt(int64(c.functions))), big.NewInt(int64(head+c.symbols)))
	}
	if nested := terms.Exp(terms, big.NewInt(int64(c.predicateArity)), nil); nested.Cmp(spelt) < 0 {
		spelt = nested
	}
	return spelt.Mul(spelt, big.NewInt(int64(c.predicates)))
}

// census sums up a signature.
type census struct {
	predicates, symbols, functions int
	predicateArity, functionArity  int // the greatest
}

func (s *search) census() census {
	var c census
	for sort := range lattice.Sort(s.signature.Sorts()) {
		for _, symbol := range s.signature.Symbols(sort) {
			if sort == lattice.Atoms {
				c.predicates, c.predicateArity = c.predicates+1, max(c.predicateArity, len(symbol.Args))
				continue
			}
			c.symbols, c.functions = c.symbols+1, c.functions+min(1, len(symbol.Args))
			c.functionArity = max(c.functionArity, len(symbol.Args))
		}
	}
	return c
}

// heads bounds the atoms of at most so many symbols. After the predicate, position
// i holds a symbol, a new variable or one of the i − 1 earlier ones.
func (c census) heads(size int) *big.Int {
	heads := new(big.Int).MulRange(int64(c.symbols+1), int64(c.symbols+size-1))
	return heads.Mul(heads, big.NewInt(int64(c.predicates)))
}

// largestTerm returns the size of the largest term of a depth, or at least most.
func (c census) largestTerm(depth, most int) int {
	if depth >= definite.Infinite {
		return most
	}
	size := 1
	for d := 0; d < min(depth, most) && size < most; d++ {
		size = 1 + c.functionArity*size
	}
	return size
}

func power(base, exponent int) *big.Int {
	return new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(exponent)), nil)
}
