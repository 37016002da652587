package moded

import (
	"maps"
	"math"
	"slices"

	"github.com/thicket/thicket/thickness"
)

// walk is one pass over the consistent programs of given numbers of clauses and
// literals that need all their clauses for the positive examples. It may meet a program more than once.
type walk struct {
	*engine
	clauses, literals int
	// least means that only the least program matters, so that best prunes.
	least bool
	best  thickness.Program
	// visit is called for each program if least is not set, and may end the walk.
	visit func(rules []*rule) bool
	ended bool
	// lastStep is where the walk gives up, even if the budget has more.
	lastStep int64

	nextAudit int64
	postponed map[int][]func()
	waiting   int
	// turn is the number of symbols up to which drafts need not wait.
	turn int
}

// maxPostponed keeps the postponed branches to some tens of megabytes.
const maxPostponed = 1 << 17

// The places after all numbers of symbols, among the postponed branches.
const (
	slowDrafts = math.MaxInt32 - 1 + iota
	// ifAnyFits is for branches that are needed only once there is a program to improve on.
	ifAnyFits
)

func (w *walk) mayPostpone() bool { return w.least && w.waiting < maxPostponed }

// waits reports whether a branch that promises so many symbols is to be postponed.
func (w *walk) waits(symbols int) bool {
	return symbols > w.turn && w.mayPostpone()
}

// postpone keeps a branch until the branches that promise fewer symbols have
// had the chance to supply a bound.
func (w *walk) postpone(symbols int, branch func()) {
	if !w.mayPostpone() {
		branch()
		return
	}
	w.postponed[symbols] = append(w.postponed[symbols], branch)
	w.waiting++
}

// floor returns a number of symbols that every program of a draft reaches, with the
// atoms that it still lacks.
func (w *walk) floor(d draft) int {
	return d.symbols() + (w.clauses-d.clauses())*w.framework.shortestHead + w.lackingCalls(d)*w.framework.shortestCall
}

// lackingCalls returns how many body atoms a draft has yet to get.
func (w *walk) lackingCalls(d draft) int {
	calls := w.literals - w.clauses
	for _, r := range d.rules {
		calls -= len(r.body)
	}
	return calls
}

func (w *walk) run(e *engine) error {
	w.engine, w.postponed, w.turn = e, map[int][]func(){}, 0
	w.compareExamples()
	if w.possible.Sign() != 0 {
		w.advance(draft{witnesses: w.possible})
	}
	for w.waiting > 0 && !w.stopped() {
		symbols := slices.Min(slices.Collect(maps.Keys(w.postponed)))
		if symbols == ifAnyFits && w.best == nil {
			break
		}
		branches := w.postponed[symbols]
		w.turn = max(w.turn, symbols)
		delete(w.postponed, symbols)
		for i, branch := range branches {
			branches[i] = nil
			w.waiting--
			branch()
		}
	}
	if w.failure() == nil && w.budget.Spent() > w.lastStep && !w.ended {
		return thickness.ErrBudget
	}
	return w.failure()
}

func (w *walk) stopped() bool { return w.ended || w.budget.Spent() > w.lastStep || w.failure() != nil }

// spareSymbols returns how many symbols a program may have beyond those that a
// draft is sure of, if it is to be the least.
func (w *walk) spareSymbols(d draft) int {
	if w.best == nil {
		return math.MaxInt32
	}
	return w.best.Size().Symbols - w.floor(d)
}

// literalRange returns the fewest and the most literals in a program of a draft.
func (w *walk) literalRange(d draft) (fewest, most int) {
	fewest, most = w.clauses, w.clauses+w.newRules(d)*w.framework.maxBody
	for _, r := range d.rules {
		fewest += max(len(r.body), 1)
		if r.finished {
			most += len(r.body)
		} else {
			most += w.framework.maxBody
		}
	}
	return fewest, most
}

// newRules returns how many more rules a draft can take. Without background to
// call, a program needs a fact.
func (w *walk) newRules(d draft) int {
	if !w.anyClosed && !w.hasBase(d) {
		return w.clauses - d.clauses() - 1
	}
	return w.clauses - d.clauses()
}

// roomForFact reports whether a draft with one more fact can still have enough literals.
func (w *walk) roomForFact(d draft) bool {
	d.facts = append(slices.Clip(d.facts), draftFact{})
	_, most := w.literalRange(d)
	return most >= w.literals
}

// hasBase reports whether some clause may end up proving atoms without the help of others.
func (w *walk) hasBase(d draft) bool {
	return w.framework.background.anyOpen || len(d.facts) > 0 ||
		w.anyClosed && slices.ContainsFunc(d.rules, func(r draftRule) bool { return r.lastOpen < 0 })
}

// mayRecurse reports whether one more rule of a draft may call an open predicate.
func (w *walk) mayRecurse(d draft) bool { return w.hasBase(d) || d.clauses()+1 < w.clauses }

