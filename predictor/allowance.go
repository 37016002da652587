package predictor

import "github.com/thicket/thicket/thickness"

// The allowance, in steps of about 50 ns. Early examples pay well, so that a
// short stream gets some 0.15 s of counting in all. Later ones pay about what
// reading and predicting them costs, as does the search.
const (
	openingSteps      = 1_000_000
	earlyExamples     = 200
	earlyExampleSteps = 10_000
	laterExampleSteps = 60
	// halvingFactor reflects that a listing there saves mistakes, not just precision.
	halvingFactor = 8
)

// allowance rations the steps that go to counting.
type allowance struct {
	counting Counting
	factor   int64
	credit   int64
	retryAt  int // the size of sample at which to count again after a failure
}

func newAllowance(options Options) allowance {
	a := allowance{counting: options.Counting, factor: 1}
	if options.Strategy == Halving {
		a.factor = halvingFactor
	}
	a.credit = a.factor * openingSteps
	return a
}

func (a *allowance) earnFromExample(examples int) {
	if examples <= earlyExamples {
		a.credit += a.factor * earlyExampleSteps
	} else {
		a.credit += a.factor * laterExampleSteps
	}
}

func (a *allowance) earnFromSearch(steps int64) { a.credit += steps / 2 }

// pay reports whether work of a known size may go ahead, and if so charges it.
func (a *allowance) pay(steps int64) bool {
	if a.counting == Auto && steps > a.credit {
		return false
	}
	a.credit -= steps
	return true
}

// offer returns the steps that a count may take now, or 0.
func (a *allowance) offer(examples int) int64 {
	switch {
	case a.counting == Exact:
		return thickness.Unlimited
	case a.counting == Bound || examples < a.retryAt:
		return 0
	}
	return max(a.credit*2/3, 0)
}

// settle charges a count. After a failure it lets the sample grow by half, which
// both shrinks Z_j and restores the credit.
func (a *allowance) settle(spent int64, examples int, counted bool) {
	a.credit -= spent
	if !counted {
		a.retryAt = examples + examples/2 + 1
	}
}
