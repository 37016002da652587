package predictor

import "github.com/thicket/thicket/thickness"

// The allowance, in steps of about 50 ns. Early examples pay well, so that a
// short stream gets some 0.1 s of counting in all. Later ones pay about what
// reading and predicting them costs, and the search a small part of its own cost.
const (
	openingSteps      = 1_000_000
	earlyExamples     = 250
	earlyExampleSteps = 4_000
	laterExampleSteps = 60
	// A count runs each member on the whole sample, and may copy it, so past this
	// many examples only a listing that is in hand keeps the counter exact.
	countedExamples = 10_000
	// halvingFactor reflects that a listing there saves mistakes, not just precision.
	halvingFactor = 8
)

// allowance rations the steps that go to counting.
type allowance struct {
	counting Counting
	factor   int64
	credit   int64
	failed   bool // the latest count
	retryAt  int  // the size of sample at which to count again after a failure
	// smallest holds the sizes of the smallest examples, by label.
	smallest map[bool]int
}

func newAllowance(options Options) allowance {
	a := allowance{counting: options.Counting, factor: 1, smallest: map[bool]int{}}
	if options.Strategy == Halving {
		a.factor = halvingFactor
	}
	a.credit = a.factor * openingSteps
	return a
}

// earnFromExample also ends the wait after a failure if the example is the smallest
// of its label, since small examples refute the most programs.
func (a *allowance) earnFromExample(example thickness.Example, examples int) {
	if size, known := a.smallest[example.Label]; !known || example.Object.Size() < size {
		a.smallest[example.Label], a.retryAt = example.Object.Size(), 0
	}
	if examples <= earlyExamples {
		a.credit += a.factor * earlyExampleSteps
	} else {
		a.credit += a.factor * laterExampleSteps
	}
}

func (a *allowance) earnFromSearch(steps int64) { a.credit += steps / 8 }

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
	case a.counting == Bound || examples < a.retryAt || int64(examples) > a.factor*countedExamples:
		return 0
	}
	if a.failed && examples < earlyExamples {
		// Z_j will shrink, so most of the credit is better spent later.
		return max(a.credit*int64(examples)/(4*earlyExamples), a.credit/8, 0)
	}
	return max(a.credit*2/3, 0)
}

// settle charges a count. After a failure it lets the sample grow by half, which
// both shrinks Z_j and restores the credit.
func (a *allowance) settle(spent int64, examples int, counted bool) {
	a.credit -= spent
	if a.failed = !counted; counted {
		return
	}
	if a.retryAt = examples + examples/2 + 1; examples < earlyExamples {
		a.retryAt = min(a.retryAt, earlyExamples) // when the credit is at its best
	}
}
