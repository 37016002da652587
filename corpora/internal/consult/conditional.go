package consult

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
)

// conditional holds the blocks :- if(Test) ... :- endif that are open in a file.
type conditional []block

type block struct {
	position herbrand.Position
	// active says that the current branch is read, and settled that no later one is.
	active, settled bool
}

func isConditional(goal *herbrand.Term) bool {
	return goal.Is("if", 1) || goal.Is("elif", 1) || goal.Is("else", 0) || goal.Is("endif", 0)
}

func (c conditional) skipping() bool { return len(c) > 0 && !c[len(c)-1].active }

func (c *conditional) step(l *Loader, s parser.Sentence, goal *herbrand.Term) error {
	if goal.Text() == "if" {
		*c = append(*c, block{position: s.Position, settled: c.skipping()})
	}
	if len(*c) == 0 {
		return s.Position.Errorf("%s has no if before it", goal.Text())
	}
	b := &(*c)[len(*c)-1]
	switch {
	case goal.Text() == "endif":
		*c = (*c)[:len(*c)-1]
	case b.settled || goal.Text() == "else":
		b.active, b.settled = !b.settled, true
	default:
		holds, known := l.test(goal.Arg(0))
		if !known {
			return s.Position.Errorf("directives are never run, so the condition %s cannot be settled", s.Excerpt(goal.Arg(0)))
		}
		b.active, b.settled = holds, holds
	}
	return nil
}

func (c conditional) finish() error {
	if len(c) > 0 {
		return c[len(c)-1].position.Errorf("this if has no endif")
	}
	return nil
}

// test settles a condition as a plain SWI-Prolog would.
func (l *Loader) test(condition *herbrand.Term) (holds, known bool) {
	switch {
	case condition.Is(`\+`, 1):
		holds, known = l.test(condition.Arg(0))
		return !holds, known
	case condition.Is("current_prolog_flag", 2) && condition.Arg(0).Is("dialect", 0):
		return condition.Arg(1).Is("swi", 0), condition.Ground()
	case condition.Is("current_predicate", 1):
		symbol, ok := Indicated(condition.Arg(0))
		return slices.Contains(l.Defined(), symbol), ok
	}
	return condition.Is("true", 0), condition.Is("true", 0) || condition.Is("false", 0) || condition.Is("fail", 0)
}
