package linear

import (
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
)

// Least goes through the levels, and within a level through the numbers of body
// atoms. Z_j only shrinks, so it starts where it last stopped.
func (s *search) Least(budget *thickness.Budget) (thickness.Result, error) {
	for s.level <= s.maxClauses {
		best, more, err := s.pass(budget)
		switch {
		case err != nil:
			return thickness.Result{Program: best, Doubt: s.background.doubt, Advice: s.bias.Narrowing()}, err
		case best != nil:
			return thickness.Result{Program: best, Doubt: s.background.doubt}, nil
		case more:
			s.bodyAtoms++
		default:
			s.level, s.bodyAtoms = s.level+1, 0
		}
	}
	return thickness.Result{Doubt: s.background.doubt, Advice: s.advice()}, nil
}

// pass returns the least program with the current numbers of clauses and body
// atoms. If there is none, it says whether there might be one with more atoms.
func (s *search) pass(budget *thickness.Budget) (best thickness.Program, more bool, err error) {
	c := s.newContest(budget)
	s.options.Report(c.progress)
	if c.rerun(); c.progress.Best != nil {
		best = c.winner()
		return best, false, c.err
	}
	start := budget.Spent()
	for _, symbols := range s.ceilings() {
		if c.progress.Best == nil {
			c.ceiling.Symbols = symbols
			c.runAll()
		}
	}
	best = c.winner()
	s.lastPass, s.lastTaken = budget.Spent()-start, s.taken
	return best, c.cutLiterals, c.err
}

// A low ceiling makes a walk much quicker only where it cuts the examples short by at
// least sizeToSlack times, or where the class offers deep or built terms. There it is
// raised up to wideSlack function symbols before it is lifted.
const (
	sizeToSlack = 8
	wideSlack   = 4
)

// ceilings returns the numbers of symbols to try in turn. The last is infinite.
func (s *search) ceilings() []int {
	var ceilings []int
	floor := s.level*s.smallestHead + s.bodyAtoms*s.smallestAtom
	wide := s.bodyAtoms > 0 && (s.maxBuild > 0 || s.maxDepth > defaultDepth)
	for slack := 2; wide && slack <= wideSlack || slack*s.smallestArity*sizeToSlack <= s.store.Size(s.positives[len(s.positives)/2]); slack *= 2 {
		ceilings = append(ceilings, min(floor+slack*s.smallestArity, definite.Infinite-1))
	}
	return append(ceilings, definite.Infinite)
}

// runAll walks the layouts of the current pass.
func (w *walk) runAll() {
	for _, l := range w.layouts(w.level) {
		switch {
		case w.bodyAtoms < l.fewestAtoms():
			w.cutLiterals = true
		case w.bodyAtoms <= w.mostAtoms(l):
			w.run(l)
		}
	}
}
