package recursive

import (
	"cmp"
	"context"
	"slices"

	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/popper/internal/calls"
	"github.com/thicket/thicket/thickness/popper/space"
)

// descent searches level after level until one holds a program that fits. It goes
// a round at a time, and can go on when it is given more examples: a level that
// was empty stays so, and the others' programs only drop out.
type descent struct {
	*engine
	order thickness.Order
	// clauseLimit is m.
	clauseLimit int
	level
	working workingSet

	// jobs is a stack of what is left of the level.
	jobs [][]node
	// cut says that a larger size has programs that this one has not, and deferred
	// that this size has some with left recursion.
	cut, deferred bool
	// ties are the level's programs, least first. Those at the end may be
	// unchecked, and if overflowed is set some have been dropped.
	ties       []*candidate
	overflowed bool
	// doubtful programs would be the least if they fit, which is unknown.
	doubtful []*candidate
	broken   *space.Constraint
	// exhausted says that no level is left.
	exhausted bool
	spent     int64
	tally     calls.Tally
}

const (
	// maxTies bounds the memory for programs of one size. If they are all refuted
	// and there were more, the level is searched again.
	maxTies = 1 << 12
	// maxDoubtful programs are kept in the hope that later examples refute them.
	maxDoubtful = 16
	// roundJobs run side by side. Their number does not depend on the cores, and
	// so neither does the search.
	roundJobs = 32
	// A job's postponed nodes make up to splitJobs new ones.
	splitJobs = 8
)

func (e *engine) newDescent(order thickness.Order, clauseLimit int) *descent {
	return &descent{engine: e, order: order, clauseLimit: clauseLimit, level: level{minClauses: 1}}
}

// done reports whether the least program is known, or that there is none.
func (d *descent) done() bool { return d.exhausted || len(d.jobs) == 0 && d.best != nil }

// learn takes in a longer list of examples.
func (d *descent) learn(budget *thickness.Budget, examples []*example) error {
	if len(examples) > len(d.examples) {
		d.best = nil
		d.working.stock(examples[len(d.examples):])
		d.examples = examples
	}
	return d.elect(budget)
}

// elect drops ties from the front until one fits all the examples.
func (d *descent) elect(budget *thickness.Budget) error {
	w := d.worker(0)
	w.begin(budget.Context(), d.level, workingSet{})
	d.best = nil
	for len(d.ties) > 0 && d.best == nil {
		c := d.ties[0]
		refuter := w.check(c)
		if refuter == nil && c.checked < len(d.examples) {
			return context.Cause(budget.Context())
		}
		switch {
		case refuter == nil && c.undecided == nil:
			d.best = c
			continue
		case refuter == nil:
			d.doubt(c)
		default:
			d.working.add(refuter)
		}
		d.ties = d.ties[1:]
	}
	d.spent += w.prover.steps
	return budget.Spend(int(w.prover.steps))
}

// doubt records a program that may fit. The last one that there is room for is
// never checked again, and so stands for all those that follow.
func (d *descent) doubt(c *candidate) {
	if len(d.doubtful) < maxDoubtful {
		d.doubtful = append(d.doubtful, c)
	}
}

// doubted returns a program that comes before the best and may fit, or nil.
func (d *descent) doubted(ctx context.Context) *candidate {
	w := d.worker(0)
	w.begin(ctx, d.level, workingSet{})
	for i, c := range d.doubtful {
		if i == maxDoubtful-1 {
			return c
		}
		if d.best != nil && len(c.clauses) >= d.minClauses && c.compare(d.best) > 0 {
			continue
		}
		if w.check(c) == nil {
			return c
		}
	}
	return nil
}

// advance runs one round, on a new level if need be.
func (d *descent) advance(budget *thickness.Budget) error {
	if len(d.jobs) == 0 {
		if err := d.listSchemes(budget.Context(), d.mostInvented(max(d.literals+1, (d.minClauses+1)*(1+d.minBody)))); err != nil {
			return err
		}
		if d.nextLevel(); d.exhausted {
			return nil
		}
	}
	slices.SortStableFunc(d.working.negatives, bySize)
	rest := max(0, len(d.jobs)-roundJobs)
	reports := d.run(budget.Context(), d.level, d.working, d.jobs[rest:])
	err := context.Cause(budget.Context())
	for _, r := range reports {
		err = cmp.Or(err, r.err)
	}
	if err != nil {
		return err
	}
	d.jobs = d.jobs[:rest]
	d.working = reports[0].working
	var spent int64
	for _, r := range reports {
		d.merge(r)
		spent += r.spent
	}
	d.spent += spent
	slices.SortStableFunc(d.ties, (*candidate).compare)
	d.ties = slices.CompactFunc(d.ties, func(a, b *candidate) bool { return a.compare(b) == 0 })
	if len(d.ties) > maxTies {
		d.ties, d.overflowed = d.ties[:maxTies], true
	}
	return cmp.Or(d.elect(budget), budget.Spend(int(spent)))
}

func (d *descent) merge(r report) {
	if len(r.postponed) > 0 {
		size := (len(r.postponed) + splitJobs - 1) / splitJobs
		d.jobs = slices.AppendSeq(d.jobs, slices.Chunk(r.postponed, size))
	}
	for _, e := range r.working.recent {
		d.working.add(e)
	}
	for _, c := range r.found {
		if c.undecided != nil {
			d.doubt(c)
		} else {
			d.ties = append(d.ties, c)
		}
	}
	d.tally.Merge(r.tally)
	d.cut, d.deferred, d.broken = d.cut || r.cut, d.deferred || r.deferred, cmp.Or(d.broken, r.broken)
}

// nextLevel moves on from a level that is empty.
func (d *descent) nextLevel() {
	// Each clause of a least program is in the proof of some positive.
	positives := 0
	for _, e := range d.examples {
		if e.label {
			positives++
		}
	}
	limit := d.clauseLimit
	if d.padded = d.broken != nil; !d.padded {
		limit = min(limit, d.maxProof*positives)
	}
	if !d.overflowed {
		d.left = d.deferred
	}
	switch {
	case d.overflowed || d.left:
	case d.cut || d.literals == 0 || d.order == thickness.BySize && limit > d.maxClauses:
		d.literals++
	case d.order == thickness.ByRules && d.minClauses < limit:
		d.minClauses++
		d.literals = d.minClauses * (1 + d.minBody)
	default:
		d.exhausted = true
		return
	}
	d.maxClauses = limit
	if d.order == thickness.ByRules {
		d.maxClauses = d.minClauses
	}
	d.cut, d.deferred, d.overflowed = d.cut && d.left, false, false
	d.jobs = [][]node{d.roots()}
}

// mostInvented bounds the invented predicates of a program of some size.
func (d *descent) mostInvented(literals int) int {
	return max(0, min(d.maxInvented, literals/(1+d.minBody)-1))
}

// roots returns an empty program for each scheme that the level has room for.
func (d *descent) roots() []node {
	most := d.mostInvented(d.literals)
	d.cut = d.cut || most < min(d.maxInvented, d.maxClauses-1)
	var roots []node
	for _, schemes := range d.schemeLists[:min(most+1, d.maxClauses)] {
		for _, s := range schemes {
			roots = append(roots, node{scheme: s})
		}
	}
	return roots
}
