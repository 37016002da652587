package predictor

import (
	"errors"

	"github.com/thicket/thicket/thickness"
)

// Options choose among predictors. The zero value is the predictor of Theorem 1.
type Options struct {
	thickness.Options
	Strategy Strategy
	Counting Counting
}

// Strategy says how Z_j gives a prediction.
type Strategy uint8

const (
	// Least predicts with the least member of Z_j, as the paper does.
	Least Strategy = iota
	// Halving predicts with the majority of Z_j wherever it can be listed. The
	// finite part of the counter is then ⌊log2 |Z_j|⌋.
	Halving
)

// String returns the strategy's name on the command line.
func (s Strategy) String() string { return [...]string{"least", "halving"}[s] }

// Counting says how much work goes into the counter.
type Counting uint8

const (
	// Auto counts Z_j where a budget of steps allows, and bounds it elsewhere.
	Auto Counting = iota
	// Exact counts Z_j after every example, however long that takes.
	Exact
	// Bound never counts.
	Bound
)

// String returns the choice's name on the command line.
func (c Counting) String() string { return [...]string{"auto", "exact", "bound"}[c] }

// Check returns an error if the options do not go together, or not with the class.
func (o Options) Check(class thickness.Class) error {
	if err := o.Order.Check(class); err != nil {
		return err
	}
	bySize := o.Order == thickness.BySize
	switch {
	case bySize && o.Strategy == Halving:
		return errors.New("halving votes among the programs with fewest clauses, so it needs the order by clauses")
	case bySize && o.Counting == Exact:
		return errors.New("the exact counter counts the programs with fewest clauses, so it needs the order by clauses")
	case o.Strategy == Halving && o.Counting == Bound:
		return errors.New("halving lists the consistent programs, so its counter cannot be a mere bound")
	}
	return nil
}
