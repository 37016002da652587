package predictor

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/thicket/thicket/thickness"
)

// Listed members keep their compiled programs, at a few kilobytes each.
const (
	maxListed        = 1 << 10
	maxListedForVote = 1 << 16
)

// counter keeps F. Within a level, its finite part ℓ is at least |Z_j| − 1: a
// mistake removes a member of Z_j, so ℓ − 1 is a bound again, and any fresh bound
// or count may only lower it.
type counter struct {
	framework thickness.Framework
	sample    *thickness.Sample
	search    thickness.Search
	options   Options
	class     thickness.Class

	value     Counter
	listed    listing // Z_j, or nil
	filtered  int     // listed fits this many examples of the sample
	allowance allowance
}

func newCounter(framework thickness.Framework, sample *thickness.Sample, search thickness.Search, options Options) *counter {
	c := &counter{framework: framework, sample: sample, search: search, options: options, class: framework.Class()}
	c.value = Counter{OmegaTimes(c.class.MaxRules), true}
	if options.Order == thickness.BySize {
		c.value.Omega = 1
	}
	c.allowance = newAllowance(options)
	return c
}

// filter keeps the listing true to a new example, or gives it up.
func (c *counter) filter(ctx context.Context, example thickness.Example) error {
	if c.filtered == c.sample.Len() {
		return nil
	}
	c.allowance.earnFromExample(example, c.sample.Len())
	var kept listing
	// Halving's logarithmic counter is sound only while the vote goes on.
	voting := c.options.Strategy == Halving
	if c.listed != nil && (voting || c.allowance.pay(filterSteps(len(c.listed), example.Object))) {
		var err error
		if kept, err = c.listed.fitting(ctx, example); err != nil && (voting || !errors.Is(err, ErrUndecided)) {
			return err
		}
	}
	c.listed, c.filtered = kept, c.sample.Len()
	return nil
}

// filterSteps estimates the work of asking so many programs about x.
func filterSteps(programs int, x thickness.Object) int64 {
	return int64(programs) * int64(10+x.Size())
}

// update sets the value after an example, given the least consistent program.
func (c *counter) update(ctx context.Context, least thickness.Program, mistake bool) error {
	switch {
	case c.sample.Positives() == 0:
		return nil
	case len(least) == 0:
		c.value = Counter{OmegaTimes(0), true}
		return nil
	case c.options.Order == thickness.BySize:
		return c.lower(0, mistake, c.programs)
	}
	j := len(least)
	omega := c.class.MaxRules - j
	if c.listed == nil && omega == c.value.Omega && c.value.Finite.Sign() == 0 {
		c.value.Exact = true // the hypothesis is the only member
		return nil
	}
	size, err := c.size(ctx, j)
	switch {
	case err != nil:
		return err
	case size == nil:
		err = c.lower(omega, mistake, func() *big.Int { return c.search.Bound(j) })
	case c.listed != nil && c.options.Strategy == Halving:
		c.value = Counter{Ordinal{omega, big.NewInt(int64(size.BitLen() - 1))}, true}
	default:
		c.value = Counter{Ordinal{omega, predecessor(size)}, true}
	}
	if err == nil && c.value.Finite.Sign() == 0 {
		c.value.Exact, c.listed = true, nil
	}
	return err
}

// ErrNoBound reports a counter that is finite but has too many digits to write down.
var ErrNoBound = errors.New("the bound on the consistent programs has too many digits to write down; " +
	"give max_body a finite value, or learn from all the examples at once, which needs no counter")

// lower updates the value without a count, from a bound on the consistent programs.
func (c *counter) lower(omega int, mistake bool, bound func() *big.Int) error {
	switch {
	case omega < c.value.Omega:
		fresh := bound()
		if fresh == nil {
			return ErrNoBound
		}
		c.value.Ordinal = Ordinal{omega, predecessor(fresh)}
	case mistake:
		if fresh := bound(); fresh != nil && fresh.Cmp(c.value.Finite) < 0 {
			c.value.Finite = fresh
		}
		c.value.Finite = predecessor(c.value.Finite)
	}
	c.value.Exact = false
	return nil
}

// programs bounds the programs of a finite class: the sum of C(rules, j) up to m.
func (c *counter) programs() *big.Int {
	sum, choose := new(big.Int), big.NewInt(1)
	for j := int64(1); j <= int64(c.class.MaxRules) && choose.Sign() > 0; j++ {
		choose.Mul(choose, new(big.Int).Sub(c.class.Rules, big.NewInt(j-1)))
		sum.Add(sum, choose.Quo(choose, big.NewInt(j)))
	}
	return sum
}

// size returns |Z_j|, or nil if the allowance does not stretch to it. It lists
// Z_j when filtering will be cheaper than counting again, or there is to be a vote.
func (c *counter) size(ctx context.Context, j int) (*big.Int, error) {
	if c.listed != nil {
		return big.NewInt(int64(len(c.listed))), nil
	}
	steps := c.allowance.offer(c.sample.Len())
	if steps == 0 {
		return nil, nil
	}
	budget := thickness.NewBudget(ctx, steps)
	size, err := c.search.Count(budget, j)
	if err == nil && c.worthListing(size, budget.Spent()) {
		c.listed, err = list(budget, c.framework, c.search, j)
	}
	switch {
	case size == nil && c.options.Counting == Exact:
		return nil, &CountError{Level: j, Bound: c.search.Bound(j), Err: err}
	case err != nil && ctx.Err() != nil:
		return nil, err
	}
	// Any other failure, such as an unknown verdict, leaves the bound to serve.
	c.allowance.settle(budget.Spent(), c.sample.Len(), size != nil)
	return size, nil
}

func (c *counter) worthListing(size *big.Int, countSteps int64) bool {
	if !size.IsInt64() || size.Int64() <= 1 {
		return false
	}
	if c.options.Strategy == Halving {
		return size.Int64() <= maxListedForVote
	}
	if _, ok := c.search.(thickness.Recounting); ok {
		return false
	}
	latest := c.sample.At(c.sample.Len() - 1).Object
	return size.Int64() <= maxListed && filterSteps(int(size.Int64()), latest) <= countSteps
}

// CountError reports that an [Exact] counter could not count Z_j.
type CountError struct {
	Level int
	// Bound is at least |Z_j|, or nil.
	Bound *big.Int
	Err   error
}

func (e *CountError) Error() string {
	reason := e.Err.Error()
	if errors.Is(e.Err, thickness.ErrBudget) {
		reason = "it is too large"
	}
	if e.Bound == nil {
		return fmt.Sprintf("could not count Z_%d: %s", e.Level, reason)
	}
	return fmt.Sprintf("could not count Z_%d, which has at most %s members: %s", e.Level, ShortCount(e.Bound), reason)
}

// Unwrap returns the cause.
func (e *CountError) Unwrap() error { return e.Err }
