// Package omega decides whether linear inequalities have a solution in the
// non-negative integers, by Pugh's Omega test (1991). It is exact: numbers are
// big integers, and no answer rests on a rational relaxation alone.
package omega

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
)

// maxRows bounds the inequalities that one call may derive. The problem is
// NP-hard; a clause of ordinary size derives some tens, and this many take about
// a second.
const maxRows = 500_000

// errTooHard reports a system that was left undecided.
var errTooHard = errors.New("the size inequalities are too hard to decide")

// Inequality is q[0] + q[1]·x₁ + … + q[n]·xₙ ≥ 0.
type Inequality []int

// Solve returns values x₁ … xₙ ≥ 0, at the same indices as their coefficients,
// that satisfy a system of inequalities of one length, or nil if there are none.
func Solve(system []Inequality) ([]*big.Int, error) {
	columns := helpfulColumns(system)
	var rows []row
	for _, inequality := range system {
		r := make(row, len(columns))
		for i, column := range columns {
			r[i] = big.NewInt(int64(inequality[column]))
		}
		rows = append(rows, r)
	}
	for i := 1; i < len(columns); i++ {
		nonNegative := zeros(len(columns))
		nonNegative[i] = one()
		rows = append(rows, nonNegative)
	}
	s := solver{width: len(columns)}
	point := s.solve(rows)
	switch {
	case point == nil && s.derived > maxRows:
		return nil, errTooHard
	case point == nil:
		return nil, nil
	}
	values := zeros(len(system[0]))
	for i, column := range columns {
		values[column] = point[i]
	}
	return values, nil
}

// helpfulColumns returns 0 and the variables that cannot simply be left at zero:
// those with a positive coefficient somewhere, and one of each set of twins.
func helpfulColumns(system []Inequality) []int {
	columns, seen := []int{0}, map[string]bool{}
	column := make([]int, len(system))
	for x := 1; x < len(system[0]); x++ {
		for i, inequality := range system {
			column[i] = inequality[x]
		}
		if slices.Max(column) <= 0 {
			continue
		}
		if key := fmt.Sprint(column); !seen[key] {
			seen[key] = true
			columns = append(columns, x)
		}
	}
	return columns
}

// solver works over all the integers. A point has 1 at index 0, so that its
// product with a row is the row's value.
type solver struct{ width, derived int }

func (s *solver) solve(rows []row) (point row) {
	rows, ok := tighten(rows)
	if !ok || s.derived > maxRows {
		return nil
	}
	if len(rows) == 0 {
		point = zeros(s.width)
		point[0] = one()
		return point
	}
	b := cheapestVariable(rows)
	if point = s.solve(s.shadow(b, true)); point != nil {
		return b.extend(point)
	}
	if b.exact() || s.solve(s.shadow(b, false)) == nil {
		return nil
	}
	return s.splinter(rows, b)
}

// shadow eliminates a variable. Every solution lies over the real shadow, and
// over every point of the dark shadow there lies a solution.
func (s *solver) shadow(b bounds, dark bool) []row {
	if s.derived += 1 + len(b.others) + len(b.lower)*len(b.upper); s.derived > maxRows {
		return nil
	}
	rows := slices.Clone(b.others)
	for _, lower := range b.lower {
		for _, upper := range b.upper {
			p, q := lower[b.x], neg(upper[b.x])
			r := combine(q, lower, p, upper)
			if dark {
				r[0] = sub(r[0], mul(sub(p, one()), sub(q, one())))
			}
			rows = append(rows, r)
		}
	}
	return rows
}

// splinter looks for a solution outside the dark shadow. Any such solution lies
// close to one of the lower bounds.
func (s *solver) splinter(rows []row, b bounds) row {
	steepest := neg(slices.MinFunc(b.upper, func(p, q row) int { return p[b.x].Cmp(q[b.x]) })[b.x])
	for _, lower := range b.lower {
		p := lower[b.x]
		farthest := floorDiv(sub(mul(steepest, sub(p, one())), p), steepest)
		for gap := new(big.Int); gap.Cmp(farthest) <= 0 && s.derived <= maxRows; gap.Add(gap, one()) {
			plane := slices.Clone(lower)
			plane[0] = sub(plane[0], gap)
			if point := s.solveOn(plane, rows); point != nil {
				return point
			}
		}
	}
	return nil
}

// solveOn solves rows where plane is zero. It changes variables as in Euclid's
// algorithm until the plane fixes one of them.
func (s *solver) solveOn(plane row, rows []row) row {
	s.derived += len(rows)
	x, y := 0, 0 // x has the smallest coefficient, and y is another variable, or the constant
	for i := 1; i < len(plane); i++ {
		switch {
		case plane[i].Sign() == 0:
		case x == 0 || plane[i].CmpAbs(plane[x]) < 0:
			x, y = i, x
		default:
			y = i
		}
	}
	quotient, remainder := new(big.Int).QuoRem(plane[y], plane[x], new(big.Int))
	if y == 0 && remainder.Sign() != 0 {
		return nil
	}
	shift := func(r row) row {
		r = slices.Clone(r)
		r[y] = sub(r[y], mul(quotient, r[x]))
		if y == 0 {
			r[x] = new(big.Int)
		}
		return r
	}
	shifted := make([]row, len(rows))
	for i, r := range rows {
		shifted[i] = shift(r)
	}
	var point row
	if y == 0 {
		point = s.solve(shifted)
	} else {
		point = s.solveOn(shift(plane), shifted)
	}
	if point != nil {
		point[x] = sub(point[x], mul(quotient, point[y]))
	}
	return point
}
