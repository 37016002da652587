package thickness

import "context"

// Learn returns the least program that is consistent with a whole sample. With no
// positive example that is the empty program, which is not nil. If the context
// ends, the result holds the best consistent program found by then, if any.
func Learn(ctx context.Context, framework Framework, sample *Sample, options Options) (Result, error) {
	if err := options.Order.Check(framework.Class()); err != nil {
		return Result{}, err
	}
	if sample.Positives() == 0 {
		return Result{Program: Program{}}, nil
	}
	return framework.NewSearch(sample, options).Least(NewBudget(ctx, Unlimited))
}
