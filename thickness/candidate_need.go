package thickness

import (
	"iter"
	"math/big"
)

// Generator is what a [CandidateSearch] asks of a framework.
type Generator interface {
	Class() Class
	Language(p Program) Language
	// Candidates yields rules, each once, such that every program that meets the
	// need has one of them outside need.Chosen. The rules that can take part in
	// deriving need.Missing[0] always do. It may stop once the budget is used up.
	Candidates(budget *Budget, need *Need) iter.Seq[Rule]
	// Relevant returns at least the number of rules that can take part in deriving x.
	Relevant(x Object) *big.Int
}

// Meter may be implemented by a [Generator] whose membership tests vary much in cost.
type Meter interface {
	// Metered returns Lang(p), for use until the next call. Its tests charge the
	// budget for any work beyond a few steps.
	Metered(budget *Budget, p Program) Language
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
	// Excluded are some objects that are not in their language.
	Excluded []Object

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
	nextLiterals, nextSymbols int   // the least that was refused, or 0
	leap                      int   // the symbols by which this window went past the next size
	steps                     int64 // of the pass before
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

// next returns the window that follows an exhausted one. If no size is left, its
// literals are 0. While a pass takes less than twice the steps of the one before,
// the windows grow ever faster, so that all passes together cost little more than the last.
func (w window) next(steps int64) window {
	if w.nextSymbols > 0 {
		next := window{fewest: w.fewest, literals: w.literals, steps: steps}
		if steps < 2*w.steps {
			next.leap = 2*w.leap + 1
		}
		next.symbols = w.nextSymbols + next.leap
		return next
	}
	return window{fewest: w.literals + 1, literals: w.nextLiterals}
}
