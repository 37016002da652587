package calls

import (
	"fmt"

	"github.com/thicket/thicket/herbrand/eval"
)

// Tally keeps, for the user, what went wrong in the calls of a search. A search
// adds answers as it uses them, so a tally does not depend on which were known.
type Tally struct {
	illTyped int
	first    *eval.CallError
	missing  error
}

// Add takes note of the answers of one call.
func (t *Tally) Add(a *Answers) {
	if a.IllTyped != nil {
		t.Merge(Tally{illTyped: 1, first: a.IllTyped})
	}
	if t.missing == nil {
		t.missing = a.Missing
	}
}

// Merge adds a tally of later calls.
func (t *Tally) Merge(later Tally) {
	t.illTyped += later.illTyped
	if t.first == nil {
		t.first = later.first
	}
	if t.missing == nil {
		t.missing = later.missing
	}
}

// IllTyped returns the first ill-typed call, or nil.
func (t *Tally) IllTyped() *eval.CallError { return t.first }

// Notes returns the remarks for a search's result.
func (t *Tally) Notes() []string {
	if t.first == nil {
		return nil
	}
	return []string{fmt.Sprintf("ill-typed calls by candidate clauses count as having no answers; there were %d, the first: %v",
		t.illTyped, t.first)}
}

// Doubt describes the first call whose answers were incomplete.
func (t *Tally) Doubt() string { return fmt.Sprint(t.missing) }
