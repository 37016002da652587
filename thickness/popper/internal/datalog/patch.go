package datalog

import (
	"math/bits"
	"slices"
)

// patch runs once when a search is long in finding any program. It covers the
// positives one at a time, which gives a program to print if the search is stopped,
// or else a positive that no clause covers. Positives get turns of growing length,
// so that a hard one does not hold up an easy refutation.
func (s *Search) patch() {
	p := patchwork{Search: s, covered: make(mask, wordsFor(len(s.positivePlaces))), finished: map[int]int{}}
	for _, c := range s.x.pool.clauses {
		p.add(c.clause)
	}
	s.x.onFind = func() { s.x.halted = true }
	for turn := s.tuning.patchSteps/turnsPerSweep + 1; p.sweep(turn); {
		turn *= turnGrowth
	}
	s.x.alarm = never
	if s.x.err != nil || s.conflict != nil {
		return
	}
	switch program := p.cover(); {
	case len(program) > s.db.limits.Clauses:
		s.watchSprawl(program)
	case s.costOf(program) < s.ceiling:
		s.setBest(program)
	}
}

// A sweep ends after turnsPerSweep turns that decide nothing. The turns of the next
// are turnGrowth times as long.
const (
	turnsPerSweep = 256
	turnGrowth    = 4
)

// patchwork is a set of consistent clauses with their coverage of all positives.
type patchwork struct {
	*Search
	clauses  []clause
	coverage []mask
	covered  mask
	// finished holds, by positive, the size up to which no clause covers it.
	finished map[int]int
}

func (p *patchwork) add(c clause) {
	covers := make(mask, len(p.covered))
	p.x.join.plan(c)
	for example := range p.positivePlaces {
		if p.x.join.coversPositive(c.head, example) {
			covers.add(example)
		}
	}
	p.clauses, p.coverage = append(p.clauses, c), append(p.coverage, covers)
	p.covered.unite(covers)
}

// sweep gives uncovered positives a turn each, and reports whether another is needed.
func (p *patchwork) sweep(turn int64) bool {
	undecided := 0
	for example := range scattered(len(p.positivePlaces)) {
		if p.covered.has(example) {
			continue
		}
		if !p.probe(example, turn, false) && !p.probe(example, turn, true) {
			undecided++
		}
		if p.x.err != nil || p.conflict != nil {
			return false
		}
		if undecided == turnsPerSweep {
			break
		}
	}
	return undecided > 0
}

// probe looks for a clause that covers one positive: the smallest, or with anySize
// the first. It reports whether it found one, or that there is none.
func (p *patchwork) probe(example int, turn int64, anySize bool) bool {
	x, largest := p.x, p.db.limits.Body+1
	x.alarm = x.budget.Spent() + turn
	g := goal{positives: []int{example}, all: positives{}.with(0), pool: newPool(nil, 1), ceiling: p.noProgram(), maxClauses: unlimited}
	for g.finished = p.finished[example]; g.finished < largest; g.finished = g.level {
		if g.level = g.finished + 1; anySize {
			g.level = largest
		}
		x.aim(g)
		finished := x.pass(p.heads)
		if len(x.finds) > 0 {
			c := x.finds[0].clause
			p.kept, x.finds = append(p.kept, pooled{c, x.coverage(c, p.working)}), nil
			p.add(c)
			return true
		}
		if !finished {
			return false
		}
		p.finished[example] = g.level
	}
	p.conflict = []int{example}
	return true
}

// cover picks, again and again, the clause that covers most new positives for its cost.
func (p *patchwork) cover() (program []clause) {
	for uncovered := slices.Clone(p.covered); !uncovered.empty(); {
		best, bestGain := 0, 0.0
		for i, covers := range p.coverage {
			count := 0
			for w, word := range covers {
				count += bits.OnesCount64(word & uncovered[w])
			}
			if gain := float64(count) / float64(p.costOf(p.clauses[i:i+1])); gain > bestGain {
				best, bestGain = i, gain
			}
		}
		program = append(program, p.clauses[best])
		uncovered.subtract(p.coverage[best])
	}
	return program
}
