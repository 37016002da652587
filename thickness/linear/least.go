package linear

import (
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
)

// Least goes through the levels, and within a level through the numbers of body
// atoms. Z_j only shrinks, so it starts where it last stopped.
func (s *search) Least(budget *thickness.Budget) (thickness.Result, error) {
	for s.level <= s.maxClauses {
		start := budget.Spent()
		best, more, err := s.pass(budget)
		s.lastPass, s.lastTaken = budget.Spent()-start, s.taken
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
	progress := thickness.Progress{Rules: s.level, Literals: s.level + s.bodyAtoms}
	s.options.Report(progress)
	w := s.newWalk(budget, &s.leastMemos)
	w.ceiling.Literals = s.bodyAtoms
	w.eager = s.level > 2 && s.bodyAtoms > 1 && !s.manyConstants
	keepIfLeast := func() {
		program := thickness.NewProgram(w.program()...)
		if best == nil || thickness.ByRules.Compare(program, best) < 0 {
			best, progress.Best = program, program
			w.ceiling = program.Size()
			w.ceiling.Literals = s.bodyAtoms
			s.options.Report(progress)
		}
	}
	// Variables only break ties, so they wait until the fewest symbols are known.
	var tied [][]slot
	breakTies := func() {
		walking := w.slots
		for _, w.slots = range tied {
			w.freeLeaves(0, keepIfLeast)
		}
		w.slots, tied = walking, nil
	}
	w.covered = func() {
		w.shapeSlots(0, func() {
			if w.floor() < w.ceiling.Symbols {
				tied = nil
			}
			keepIfLeast()
			if tied = append(tied, cloneSlots(w.slots)); len(tied) == maxKept {
				breakTies()
			}
		})
	}
	for _, symbols := range s.ceilings() {
		if best != nil {
			break
		}
		w.ceiling.Symbols = symbols
		w.runAll()
	}
	breakTies()
	return best, w.cutLiterals, w.err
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
