package datalog

import (
	"context"

	"github.com/thicket/thicket/thickness/popper/internal/calls"
)

// caller looks tuples up for one goroutine, and keeps account of doing so.
type caller struct {
	ctx context.Context
	// ticks is the work that has not yet been charged to a budget.
	ticks int
	// missing is set when a computed relation may have tuples that it did not give.
	missing bool
	tally   calls.Tally
	args    []value
}

// Work is estimated in ticks of about a nanosecond. A computed look-up costs the
// same whether or not its answers were known, which depends on other goroutines.
const (
	ticksPerStep = 50
	lookupTicks  = 12
	callTicks    = 100
	nodeTicks    = 300
	catalogTicks = 10_000
)

// lookup returns the free places of the tuples whose key row has in keys, and
// their number.
func (c *caller) lookup(x *index, row []value, keys []variable) ([]value, int) {
	if x.keys != nil {
		return x.listed(row, keys)
	}
	c.args = c.args[:0]
	for place := range x.relation.Places {
		arg := calls.Unbound
		if x.bound.has(variable(place)) {
			arg, keys = row[keys[0]], keys[1:]
		}
		c.args = append(c.args, arg)
	}
	answers := x.relation.computed.Call(c.ctx, c.args)
	c.ticks += callTicks
	c.missing = c.missing || !answers.Complete()
	c.tally.Add(answers)
	return answers.Values, answers.Count
}
