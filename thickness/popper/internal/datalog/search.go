// Package datalog finds a least consistent program without recursion in Popper's
// or Aleph's space, and proves that no cheaper one exists.
//
// A clause is a skeleton, the literals that introduce its variables, plus tests on
// those variables. Skeletons are enumerated, by the size of the clauses sought.
// Within one, choosing tests is a hitting-set problem on bit masks. Consistent
// clauses join a pool, and a program is a cheapest cover of the positives from it.
//
// All of this runs on a few working examples. The result is exact because the last
// round finds nothing cheaper even for the working positives alone, while the
// program in hand is right on every example.
package datalog

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/popper/space"
)

// Search looks for least programs for one sample as it grows.
type Search struct {
	bias       *space.Bias
	background *eval.Program
	options    thickness.Options
	tuning     tuning

	examples
	saturator *saturator
	x         *explorer

	// working lists the positives that some cheap program has missed, and kept the
	// clauses that cover no negative.
	working []int
	kept    []pooled
	// settled holds the working positives on which kept does as well as any clause.
	settled positives
	// scarce is set once the bound on clauses has been seen to matter.
	scarce bool
	// floor is the last optimum: more examples never lower it.
	floor cost
	// outdated is set when the space has gained constants since the last result.
	outdated bool
	// revising is set once a call has ended, and earlier is the work of such calls.
	revising bool
	earlier  int64
	attempt
}

// attempt is what one call has established.
type attempt struct {
	// began is what the budget had spent at the start.
	began int64
	// best is the cheapest program known to be right on all examples, at ceiling.
	best    []clause
	written thickness.Program
	ceiling cost
	// tried is the largest size of clause that some round has finished.
	tried int
	// conflict, once set, holds positives that no program covers.
	conflict []int
	// sprawl is set while the cheapest program known does little but list the positives.
	sprawl []clause
}

// New returns a search of the space of a bias without recursion or invention.
func New(bias *space.Bias, background *eval.Program, sample *thickness.Sample, options thickness.Options) *Search {
	return &Search{
		bias: bias, background: background, options: options, tuning: defaultTuning(),
		examples: examples{sample: sample, known: map[string]bool{}},
	}
}

// Least implements [thickness.Search]. Of equally cheap programs it returns the
// first that it meets.
func (s *Search) Least(budget *thickness.Budget) (thickness.Result, error) {
	return s.solve(budget, s.tuning.patchSteps, untilProven)
}

// Any is like Least, but stops at the first consistent program.
func (s *Search) Any(budget *thickness.Budget) (thickness.Result, error) {
	return s.solve(budget, 0, untilFound)
}

// Outdated reports whether new positives have given the space new constants, and so
// perhaps a smaller program.
func (s *Search) Outdated(budget *thickness.Budget) (bool, error) {
	if s.db == nil || len(s.db.open) == 0 {
		return false, nil
	}
	err := s.catchUp(budget)
	return s.outdated, err
}

// stop says how much is wanted of a search.
type stop uint8

const (
	untilProven stop = iota
	untilFound
)

// solve runs rounds until one finishes. After the given steps with no program, it
// looks for any.
func (s *Search) solve(budget *thickness.Budget, patience int64, until stop) (thickness.Result, error) {
	if err := s.catchUp(budget); err != nil {
		return thickness.Result{}, err
	}
	s.attempt, s.outdated = attempt{ceiling: s.noProgram(), began: budget.Spent()}, false
	s.x.alarm = s.began + patience
	defer func() { s.revising, s.earlier = true, s.steps() }()
	for s.conflict == nil && s.settle() && (until == untilProven || s.best == nil) {
		switch {
		case s.x.overdue() && s.sprawl != nil:
			return s.giveUp()
		case s.x.overdue():
			s.patch()
		case s.round():
			return s.result(), s.x.err
		}
	}
	return s.result(), s.x.err
}

// steps returns the work of all calls, the present one included.
func (s *Search) steps() int64 { return s.earlier + s.x.budget.Spent() - s.began }

// factTicks is about the work of numbering and indexing one background fact.
const factTicks = 300

// catchUp reads the new examples, and drops the clauses that they refute.
func (s *Search) catchUp(budget *thickness.Budget) error {
	if s.db == nil {
		db, err := newDatabase(budget.Context(), s.bias, s.background)
		if err != nil {
			return err
		}
		s.db, s.saturator, s.x = db, newSaturator(db), newExplorer(db, s.tuning)
		s.x.leads, s.x.workers, s.x.ticks = true, s.options.Workers, factTicks*len(s.bias.Background)
	}
	s.x.start(budget)
	arrivals, err := s.update()
	if err != nil {
		return err
	}
	widened, err := s.saturator.update(budget, arrivals)
	if err != nil {
		return err
	}
	if widened {
		s.db.organise()
		s.floor, s.settled, s.outdated = 0, positives{}, true
	}
	for _, h := range s.heads {
		if h.catalog == nil || widened {
			if h.catalog, err = newCatalog(s.db, h, nil, typesOf(h.Places), make([]int, len(h.Places)), h.given); err != nil {
				return err
			}
		}
	}
	return s.dropRefuted()
}

func (s *Search) dropRefuted() error {
	s.kept = slices.DeleteFunc(s.kept, func(c pooled) bool {
		s.x.join.plan(c.clause)
		negative, verdict := s.x.firstCovered(c.head, c.head.checked)
		if verdict == herbrand.Holds && !slices.Contains(c.head.working, negative) {
			c.head.working = slices.Insert(c.head.working, 0, negative)
		}
		if verdict != herbrand.Fails {
			s.settled = s.settled.minus(c.covers)
		}
		return verdict != herbrand.Fails
	})
	for _, h := range s.heads {
		h.checked = h.negatives.count
	}
	return s.x.err
}

