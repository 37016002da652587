package datalog

import (
	"math"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
)

// tuning holds the thresholds that affect speed, and never what is called least.
// Tests shrink them, to reach on small tasks the code that large ones run.
type tuning struct {
	caps rowCaps
	// worthyFanOut is the least fan-out before which to look for inseparable rows.
	worthyFanOut float64
	// crewSteps is the work after which a pass spreads over all cores, and
	// patchSteps that after which a search with no program yet settles for any.
	crewSteps, patchSteps int64
	// enlistSteps is the work of a pass that calls for more positives, where they help.
	enlistSteps int64
	// sprawlSteps is the work after which a search whose best program sprawls gives up.
	sprawlSteps int64
}

func defaultTuning() tuning {
	return tuning{
		caps:         rowCaps{positive: 256, negative: 64, sample: 16},
		worthyFanOut: 4,
		crewSteps:    2_000_000,
		patchSteps:   4_000_000,
		enlistSteps:  100_000,
		sprawlSteps:  50_000_000,
	}
}

// never is an alarm that does not ring, and noDoubt a size that no clause has.
const (
	never   = math.MaxInt64
	noDoubt = math.MaxInt32
)

// explorer walks the skeletons of one head on one goroutine, and pools the clauses
// that its goal has a use for.
type explorer struct {
	tuning
	db   *database
	head *head
	// working lists the negatives that have refuted a clause, the latest first.
	working []int
	bounds
	caller
	chooser
	join join

	// finds holds the clauses pooled, and onFind, if set, hears of each.
	finds  []pooled
	onFind func()
	// doubt is the least size at which a missing answer may have hidden a clause.
	doubt int
	// halted unwinds the walk: on an error, when overdue, or when onFind says so.
	halted bool
	err    error

	// leads is false in the members of a crew.
	leads bool
	// crew takes the deep skeletons once the budget has passed hireAt.
	crew    *crew
	hireAt  int64
	workers int
	// skeletons counts those explored in this pass, by depth.
	skeletons []int

	frames    []*skeleton
	negatives []*negativeRows
	slots     []int32
	slotCount int32
	matches   []match
	passed    maskTable
	twins     twinFinder
	orders    reordering
	totals    map[totality]bool
}

func newExplorer(db *database, t tuning) *explorer {
	x := &explorer{tuning: t, db: db, hireAt: never}
	x.join.caller, x.alarm = &x.caller, never
	return x
}

// start readies the explorer for work under a budget, on examples that may be new.
func (x *explorer) start(budget *thickness.Budget) {
	x.budget, x.ctx = budget, budget.Context()
	x.halted, x.err, x.alarm = false, nil, never
	x.finds, x.doubt, x.totals = nil, noDoubt, map[totality]bool{}
}

// pass explores every clause with one of the heads, and reports whether it finished.
func (x *explorer) pass(heads []*head) bool {
	x.hireAt = x.budget.Spent() + x.crewSteps
	clear(x.skeletons)
	for _, h := range heads {
		if x.halted {
			break
		}
		x.head, x.working = h, h.working
		x.visitRoot()
		if x.crew != nil {
			x.crew.dismiss()
			x.crew = nil
		}
		h.working = x.working
	}
	finished := x.charge()
	x.halted = x.err != nil
	return finished
}

// frame returns the emptied skeleton of a depth.
func (x *explorer) frame(depth int, c *catalog) *skeleton {
	x.reach(depth)
	s := x.frames[depth]
	s.catalog = c
	s.tests, s.introducers = s.tests.cleared(c.words), s.introducers.cleared(wordsFor(len(c.introducers)))
	s.groups, s.duties = s.groups[:0], s.duties[:0]
	s.tables = slices.Grow(s.tables[:0], len(x.positives))[:len(x.positives)]
	s.rows.reset(c)
	x.negatives[depth].reset(c)
	x.ticks += nodeTicks + 2*(len(c.origins)+len(c.introducers))
	if x.leads && !c.billed {
		c.billed, x.ticks = true, x.ticks+catalogTicks+nodeTicks*(len(c.origins)+len(c.introducers))
	}
	return s
}

func (x *explorer) reach(depth int) {
	for len(x.frames) <= depth {
		x.frames = append(x.frames, &skeleton{depth: len(x.frames)})
		x.negatives, x.skeletons = append(x.negatives, new(negativeRows)), append(x.skeletons, 0)
	}
}

// charge passes the work done to the budget, and reports whether to go on.
func (x *explorer) charge() bool {
	if err := x.budget.Spend(x.ticks / ticksPerStep); err != nil {
		x.fail(err)
	}
	x.ticks %= ticksPerStep
	x.halted = x.halted || x.overdue()
	return !x.halted
}

func (x *explorer) fail(err error) {
	if x.halted = true; x.err == nil {
		x.err = err
	}
}

func (x *explorer) noteDoubt() { x.doubt = min(x.doubt, x.finished+1) }

// noteMissing follows look-ups for positives: an answer that is missing there may
// have lost a clause, whereas on a negative it only prunes less.
func (x *explorer) noteMissing() {
	if x.missing == unanswered {
		x.noteDoubt()
	}
}

// promote moves a working negative to the front.
func (x *explorer) promote(i int) {
	negative := x.working[i]
	copy(x.working[1:], x.working[:i])
	x.working[0] = negative
}

// firstCovered runs the planned clause on the negatives of a head from first on,
// and returns one that it does not surely miss. If halted, the verdict is Unknown.
func (x *explorer) firstCovered(h *head, first int) (int, herbrand.Verdict) {
	for i := range scattered(h.negatives.count - first) {
		if verdict := x.join.covers(h.negatives.at(first + i)); verdict != herbrand.Fails {
			return first + i, verdict
		}
		if x.ticks > 1000*ticksPerStep && !x.charge() {
			return first + i, herbrand.Unknown
		}
	}
	return 0, herbrand.Fails
}

// coverage returns the given positives that a clause covers, by their place in the list.
func (x *explorer) coverage(c clause, examples []int) (covers positives) {
	x.join.plan(c)
	for p, example := range examples {
		if x.join.coversPositive(c.head, example) {
			covers = covers.with(p)
		}
	}
	return covers
}

// offer pools a consistent clause if the goal has a use for it.
func (x *explorer) offer(c pooled) {
	if x.limit(c.covers) < c.size() {
		return
	}
	x.add(c)
	x.finds = append(x.finds, c)
	if x.onFind != nil {
		x.onFind()
	}
}
