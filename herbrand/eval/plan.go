package eval

import (
	"errors"
	"math"

	"github.com/thicket/thicket/herbrand"
)

// strategy says which calls an attempt tables. An answer or a failure under any
// strategy is right; they differ in which queries they finish.
type strategy uint8

const (
	// watched tables nothing, and gives up on seeing a loop or repeated work.
	watched strategy = iota
	// tabled tables every tablable call, unless it is plain structural recursion
	// or Prolog would let its caller see more than the set of its answers.
	tabled
	// plain tables nothing. It finds answers that lie in an infinite table.
	plain
)

// Reasons to try again.
var (
	errNeedsTables = errors.New("plain resolution loops or repeats work")
	errRestart     = errors.New("a predicate must be tabled after all")
)

func (m *Machine) allowance() int64 {
	if m.Limits.Steps > 0 {
		return min(m.Limits.Steps, math.MaxInt64/2)
	}
	return DefaultSteps
}

// runPlan attempts the query under one strategy after another, each with a share
// of the steps that are left. The short attempts come first so that a query which
// one strategy answers at once does not wait for the other to run out.
func (m *Machine) runPlan() error {
	left := m.allowance()
	clear(m.looping)
	if m.tableBytes == 0 { // otherwise the last query needed tables, and this one is likely to
		if err := m.attempt(watched, left); !errors.Is(err, errNeedsTables) {
			return err
		}
		left -= min(m.steps, left)
	}
	var failures [plain + 1]error
	for _, next := range [...]struct {
		strategy     strategy
		sixtyFourths int64
	}{{tabled, 1}, {plain, 1}, {tabled, 52}, {plain, 64}} {
		if failed := failures[next.strategy]; failed != nil && !errors.Is(failed, errSteps) {
			continue // more steps would not help
		}
		share, before := left/64*next.sixtyFourths+left%64*next.sixtyFourths/64, m.steps
		err := m.attempt(next.strategy, share)
		if !errors.Is(err, errSteps) && !errors.Is(err, ErrLimit) {
			return err
		}
		failures[next.strategy], left = err, left-min(m.steps-before, share)
	}
	return failures[tabled]
}

func (m *Machine) attempt(strategy strategy, steps int64) error {
	m.strategy, m.limit = strategy, m.steps+steps
	for {
		m.grace = 0
		if strategy != plain {
			m.grace = m.graceSteps()
		}
		m.poll = m.steps + min(steps+1, pollSteps)
		m.credit, m.undone = baseCredit+2*m.size, false
		m.start()
		m.run()
		m.abandon(0)
		if m.err != nil && !errors.Is(m.err, errNeedsTables) {
			m.dropTables()
		}
		if !errors.Is(m.err, errRestart) {
			return m.err
		}
	}
}

// watcher is what a machine knows of how plain resolution is going.
type watcher struct {
	strategy strategy
	credit   int   // for work that may be repeated; when it is gone, tables are cheaper
	events   int32 // entries into the clauses of doubtful predicates, from above or below
	undone   bool  // backtracking has undone an event since the last one
	looping  map[*predicate]bool
}

// baseCredit is what the smallest query may waste. A query gets more by its
// size, so that work linear in it never needs tables.
const baseCredit = 16

// watch looks for a call that is a variant of one of its ancestors, by Brent's
// method on a sample of them.
type watch struct {
	ancestor *herbrand.Term
	renew    int32 // the depth at which a call becomes the ancestor
	due      int32 // the depth of the next look
}

// Looks start below where most small queries end, and are spaced to cost little.
const (
	firstLook = 12
	lookGap   = 4
)

// needsTable decides how to call a tablable predicate on m.args. It may stop the attempt.
func (m *Machine) needsTable(p *predicate) bool {
	m.depth++
	m.reach(int(m.depth))
	switch {
	case m.strategy == plain:
		return false
	case m.strategy == watched:
		if m.wastes(p) {
			m.stop(errNeedsTables)
		}
		return false
	case m.descending(p):
		return false
	case m.demand == demandNothing || m.looping[p] || m.demand == demandOrder && m.groundCall(p):
		return true
	case m.loops(p):
		if m.looping == nil {
			m.looping = map[*predicate]bool{}
		}
		m.looping[p] = true
		m.stop(errRestart)
	}
	return false
}

// wastes reports whether plain resolution should be given up at this call.
func (m *Machine) wastes(p *predicate) bool {
	if p.descent != 0 {
		return int(m.depth) > firstLook+m.size && m.loops(p)
	}
	if p.branching {
		m.credit--
	}
	return !m.progress() || m.loops(p)
}

// progress notes an event, and reports whether there is credit left. Resolution
// can only grow exponential by branching calls, or by undoing events and then
// going on to others.
func (m *Machine) progress() bool {
	if m.undone {
		m.credit--
	}
	m.events, m.undone = m.events+1, false
	return m.credit >= 0
}

func (m *Machine) descending(p *predicate) bool {
	for k := 0; p.descent>>k != 0; k++ {
		if p.descent>>k&1 != 0 && m.settle(&m.args[k]) {
			return true
		}
	}
	return false
}

func (m *Machine) groundCall(p *predicate) bool {
	for k := range m.args {
		if isProof := p.witnessed && k == len(m.args)-1; !isProof && !m.settle(&m.args[k]) {
			return false
		}
	}
	return true
}

// loops reports whether the call has been seen to be a variant of an ancestor.
func (m *Machine) loops(p *predicate) bool {
	next := watch{due: firstLook}
	if m.watch != nil {
		next = *m.watch
	}
	if m.depth < next.due {
		return false
	}
	args, _, bytes := m.copyAll(m.args)
	call := m.arena.Apply(p.symbol, args...)
	if next.ancestor != nil && call.Size() <= maxTermSize && call.Equal(next.ancestor) {
		return true
	}
	if m.depth >= next.renew {
		next.ancestor, next.renew = call, 2*m.depth
	}
	renewed := watch{next.ancestor, next.renew, m.depth + lookGap + int32(bytes/nodeBytes/2)}
	m.watch = &renewed
	return false
}
