package dnf

import (
	"github.com/bits-and-blooms/bitset"

	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/internal/union"
)

// A cursor is the number of variables in the terms that come next.
type cursor int

func (c cursor) Symbols() int { return int(c) }

// Advance looks for a hitting set: for each negative example, the term needs a
// variable that is false there. It takes each variable in turn if the term can
// still be completed with later ones, and so finds the least text.
func (c cursor) Advance(budget *thickness.Budget, q query) (thickness.Rule, union.Cursor[variables]) {
	t := newTable(budget, q)
	covered := t.everything()
	if !t.viable(covered, 0) {
		return nil, nil
	}
	if !t.excludes(covered, t.trueIn, int(c)) {
		return nil, c + 1
	}
	var chosen variables
	for i := 0; i < len(t.variables) && len(chosen) < int(c); i++ {
		if rest := covered.Intersection(t.trueIn[i]); t.excludes(rest, t.trueIn[i+1:], int(c)-len(chosen)-1) {
			chosen, covered = append(chosen, t.variables[i]), rest
		}
	}
	return term{chosen}, c
}

// excludes reports whether at most n of the rows exclude all of covered between them.
func (t *table) excludes(covered *bitset.BitSet, rows []*bitset.BitSet, n int) bool {
	first, some := covered.NextSet(0)
	if !some || n == 0 || t.budget.Spend(setSteps+len(rows)/4) != nil {
		return !some
	}
	// Rows that exclude the first example go in front: the term needs one of them.
	useful := make([]*bitset.BitSet, 0, len(rows))
	needed, most := 0, uint(0)
	for _, row := range rows {
		gain := covered.DifferenceCardinality(row)
		if gain == 0 {
			continue
		}
		most, useful = max(most, gain), append(useful, row)
		if !row.Test(first) {
			useful[needed], useful[len(useful)-1] = row, useful[needed]
			needed++
		}
	}
	if reach := most * uint(n); reach < covered.Count() || n == 1 {
		return reach >= covered.Count()
	}
	for i, row := range useful[:needed] {
		if t.excludes(covered.Intersection(row), useful[i+1:], n-1) {
			return true
		}
	}
	return false
}
