package linear

import (
	"math"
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
		goal = 1 + c.predicateArity*s.largestArgument()
	}
	head := min(goal, 1+c.predicateArity*c.largestTerm(s.maxDepth, goal))
	atoms := s.boundAtoms(c, head)
	if few := s.boundAtomsByClass(c, head); few <= maxBodyBits && big.NewInt(int64(few)).Cmp(atoms) < 0 {
		atoms.SetInt64(int64(few))
	}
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

// largestArgument returns the size of the largest argument of a positive example.
func (s *search) largestArgument() int {
	largest := 0
	for _, example := range s.positives {
		for _, arg := range s.store.Args(example) {
			largest = max(largest, s.store.Size(arg))
		}
	}
	return largest
}

// boundAtomsByClass bounds the body atoms of a head with so many symbols, whatever the
// limits. It is of use only when small, and there it is exact arithmetic.
func (s *search) boundAtomsByClass(c census, head int) float64 {
	// A head has a leaf for each argument, and more only through symbols that branch.
	branching := max(c.functionArity, 1)
	variables := c.predicateArity + max(0, head-2)*(branching-1)/branching
	var atoms float64
	for _, predicate := range s.signature.Symbols(lattice.Atoms) {
		switch arity := len(predicate.Args); s.class {
		case classes.Hereditary:
			atoms += math.Pow(float64(head), float64(arity))
		case classes.Reductive:
			atoms += math.Pow(c.rows(1, min(head, s.largestArgument()), variables), float64(arity))
		default:
			atoms += c.rows(arity, head-1, variables)
		}
	}
	return atoms
}

// boundAtoms bounds them by max_build and by max_depth.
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
	predicateArity, functionArity  int         // the greatest
	byArity                        map[int]int // the numbers of constants and function symbols
}

func (s *search) census() census {
	c := census{byArity: map[int]int{}}
	for sort := range lattice.Sort(s.signature.Sorts()) {
		for _, symbol := range s.signature.Symbols(sort) {
			if sort == lattice.Atoms {
				c.predicates, c.predicateArity = c.predicates+1, max(c.predicateArity, len(symbol.Args))
				continue
			}
			c.symbols, c.functions = c.symbols+1, c.functions+min(1, len(symbol.Args))
			c.byArity[len(symbol.Args)]++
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

// rows counts the sequences of n terms that have at most size symbols in all, over so many
// variables. It is infinite where that would take long.
func (c census) rows(n, size, variables int) float64 {
	const largest = 256
	if size > largest {
		return math.Inf(1)
	}
	// ways[k] counts the ways to write k terms in the symbols so far allowed. The first
	// symbol is a leaf, or leaves its arguments to be written too.
	ways := make([]float64, size+n+2)
	for range size + 1 {
		next := make([]float64, len(ways))
		next[0] = 1
		for k := 1; k < len(ways); k++ {
			next[k] = float64(variables) * ways[k-1]
			for arity, symbols := range c.byArity {
				if k-1+arity < len(ways) {
					next[k] += float64(symbols) * ways[k-1+arity]
				}
			}
		}
		ways = next
	}
	return ways[n]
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
