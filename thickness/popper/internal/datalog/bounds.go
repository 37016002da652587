package datalog

import (
	"math"
	"slices"

	"github.com/thicket/thicket/thickness"
)

// cost measures a program: its literals, plus a weight for each clause.
type cost = int64

// clauseFirst is the weight under which fewer clauses beat any saving in literals.
const clauseFirst cost = 1 << 32

// unlimited is a number of clauses that a cover never uses up.
const unlimited = math.MaxInt32

// pooled is a clause that covers no negative, with the working positives that it covers.
type pooled struct {
	clause
	covers positives
}

// pool holds the clauses that a cheapest cover may need. It does not change, so
// goroutines can share it.
type pool struct {
	clauses []pooled // smallest first
	// covering holds, for each working positive, the clauses that cover it, and
	// partners all that those cover.
	covering [][]pooled
	partners []positives
	// rarest lists the working positives, those with the fewest clauses first.
	rarest []int
}

// newPool leaves out each clause for which one that is no larger covers as much.
func newPool(clauses []pooled, count int) *pool {
	p := &pool{covering: make([][]pooled, count), partners: make([]positives, count), rarest: make([]int, count)}
	for _, c := range clauses {
		if c.covers.empty() || slices.ContainsFunc(p.clauses, c.yieldsTo) {
			continue
		}
		p.clauses = c.insertedIn(p.clauses)
	}
	p.arrange()
	return p
}

func (c pooled) yieldsTo(other pooled) bool {
	return other.size() <= c.size() && c.covers.in(other.covers)
}

func (c pooled) insertedIn(sorted []pooled) []pooled {
	sorted = slices.DeleteFunc(sorted, func(other pooled) bool { return other.yieldsTo(c) })
	at, _ := slices.BinarySearchFunc(sorted, c.size()+1, func(other pooled, size int) int { return other.size() - size })
	return slices.Insert(sorted, at, c)
}

func (p *pool) with(c pooled) *pool {
	next := newPool(nil, len(p.rarest))
	next.clauses = c.insertedIn(slices.Clone(p.clauses))
	next.arrange()
	return next
}

func (p *pool) arrange() {
	for _, c := range p.clauses {
		for e := range c.covers.each() {
			p.covering[e], p.partners[e] = append(p.covering[e], c), p.partners[e].union(c.covers)
		}
	}
	for e := range p.rarest {
		p.rarest[e] = e
	}
	slices.SortStableFunc(p.rarest, func(a, b int) int { return len(p.covering[a]) - len(p.covering[b]) })
}

// goal says which clauses one pass over the skeletons is looking for.
type goal struct {
	// positives lists the working positives, and all is their set.
	positives []int
	all       positives
	// settled holds positives on which the pool already does as well as any clause.
	settled positives
	pool    *pool
	weight  cost
	// ceiling is the cost to beat.
	ceiling cost
	// maxClauses is unlimited until the bound on clauses is seen to matter.
	maxClauses int
	// level is the largest size to try; the sizes up to finished have been tried.
	level, finished int
}

// bounds holds every bound on programs, as a limit on the size of one clause.
type bounds struct {
	goal
	// Once the budget has run out or passed alarm, no answer can be trusted.
	budget *thickness.Budget
	alarm  int64
	covers map[coverQuestion]coverAnswer
	limits [1 << limitBits]limitAnswer
	// epoch dates the valid limits.
	epoch int32
}

const limitBits = 10

type limitAnswer struct {
	alive        positives
	epoch, limit int32
}

type coverQuestion struct {
	uncovered positives
	clauses   int
}

// coverAnswer is the cost of the cheapest cover, or if not exact a lower bound.
type coverAnswer struct {
	cost  cost
	exact bool
}

func (b *bounds) overdue() bool { return b.budget.Err() != nil || b.budget.Spent() > b.alarm }

// aim sets the goal, and forgets what was known about the last.
func (b *bounds) aim(g goal) {
	b.goal = g
	b.epoch++
	if b.covers == nil || len(b.covers) > 0 {
		b.covers = map[coverQuestion]coverAnswer{}
	}
}

// add pools a clause. A cover of the working positives lowers the ceiling at once:
// either it is right on all positives, or the pass will be repeated with another.
func (b *bounds) add(c pooled) {
	g := b.goal
	g.pool = g.pool.with(c)
	b.aim(g)
	own := b.weight + cost(c.size())
	b.ceiling = min(b.ceiling, own+b.cheapest(b.all.minus(c.covers), b.ceiling-own, oneFewer(b.maxClauses)))
}

