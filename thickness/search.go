package thickness

import (
	"iter"
	"math/big"
)

// Search answers questions about one [Sample] as it stands at each call. What
// one example refutes stays refuted, so a search keeps its work between calls.
// It is for use by one goroutine, and stays usable after a budget runs out.
//
// Every method needs a sample with a positive example. Bound, Count and Members
// concern the members of Min_Pos that have exactly j rules and cover no negative
// example: Z_j when j is the least level, and a slice of Min_X when the sample
// is X with no negatives.
type Search interface {
	// Least finds the least consistent program of at most m rules, or proves
	// that there is none. With the budget's error it returns the best consistent
	// program found so far, if any.
	Least(budget *Budget) (Result, error)
	// Bound quickly returns a number that is at least Count, or nil if the only one
	// that it knows has too many digits to be written down.
	Bound(j int) *big.Int
	// Count returns the exact number of members, or an error: the budget's, or
	// ErrBudget at once if it is plain that the budget cannot suffice.
	Count(budget *Budget, j int) (*big.Int, error)
	// Members yields each member once, in a repeatable order, and ends with an
	// error like that of Count if it cannot finish.
	Members(budget *Budget, j int) iter.Seq2[Program, error]
}

// Conditional is a [Search] whose class also asks something of a program's proofs
// of the examples, as Popper's does under recursion. A program can then drop out
// on an example that it predicts rightly.
type Conditional interface {
	// Outdated reports whether an example added since the last call of Least rules
	// out the program that it returned.
	Outdated(budget *Budget) (bool, error)
}

// Hasty is a [Search] that can tell whether a program fits sooner than which is least.
type Hasty interface {
	// Any is like Least, but may return any consistent program, and gives no advice.
	Any(budget *Budget) (Result, error)
}

// GaveUpError ends a search that sees no prospect of finishing its proof. It comes
// with the best consistent program found, if any, and only from the first call of a search.
type GaveUpError struct {
	// Reason says why, and Advice what the user can do.
	Reason, Advice string
	// Conflict may hold the places of a few examples that no program of at most
	// ConflictRules rules fits.
	Conflict      []int
	ConflictRules int
}

func (e *GaveUpError) Error() string { return "the search gave up: " + e.Reason }

// Recounting is a [Search] that keeps Z_j once it has counted it, so that counting
// again after an example is cheaper than trying each member on that example.
type Recounting interface {
	// Recounts only marks the type.
	Recounts()
}

// Options adjust a search. Only Order affects its results.
type Options struct {
	// Order may be BySize only in a class that allows it.
	Order Order
	// Workers limits the goroutines of a long search; 0 means one for each core.
	Workers int
	// Progress, if not nil, is called by Least, on the caller's goroutine, when
	// the proof advances or a better program is found.
	Progress func(Progress)
}

// Report passes p to o.Progress, if there is one.
func (o Options) Report(p Progress) {
	if o.Progress != nil {
		o.Progress(p)
	}
}

// Progress says how far a search has got. A zero count says nothing.
type Progress struct {
	// Rules is the level being searched: no consistent program has fewer rules.
	Rules int
	// Literals is the size being searched: no consistent program, at that level
	// if there is one, has fewer literals.
	Literals int
	// RuleLiterals is for searches that go by the size of single rules: all rules
	// with fewer literals have been tried.
	RuleLiterals int
	// Best is the best program so far that is consistent with the sample, or nil.
	Best Program
	// Steps is the work of all calls so far, from a search that may give up. Such a
	// search is Hopeful once it has a program that gives it no reason to.
	Steps   int64
	Hopeful bool
}

// Result is the outcome of [Search.Least].
type Result struct {
	// Program is consistent with the sample. It is nil if none was found.
	Program Program
	// Doubt, if not empty, says why Program is not proven least, or its absence
	// not proven: an unknown verdict, for one, could have changed it.
	Doubt string
	// Conflict may come with a nil Program: the places in the sample of some
	// examples that already admit no program. Empty stands for all of them.
	Conflict []int
	// Advice may come with a nil Program, and names the limit to raise. With an
	// error, it says what would make the search shorter.
	Advice string
	// Notes are remarks for the user, such as the first ill-typed call.
	Notes []string
}
