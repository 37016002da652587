package revise

import (
	"fmt"
	"math"
	"slices"

	"github.com/thicket/thicket/revise/formula"
)

// dnfRevision gives each term of the target to the initial term that is to become it.
func (p Problem) dnfRevision(target formula.Formula) (*Revision, error) {
	initial, _ := p.Initial.DNF()
	goals, _ := target.DNF()
	goals = goals.Reduced()
	if len(goals) > len(initial) {
		return nil, fmt.Errorf("%w: it has %d terms, the formula has %d, and no edit adds a term", ErrOutsideClass, len(goals), len(initial))
	}
	signs := p.orientation()
	for l := range goals.Formula().Literals() {
		if v := l.Variable(); signs.known.Has(v) && signs.negated.Has(v) != l.Negated() {
			return nil, p.outOfReach("it reverses the sign of %s", v)
		}
	}
	index := goals.Index()
	goalOf := match(initial, goals, index)
	r := new(Revision)
	var terms []formula.Formula
	for i, before := range slices.Collect(p.Initial.Operands(formula.Or)) {
		change := Change{Term: i + 1, Before: before}
		if goalOf[i] >= 0 {
			change.After, change.Edits = edited(before, initial[i], goals[goalOf[i]])
			terms = append(terms, change.After)
		} else if index.Within(initial[i]) < 0 {
			change.Edits = []Edit{{Kind: DeleteTerm}}
		}
		if goalOf[i] < 0 || len(change.Edits) > 0 {
			r.Changes = append(r.Changes, change)
		}
	}
	r.Formula = formula.Join(formula.Or, terms...)
	return r, nil
}

// edited writes the goal with the literals of t in the order they were written.
func edited(written formula.Formula, t, goal formula.Term) (formula.Formula, []Edit) {
	var literals []formula.Formula
	var edits []Edit
	for l := range written.Literals() {
		if goal.Has(l) {
			literals = append(literals, l.Formula())
		}
	}
	for _, l := range t {
		if !goal.Has(l) {
			edits = append(edits, Edit{DeleteLiteral, l})
		}
	}
	for _, l := range goal {
		if !t.Has(l) {
			literals, edits = append(literals, l.Formula()), append(edits, Edit{AddLiteral, l})
		}
	}
	return formula.Join(formula.And, literals...), edits
}

// match returns the goal of each initial term, or -1, at the least cost in edits.
func match(initial, goals formula.DNF, index formula.TermIndex) []int {
	goalOf, taken := make([]int, len(initial)), make([]bool, len(goals))
	var free, open []int // the terms and the goals left once equal ones are paired
	var unused []int     // what each free term costs if it gets no goal
	for i, t := range initial {
		j := index.Within(t)
		if j >= 0 && len(goals[j]) == len(t) && !taken[j] {
			goalOf[i], taken[j] = j, true
			continue
		}
		goalOf[i], free, unused = -1, append(free, i), append(unused, 0)
		if j < 0 {
			unused[len(unused)-1] = 1
		}
	}
	for j := range goals {
		if !taken[j] {
			open = append(open, j)
		}
	}
	cost := func(row, column int) int {
		t, goal := initial[free[column]], goals[open[row]]
		edits := len(t) + len(goal)
		for _, l := range goal {
			if t.Has(l) {
				edits -= 2
			}
		}
		return edits - unused[column]
	}
	for column, row := range assign(len(open), len(free), cost) {
		if row >= 0 {
			goalOf[free[column]] = open[row]
		}
	}
	return goalOf
}

// assign gives each row a column of its own at the least total cost, by the
// Hungarian method, and returns the row of each column or -1.
func assign(rows, columns int, cost func(row, column int) int) []int {
	start := columns // a spare column, which holds the row being placed
	rowOf := slices.Repeat([]int{-1}, columns+1)
	rowPrice, columnPrice := make([]int, rows), make([]int, columns+1)
	for row := range rows {
		rowOf[start] = row
		slack := slices.Repeat([]int{math.MaxInt}, columns)
		from, reached := make([]int, columns), make([]bool, columns+1)
		at := start
		for rowOf[at] >= 0 { // grow a tree of shortest paths until it meets a free column
			reached[at] = true
			next := -1
			for c := range columns {
				if reached[c] {
					continue
				}
				if reduced := cost(rowOf[at], c) - rowPrice[rowOf[at]] - columnPrice[c]; reduced < slack[c] {
					slack[c], from[c] = reduced, at
				}
				if next < 0 || slack[c] < slack[next] || slack[c] == slack[next] && rowOf[c] < 0 && rowOf[next] >= 0 {
					next = c
				}
			}
			step := slack[next]
			for c := range columns + 1 {
				if reached[c] {
					rowPrice[rowOf[c]] += step
					columnPrice[c] -= step
				} else {
					slack[c] -= step
				}
			}
			at = next
		}
		for ; at != start; at = from[at] {
			rowOf[at] = rowOf[from[at]]
		}
	}
	return rowOf[:columns]
}
