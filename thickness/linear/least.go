package linear

import (
	"slices"

	"github.com/thicket/thicket/thickness"
)

// Least goes through the levels, and within a level through the numbers of body
// atoms. Z_j only shrinks, so it starts where it last stopped.
func (s *search) Least(budget *thickness.Budget) (thickness.Result, error) {
	for s.level <= s.maxClauses {
		best, more, err := s.pass(budget)
		switch {
		case best != nil || err != nil:
			return thickness.Result{Program: best, Doubt: s.background.doubt}, err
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
	w := s.newWalk(budget)
	w.ceiling.Literals = s.bodyAtoms
	keepIfLeast := func() {
		program := thickness.NewProgram(w.program()...)
		if best == nil || thickness.ByRules.Compare(program, best) < 0 {
			best, progress.Best = program, program
			w.ceiling = program.Size()
			w.ceiling.Literals = s.bodyAtoms
			s.options.Report(progress)
		}
	}
	w.covered = func() { w.generalise(0, keepIfLeast) }
	// Programs with one call to a clause are far fewer, and give the others a low ceiling.
	for _, w.mostCalls = range slices.Compact([]int{1, max(1, min(s.maxCalls, s.maxBody, s.bodyAtoms))}) {
		for _, l := range s.layouts(s.level) {
			if rules := s.level - l[fact]; rules <= s.bodyAtoms && s.bodyAtoms <= rules*s.maxBody {
				w.run(l)
			}
		}
	}
	return best, w.cutLiterals || s.bodyAtoms < s.level, w.err
}
