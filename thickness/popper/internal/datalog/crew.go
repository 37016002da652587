package datalog

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"

	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/popper/internal/calls"
)

// crew explores the skeletons from one depth on, on several goroutines. Each unit
// of work starts from what the lead knew when it sent the unit, and the lead takes
// in results in the order of sending, always window units behind. So nothing
// depends on timing or on the number of workers; old knowledge only prunes less.
type crew struct {
	lead    *explorer
	depth   int
	ctx     context.Context
	cancel  context.CancelFunc
	queue   chan *unit
	pending []*unit
	workers sync.WaitGroup
}

// window is the number of units under way. It is large because their sizes differ widely.
const window = 96

// minUnits is how many skeletons of a depth must have been met for it to be split at.
const minUnits = 48

// unit is the subtree below one skeleton, and then what exploring it gave.
type unit struct {
	parent  *skeleton
	rank    int
	goal    goal
	working []int
	budget  *thickness.Budget

	done  chan struct{}
	finds []pooled
	doubt int
	tally calls.Tally
	err   error
}

// hire starts a crew at the least depth that has enough skeletons.
func (x *explorer) hire() {
	c := &crew{lead: x, depth: 1, queue: make(chan *unit, window)}
	for c.depth+1 < len(x.skeletons) && x.skeletons[c.depth] < minUnits && x.skeletons[c.depth+1] > 0 {
		c.depth++
	}
	c.ctx, c.cancel = context.WithCancel(x.ctx)
	workers := x.workers
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	for range min(workers, window) {
		worker := newExplorer(x.db, x.tuning)
		worker.head, worker.totals = x.head, map[totality]bool{}
		c.workers.Go(func() {
			for u := range c.queue {
				worker.run(u)
			}
		})
	}
	x.crew = c
}

// dispatch sends off the subtree that an introducer starts below a skeleton.
func (c *crew) dispatch(parent *skeleton, rank int) {
	x := c.lead
	if len(c.pending) == window {
		if c.takeIn(); x.halted {
			return
		}
	}
	u := &unit{
		parent: parent.snapshot(), rank: rank, goal: x.goal, working: slices.Clone(x.working),
		budget: thickness.NewBudget(c.ctx, min(x.budget.Left(), x.alarm-x.budget.Spent())),
		done:   make(chan struct{}),
	}
	c.pending = append(c.pending, u)
	c.queue <- u
}

// snapshot copies what the children of a skeleton read.
func (s *skeleton) snapshot() *skeleton {
	own := s.withoutRows()
	own.tests, own.introducers, own.tables = slices.Clone(s.tests), slices.Clone(s.introducers), slices.Clone(s.tables)
	own.alive, own.rows = s.alive, s.rows
	own.rows.values, own.rows.masks = slices.Clone(s.rows.values), slices.Clone(s.rows.masks)
	return own
}

func (s *skeleton) withoutRows() *skeleton {
	own := &skeleton{catalog: s.catalog, via: s.via, extension: s.extension, depth: s.depth, groups: slices.Clone(s.groups)}
	if s.parent != nil {
		own.parent = s.parent.withoutRows()
	}
	return own
}

func (x *explorer) run(u *unit) {
	defer close(u.done)
	x.budget, x.caller = u.budget, caller{ctx: u.budget.Context()}
	x.halted, x.err, x.doubt, x.finds, x.working = false, nil, noDoubt, nil, u.working
	x.aim(u.goal)
	x.reach(u.parent.depth)
	for s := u.parent; s != nil; s = s.parent {
		x.negatives[s.depth].reset(s.catalog)
	}
	x.visit(u.parent, u.rank)
	x.charge()
	u.parent, u.working, u.finds, u.doubt, u.tally, u.err = nil, x.working, x.finds, x.doubt, x.tally, x.err
}

// takeIn waits for the oldest unit, and adds what it found to what the lead knows.
func (c *crew) takeIn() {
	x, u := c.lead, c.pending[0]
	c.pending = c.pending[1:]
	<-u.done
	for _, negative := range u.working {
		if !slices.Contains(x.working, negative) {
			x.working = slices.Insert(x.working, 0, negative)
		}
	}
	x.doubt = min(x.doubt, u.doubt)
	x.tally.Merge(u.tally)
	for _, found := range u.finds {
		if !x.halted {
			x.offer(found)
		}
	}
	x.ticks += int(u.budget.Spent()) * ticksPerStep
	if x.charge(); errors.Is(u.err, thickness.ErrBudget) {
		x.halted = true // perhaps for an alarm that is now off: the pass is not finished
	} else if u.err != nil {
		x.fail(u.err)
	}
}

// dismiss takes in the units that are still wanted, and stops the workers.
func (c *crew) dismiss() {
	for len(c.pending) > 0 && !c.lead.halted {
		c.takeIn()
	}
	c.cancel()
	close(c.queue)
	c.workers.Wait()
}
