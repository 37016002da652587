package linear

import (
	"slices"

	"github.com/thicket/thicket/thickness"
)

// contest is a walk for the least program of one pass. The best so far is its ceiling.
type contest struct {
	*walk
	progress thickness.Progress // holds the best program
	// leaves holds those below a program with as few symbols as the best, up to one more
	// than maxKept.
	leaves [][]slot
	// tied holds the shapes of those programs. Variables only break ties, so they wait until
	// the fewest symbols are known.
	tied [][]slot
}

// finalists are the leaves that a finished contest has kept. As Z_j only shrinks, its
// members of the winner's size stay above them.
type finalists struct {
	level  int            // j, or 0
	size   thickness.Size // as a ceiling
	leaves [][]slot
}

func (s *search) newContest(budget *thickness.Budget) *contest {
	c := &contest{walk: s.newWalk(budget, &s.leastMemos), progress: thickness.Progress{Rules: s.level, Literals: s.level + s.bodyAtoms}}
	c.ceiling.Literals = s.bodyAtoms
	c.eager = s.bodyAtoms > 2 || s.bodyAtoms > 1 && s.level > 2 && !s.manyConstants
	c.covered = c.enter
	return c
}

// enter goes through the shapes of the leaf in the slots.
func (c *contest) enter() {
	entered := false
	c.shapeSlots(0, func() {
		if entered = true; c.floor() < c.ceiling.Symbols {
			c.leaves, c.tied = nil, nil
		}
		c.keepIfLeast()
		if c.tied = append(c.tied, cloneSlots(c.slots)); len(c.tied) == maxKept {
			c.breakTies()
		}
	})
	if entered && len(c.leaves) <= maxKept {
		c.leaves = append(c.leaves, cloneSlots(c.slots))
	}
}

func (c *contest) keepIfLeast() {
	program := thickness.NewProgram(c.program()...)
	if c.progress.Best == nil || thickness.ByRules.Compare(program, c.progress.Best) < 0 {
		c.progress.Best, c.ceiling = program, program.Size()
		c.ceiling.Literals = c.bodyAtoms
		c.options.Report(c.progress)
	}
}

func (c *contest) breakTies() {
	walking := c.slots
	for _, c.slots = range c.tied {
		c.freeLeaves(0, c.keepIfLeast)
	}
	c.slots, c.tied = walking, nil
}

// rerun walks from the finalists, if they are of this pass.
func (c *contest) rerun() {
	if f := c.finalists; f.level == c.level && f.size.Literals == c.bodyAtoms {
		c.ceiling.Symbols = f.size.Symbols
		for _, leaf := range f.leaves {
			c.start(slices.Clone(leaf))
		}
	}
}

// winner ends the contest. It returns nil if no program has been entered.
func (c *contest) winner() thickness.Program {
	if c.breakTies(); c.err == nil && c.progress.Best != nil && len(c.leaves) <= maxKept {
		c.finalists = finalists{c.level, c.ceiling, c.leaves}
	}
	return c.progress.Best
}