func (w *walk) admits(d draft) bool {
	fewest, most := w.literalRange(d)
	return fewest <= w.literals && most >= w.literals && w.spareSymbols(d) >= 0 &&
		(d.clauses() < w.clauses || w.hasBase(d)) && (!w.noneBlind || w.mayDiscern(d)) && !w.stopped()
}

// The parts of a draft that can be loaded.
const wholeDraft, finishedPart = true, false

// load makes the clauses of a draft the hypothesis. Without its unfinished rules,
// it proves only what each of its programs proves; with them, a positive example
// that it misses calls for another clause or a wider fact.
func (w *walk) load(d draft, unfinished bool, patience patience) {
	w.begin(patience)
	for _, f := range d.facts {
		w.program = append(w.program, &f.clause)
	}
	for _, r := range d.rules {
		if unfinished || r.finished {
			w.program = append(w.program, &r.clause)
		}
	}
}

// auditShare is the work done on the focus for each step spent on the whole sample.
const auditShare = 8

// audit runs a test on the focus, or on the whole sample if it must or if that has
// not been done for a while: the focus then learns of examples that prune well.
func (w *walk) audit(must bool, test func(thorough bool) bool) bool {
	if test(false) {
		return true
	}
	start := w.budget.Spent()
	if !must && start < w.nextAudit {
		return false
	}
	if test(true) {
		return true
	}
	w.nextAudit = max(w.nextAudit, w.budget.Spent()+auditShare*(w.budget.Spent()-start))
	return false
}

// refuted reports whether every program of a draft is seen to prove a negative example.
func (w *walk) refuted(d draft) bool {
	if !w.framework.background.anyOpen && !slices.ContainsFunc(d.rules, func(r draftRule) bool { return r.finished }) {
		return false // facts have been tried on their own
	}
	w.load(d, finishedPart, usual)
	return w.audit(false, w.provesNegative)
}

func (w *walk) advanceUnlessRefuted(d draft) {
	if w.admits(d) && !w.refuted(d) {
		w.advance(d)
	}
}

// advance walks the programs of a draft, when its turn has come.
func (w *walk) advance(d draft) {
	if !w.admits(d) {
		return
	}
	if floor := w.floor(d); w.waits(floor) {
		w.postpone(floor, func() { w.advance(d) })
		return
	}
	if w.tighten(d, 1) || w.tryToAdvance(d, d.patience()) {
		return
	}
	// A draft that is slow to run is first made specific, which often ends it.
	next := slices.IndexFunc(d.rules, func(r draftRule) bool { return !r.finished && r.lastOpen >= 0 })
	if next < 0 {
		next = d.unfinished()
	}
	if next >= 0 {
		r := d.rules[next]
		r.slow = true
		w.refine(d.withRule(next, r), next)
		return
	}
	w.putOff(d, usual)
}

// putOff leaves a finished draft that is slow to run until last. Its negative and its
// positive examples then take turns with ever more patience, since either may end it.
func (w *walk) putOff(d draft, patience patience) {
	const growth = 16
	w.postpone(slowDrafts, func() {
		if !w.admits(d) {
			return
		}
		if w.load(d, finishedPart, patience); !w.provesNegative(true) && !w.tryToAdvance(d, growth*patience) {
			w.putOff(d, growth*patience)
		}
	})
}

// tryToAdvance reports false, having taken no branch, if the prover tires.
func (w *walk) tryToAdvance(d draft, patience patience) bool {
	if !w.admits(d) {
		return true
	}
	w.load(d, wholeDraft, patience)
	next := d.unfinished()
	var goal id
	missing := w.audit(next < 0, func(thorough bool) (found bool) {
		if thorough && next < 0 {
			goal, found = w.unprovedBy(w.meaning(d.program()))
		} else {
			goal, found = w.unproved(&w.exact, thorough)
		}
		return found
	})
	switch {
	case w.tired:
		return false
	case missing:
		return w.cover(d, goal)
	case next >= 0:
		w.refine(d, next)
	case d.clauses() == w.clauses:
		w.settle(d, 0)
	}
	return true
}

// record takes note of a finished draft whose facts are as general as they will be.
func (w *walk) record(d draft) (consistent bool) {
	rules := d.program()
	if meaning := w.meaning(rules); !w.consistent[meaning] {
		if w.loadRules(rules); w.provesNegative(true) || w.stopped() {
			return false
		}
		w.consistent[meaning] = true
	}
	if !w.least {
		w.ended = !w.visit(rules)
	} else if program := w.asProgram(rules); w.best == nil || thickness.ByRules.Compare(program, w.best) < 0 {
		w.best = program
	}
	return true
}

func (e *engine) asProgram(rules []*rule) thickness.Program {
	canonical := make([]thickness.Rule, len(rules))
	for i, r := range rules {
		canonical[i] = e.canonical(r)
	}
	return thickness.NewProgram(canonical...)
}