func oneFewer(clauses int) int {
	if clauses == unlimited {
		return unlimited
	}
	return clauses - 1
}

// limit returns the largest size at which a clause that covers at most the given
// positives could be of use, or 0.
func (b *bounds) limit(alive positives) int {
	known := &b.limits[alive.word*0x9e3779b97f4a7c15>>(64-limitBits)]
	if known.epoch != b.epoch || known.alive != alive {
		*known = limitAnswer{alive, b.epoch, int32(b.computeLimit(alive))}
	}
	return int(known.limit)
}

func (b *bounds) computeLimit(alive positives) int {
	if alive.in(b.settled) {
		return 0
	}
	// The other clauses are in the pool, or one has a size that is not finished.
	others, rest := cost(0), b.all.minus(alive)
	if !rest.empty() {
		if b.maxClauses == 1 {
			return 0
		}
		others = b.cheapest(rest, b.weight+cost(b.finished)+1, oneFewer(b.maxClauses))
	}
	limit := min(cost(b.level), b.ceiling-1-b.weight-others)
	// The clause must beat the pool's cover of the same positives. Where clauses
	// are scarce, only a single one can take its place.
	substitutes := unlimited
	if b.maxClauses != unlimited {
		substitutes = 1
	}
	limit = b.cheapest(alive, b.weight+limit+1, substitutes) - 1 - b.weight
	if limit <= cost(b.finished) {
		return 0
	}
	return int(limit)
}

// leavesOneClause reports whether a clause of an unfinished size leaves no room for another.
func (g *goal) leavesOneClause() bool {
	smallest := g.finished + 1
	if len(g.pool.clauses) > 0 {
		smallest = min(smallest, g.pool.clauses[0].size())
	}
	return 2*g.weight+cost(g.finished+1+smallest) >= g.ceiling
}

// coverSteps is the work of trying one clause in a cover.
const coverSteps = 3

// maxCoverAnswers bounds the memory for covers, at some 50 MB.
const maxCoverAnswers = 1 << 19

// cheapest returns the cost of the cheapest cover by at most so many pool clauses,
// or ceiling if that is less.
func (b *bounds) cheapest(uncovered positives, ceiling cost, clauses int) cost {
	if uncovered.empty() {
		return min(0, ceiling)
	}
	pivot, least, needed := b.pack(uncovered, ceiling)
	if least >= ceiling || needed > clauses {
		return ceiling
	}
	question := coverQuestion{uncovered, clauses}
	if known := b.covers[question]; known.exact || known.cost >= ceiling {
		return min(known.cost, ceiling)
	}
	best := ceiling
	for _, c := range b.pool.covering[pivot] {
		own := b.weight + cost(c.size())
		if own >= best || best == least || b.budget.Spend(coverSteps) != nil || b.overdue() {
			break
		}
		best = own + b.cheapest(uncovered.minus(c.covers), best-own, oneFewer(clauses))
	}
	if len(b.covers) == maxCoverAnswers {
		clear(b.covers)
	}
	b.covers[question] = coverAnswer{best, best < ceiling}
	return best
}

// pack returns the rarest of some positives, and lower bounds on the cost and the
// clauses of a cover: positives that share no clause need one each.
func (b *bounds) pack(uncovered positives, ceiling cost) (rarest int, least cost, clauses int) {
	for _, e := range b.pool.rarest {
		if !uncovered.has(e) {
			continue
		}
		if len(b.pool.covering[e]) == 0 {
			return e, ceiling, 0
		}
		if clauses == 0 {
			rarest = e
		}
		least, clauses = least+b.weight+cost(b.pool.covering[e][0].size()), clauses+1
		if uncovered = uncovered.minus(b.pool.partners[e]); least >= ceiling || uncovered.empty() {
			break
		}
	}
	return rarest, least, clauses
}

// cover returns a cover of the working positives at the given cost, which is the cheapest.
func (b *bounds) cover(total cost) []clause {
	var program []clause
	for uncovered, clauses := b.all, b.maxClauses; !uncovered.empty(); {
		pivot, _, _ := b.pack(uncovered, total+1)
		clauses = oneFewer(clauses)
		at := slices.IndexFunc(b.pool.covering[pivot], func(c pooled) bool {
			rest := total - b.weight - cost(c.size())
			return b.cheapest(uncovered.minus(c.covers), rest+1, clauses) == rest
		})
		if at < 0 {
			return nil // overdue
		}
		c := b.pool.covering[pivot][at]
		program, uncovered, total = append(program, c.clause), uncovered.minus(c.covers), total-b.weight-cost(c.size())
	}
	return program
}
