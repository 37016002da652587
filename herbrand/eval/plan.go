package eval

import (
	"errors"
	"math"
	"math/bits"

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
	// general is like tabled, but leaves arguments that keep growing unbound.
	general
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

// probeShare is the part of its steps that a query gives to a short attempt.
const probeShare = 256

// runPlan attempts the query under one strategy after another. Where a table may
// be infinite, tabled and plain resolution each get a short attempt before a long
// one, so that what either answers at once does not wait for the other to run out.
func (m *Machine) runPlan() error {
	m.left, m.triedGeneral, m.looping, m.unbound = m.allowance(), false, nil, nil
	if m.tableBytes == 0 { // otherwise the last query needed tables, and this one is likely to
		if err := m.attempt(watched, m.left, m.graceSteps()); !errors.Is(err, errNeedsTables) {
			return err
		}
	}
	probe, reversible := m.left/probeShare, m.reversible()
	if reversible {
		if err := m.attempt(tabled, probe, 0); !isLimit(err) {
			return err
		}
		if m.decidesBackward(probe) {
			return nil
		}
	}
	tabledErr := m.attempt(tabled, probe, m.left-probe+m.graceSteps())
	// A table has all its answers computed, so it can meet an error that Prolog would not.
	_, isFault := errors.AsType[*CallError](tabledErr)
	if !isLimit(tabledErr) && !isFault {
		return tabledErr
	}
	plainErr := m.attempt(plain, min(probe, m.left), 0)
	if !isLimit(plainErr) {
		return plainErr
	}
	if errors.Is(tabledErr, errSteps) {
		if tabledErr = m.attempt(tabled, m.left-m.left/4, 0); !isLimit(tabledErr) {
			return tabledErr
		}
	}
	if reversible && m.decidesBackward(m.left/4) {
		return nil
	}
	if errors.Is(plainErr, errSteps) && !isFault {
		if plainErr = m.attempt(plain, m.left, 0); !isLimit(plainErr) {
			return plainErr
		}
	}
	return tabledErr
}

func isLimit(err error) bool { return errors.Is(err, errSteps) || errors.Is(err, ErrLimit) }

// attempt runs the query for so many steps, and for the grace on top of them
// while it shows no sign of being infinite.
func (m *Machine) attempt(strategy strategy, steps, grace int64) error {
	err := m.runUnder(strategy, steps, grace)
	if err == nil || !errors.Is(err, errOutgrown) {
		return err
	}
	m.triedGeneral = true
	if err = m.runUnder(general, m.left/probeShare, m.left/4+m.graceSteps()); !isLimit(err) {
		return err
	}
	return m.runUnder(strategy, min(steps, m.left), min(grace, m.left-min(steps, m.left)+m.graceSteps()))
}

func (m *Machine) runUnder(strategy strategy, steps, grace int64) error {
	before := m.steps
	m.strategy, m.limit, m.grace = strategy, before+steps, grace
	for m.err = errRestart; m.err != nil && errors.Is(m.err, errRestart); {
		m.poll = m.steps + min(steps+1, pollSteps)
		m.credit, m.undone = baseCredit+2*m.size, false
		m.start()
		m.run()
		m.abandon(0)
	}
	if m.tableBytes > keptTableBytes {
		m.dropTables()
	}
	m.left -= min(m.steps-before, m.left)
	return m.err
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
	for rest := p.descent; rest != 0; rest &= rest - 1 {
		if !m.args[bits.TrailingZeros64(rest)].term.IsVar() { // it takes apart what is already there
			return int(m.depth) > firstLook+m.size && m.loops(p)
		}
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
	for rest := p.descent; rest != 0; rest &= rest - 1 {
		if m.settle(&m.args[bits.TrailingZeros64(rest)]) {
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
	m.noteGrowth(p, args)
	call := m.arena.Apply(p.symbol, args...)
	if next.ancestor != nil && m.equal(call, next.ancestor) {
		return true
	}
	if m.depth >= next.renew {
		next.ancestor, next.renew = call, 2*m.depth
	}
	renewed := watch{next.ancestor, next.renew, m.depth + lookGap + int32(bytes/nodeBytes/2)}
	m.watch = &renewed
	return false
}
