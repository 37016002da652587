package thickness

import (
	"context"
	"errors"
	"math"
)

// ErrBudget reports that a computation needs more steps than it was given.
var ErrBudget = errors.New("the step budget is used up")

// Unlimited is a number of steps that is never used up.
const Unlimited = math.MaxInt64 / 2

// pollSteps is how often a budget looks at its context: some hundred microseconds.
const pollSteps = 4096

// Budget meters work in steps, not seconds, so that runs repeat exactly, and
// stops it when a context ends. A step is a small piece of work, such as a match
// or a table look-up, that takes about 50 ns. A Budget is for one goroutine.
type Budget struct {
	ctx          context.Context
	limit, spent int64
	poll         int64 // Spend has nothing to check until spent passes this
	err          error
}

// NewBudget returns a budget of the given number of steps.
func NewBudget(ctx context.Context, steps int64) *Budget {
	return &Budget{ctx: ctx, limit: steps, poll: -1}
}

// Spend records work. It returns ErrBudget once the limit is passed, or the
// cause once the context has ended, and goes on returning that.
func (b *Budget) Spend(steps int) error {
	b.spent += int64(steps)
	if b.spent <= b.poll {
		return nil
	}
	return b.check()
}

func (b *Budget) check() error {
	if b.err == nil {
		b.err = context.Cause(b.ctx)
	}
	if b.err == nil && b.spent > b.limit {
		b.err = ErrBudget
	}
	if b.err == nil {
		b.poll = min(b.spent+pollSteps, b.limit)
	}
	return b.err
}

// Err returns the error that Spend has returned, if any.
func (b *Budget) Err() error { return b.err }

// Spent returns the steps recorded so far.
func (b *Budget) Spent() int64 { return b.spent }

// Left returns the steps that remain.
func (b *Budget) Left() int64 { return max(b.limit-b.spent, 0) }

// Context returns the context that the budget watches.
func (b *Budget) Context() context.Context { return b.ctx }