func (s *Search) weight() cost {
	if s.options.Order == thickness.ByRules {
		return clauseFirst
	}
	return 0
}

// noProgram is above the cost of every program of the space.
func (s *Search) noProgram() cost { return cost(s.db.limits.Clauses+1) * clauseFirst }

// largest returns the largest size of a clause in a program that beats the best.
func (s *Search) largest() int { return int(min(cost(s.db.limits.Body+1), s.ceiling-1-s.weight())) }

// round tries clauses by rising size, and reports whether it proved the best program
// least. It gives up when the working positives change, or the alarm rings.
func (s *Search) round() bool {
	x := s.x
	x.onFind = s.improve
	var lastWork int64
	for level := 1; s.ceiling > s.floor && x.finished < s.largest(); {
		s.report()
		x.level = min(level, s.largest())
		x.aim(x.goal)
		before := x.budget.Spent()
		if !x.pass(s.heads) {
			return false
		}
		x.finished, s.tried = x.level, max(s.tried, x.level)
		work := x.budget.Spent() - before
		if work >= s.tuning.enlistSteps && x.finished < s.largest() && x.leavesOneClause() {
			s.enlist()
		}
		if level++; s.levelsOff(work, lastWork) {
			level = s.largest()
		}
		lastWork = work
	}
	// A ceiling with room for any two clauses has cut nothing, so what this round has
	// shown holds whatever the cost rises to.
	if size := s.db.limits.Body + 1; x.finished == size && s.ceiling > 2*(s.weight()+cost(size)) && x.maxClauses > 1 && x.doubt == noDoubt {
		s.settled = x.all
	}
	return true
}

// levelsOff reports whether the sizes that remain are best tried in one pass: once
// all skeletons are in reach, each level mostly repeats the one before.
func (s *Search) levelsOff(work, lastWork int64) bool {
	if s.x.level < s.db.limits.Vars-len(s.bias.Heads[0].Places)+2 {
		return false
	}
	return s.best != nil && work < 2*lastWork || work <= lastWork+lastWork/8
}

// improve hears of a new clause.
func (s *Search) improve() {
	x := s.x
	s.kept, x.finds = append(s.kept, x.finds...), nil
	if x.ceiling < s.ceiling {
		x.halted = !s.adopt() || s.ceiling == s.floor
	}
	s.watchPool()
}

// settle aims the explorer at the working positives, adding to them until the
// cheapest cover that beats the best program is right on all examples. The result
// is false after an error.
func (s *Search) settle() bool {
	x := s.x
	for x.charge(); x.err == nil; x.charge() {
		g := s.newGoal()
		x.aim(g)
		s.watchPool()
		s.report()
		if x.ceiling = x.cheapest(g.all, s.ceiling, g.maxClauses); x.ceiling == s.ceiling || s.adopt() || x.overdue() {
			x.charge()
			x.halted = x.err != nil
			return x.err == nil
		}
	}
	return false
}

func (s *Search) newGoal() goal {
	g := goal{
		positives: s.working, settled: s.settled, pool: newPool(s.kept, len(s.working)),
		weight: s.weight(), maxClauses: unlimited,
	}
	for p := range s.working {
		g.all = g.all.with(p)
	}
	if s.scarce {
		g.maxClauses = s.db.limits.Clauses
	}
	return g
}

// enlisted is how many working positives a search for one clause is given.
const enlisted = 16

// enlist adds working positives when only a single clause can still do better. It
// has to cover them all, so they only prune, and the finished sizes stay finished.
func (s *Search) enlist() {
	for example := range scattered(len(s.positivePlaces)) {
		if len(s.working) >= enlisted {
			break
		}
		if !slices.Contains(s.working, example) {
			s.addWorking(example)
		}
	}
	g := s.newGoal()
	g.ceiling, g.level, g.finished = s.x.ceiling, s.x.level, s.x.finished
	s.x.aim(g)
}

// adopt makes the explorer's cheapest cover the best program. If it cannot be, the
// result is false and the goal has to be set anew.
func (s *Search) adopt() bool {
	program := s.x.cover(s.x.ceiling)
	if s.x.overdue() {
		return false
	}
	if len(program) > s.db.limits.Clauses {
		s.scarce, s.settled = true, positives{}
		return false
	}
	if missed, ok := s.missedBy(program); ok {
		s.addWorking(missed)
		return false
	}
	s.setBest(program)
	return true
}

func (s *Search) setBest(program []clause) {
	s.best, s.written, s.ceiling = program, written(program), s.costOf(program)
	s.watchSprawl(program)
	s.report()
}

func (s *Search) costOf(program []clause) cost {
	return s.weight()*cost(len(program)) + cost(literalsOf(program))
}

// missedBy returns a positive that a program does not cover, if there is one.
func (s *Search) missedBy(program []clause) (int, bool) {
	joins := make([]join, len(program))
	for i, c := range program {
		joins[i].caller = &s.x.caller
		joins[i].plan(c)
	}
examples:
	for example := range scattered(len(s.positivePlaces)) {
		for i, c := range program {
			if joins[i].coversPositive(c.head, example) {
				continue examples
			}
		}
		return example, true
	}
	return 0, false
}

func (s *Search) addWorking(example int) {
	for i, c := range s.kept {
		if !s.x.coverage(c.clause, []int{example}).empty() {
			s.kept[i].covers = c.covers.with(len(s.working))
		}
	}
	s.working = append(s.working, example)
}
