package revise

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/thicket/thicket/revise/formula"
)

// The two causes of a [Conflict].
var (
	// ErrContradiction means that the answers fit no formula at all.
	ErrContradiction = errors.New("the teacher contradicts itself")
	// ErrOutsideClass means that they fit none that edits can reach.
	ErrOutsideClass = errors.New("the target is outside the class")
)

// Conflict is a set of answers that no target in the class could all give.
type Conflict struct {
	Answers  []Answer // in the order given
	cause    error
	reason   string
	universe *formula.Universe
}

// shownAnswers is how many answers a message lists before it only counts them.
const shownAnswers = 24

// Unwrap returns [ErrContradiction] or [ErrOutsideClass].
func (c *Conflict) Unwrap() error { return c.cause }

func (c *Conflict) Error() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%v: %s", c.cause, c.reason)
	hidden := max(0, len(c.Answers)-shownAnswers)
	if hidden > 0 {
		fmt.Fprintf(&text, "\n  (%d earlier answers)", hidden)
	}
	for _, a := range c.Answers[hidden:] {
		fmt.Fprintf(&text, "\n  query %d: %-5t on {%s}", a.Query, a.Value, c.universe.List(a.Assignment))
		if a.Counterexample {
			text.WriteString(", given as a counterexample")
		}
	}
	return text.String()
}

func (d *dialogue) conflict(cause error, answers []Answer, format string, args ...any) *Conflict {
	answers = slices.SortedFunc(slices.Values(answers), func(a, b Answer) int { return cmp.Compare(a.Query, b.Query) })
	answers = slices.CompactFunc(answers, func(a, b Answer) bool { return a.Query == b.Query })
	return &Conflict{answers, cause, fmt.Sprintf(format, args...), d.problem.Universe}
}

func (d *dialogue) contradiction(earlier, later Answer) *Conflict {
	reason := "it gave both values to one assignment"
	if earlier.Counterexample != later.Counterexample {
		reason = "by its own membership answer, it gave a false counterexample"
	}
	return d.conflict(ErrContradiction, []Answer{earlier, later}, "%s", reason)
}

func (d *dialogue) wronglyAccepted(h formula.Formula, a Answer) *Conflict {
	return d.conflict(ErrContradiction, []Answer{a}, "at query %d it accepted %s, which disagrees with an earlier answer",
		d.queries.Total(), formula.Abridge(d.problem.Universe.Write(h)))
}
