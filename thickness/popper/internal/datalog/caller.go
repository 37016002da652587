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
	// missing is the worst gap in the look-ups since it was reset.
	missing gap
	tally   calls.Tally
	args    []value
}

// gap says why a computed relation may have tuples that it did not give.
type gap uint8

const (
	noGap gap = iota
	// tooEarly is a call without directions whose answer is not ground. It is outside
	// the space, and the search meets its clause again in every other order.
	tooEarly
	unanswered
)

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
	if answers.Open() && x.relation.orderly() {
		c.missing = max(c.missing, tooEarly)
		return answers.Values, answers.Count
	}
	if c.tally.Add(answers); !answers.Complete() {
		c.missing = unanswered
	}
	return answers.Values, answers.Count
}
