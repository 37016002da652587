package omega

import (
	"math/big"
	"slices"
)

// row is an [Inequality] in big integers, which are shared and never changed.
type row []*big.Int

func zeros(n int) row { return slices.Repeat(row{new(big.Int)}, n) }

func one() *big.Int              { return big.NewInt(1) }
func neg(a *big.Int) *big.Int    { return new(big.Int).Neg(a) }
func sub(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }
func mul(a, b *big.Int) *big.Int { return new(big.Int).Mul(a, b) }

// floorDiv needs a positive divisor.
func floorDiv(a, b *big.Int) *big.Int { return new(big.Int).Div(a, b) }

// combine returns a·p + b·q.
func combine(a *big.Int, p row, b *big.Int, q row) row {
	sum := make(row, len(p))
	for i := range sum {
		sum[i] = mul(a, p[i])
		sum[i].Add(sum[i], mul(b, q[i]))
	}
	return sum
}

func (r row) at(point row) *big.Int {
	value := new(big.Int)
	for i := range r {
		value.Add(value, mul(r[i], point[i]))
	}
	return value
}

// tighten divides each row by the common factor of its coefficients, and keeps
// the strongest of parallel rows. It returns false if a constant row is negative.
func tighten(rows []row) ([]row, bool) {
	var tight []row
	for _, r := range rows {
		factor := new(big.Int)
		for _, a := range r[1:] {
			factor.GCD(nil, nil, factor, a)
		}
		if factor.Sign() == 0 {
			if r[0].Sign() < 0 {
				return nil, false
			}
			continue
		}
		if !isUnit(factor) {
			r = slices.Clone(r)
			for i := range r {
				r[i] = floorDiv(r[i], factor)
			}
		}
		tight = append(tight, r)
	}
	direction := func(p, q row) int { return slices.CompareFunc(p[1:], q[1:], (*big.Int).Cmp) }
	slices.SortFunc(tight, func(p, q row) int {
		if order := direction(p, q); order != 0 {
			return order
		}
		return p[0].Cmp(q[0])
	})
	return slices.CompactFunc(tight, func(p, q row) bool { return direction(p, q) == 0 }), true
}

func isUnit(a *big.Int) bool { return a.BitLen() == 1 }

// bounds sorts rows by the sign of their coefficient for the variable x.
type bounds struct {
	x                    int
	lower, upper, others []row
}

// cheapestVariable prefers a variable whose elimination is exact, and then one
// that makes few rows.
func cheapestVariable(rows []row) bounds {
	var best bounds
	for x := 1; x < len(rows[0]); x++ {
		b := bounds{x: x}
		for _, r := range rows {
			switch r[x].Sign() {
			case 1:
				b.lower = append(b.lower, r)
			case -1:
				b.upper = append(b.upper, r)
			default:
				b.others = append(b.others, r)
			}
		}
		if len(b.others) < len(rows) && (best.x == 0 || b.cheaper(best)) {
			best = b
		}
	}
	return best
}

func (b bounds) cheaper(c bounds) bool {
	if b.exact() != c.exact() {
		return b.exact()
	}
	return len(b.lower)*len(b.upper) < len(c.lower)*len(c.upper)
}

// exact reports whether the real and the dark shadow are the same.
func (b bounds) exact() bool {
	steep := func(r row) bool { return !isUnit(r[b.x]) }
	return !slices.ContainsFunc(b.lower, steep) || !slices.ContainsFunc(b.upper, steep)
}

// extend gives x, which is 0 in a point of the dark shadow, the least value that
// its bounds allow, or the greatest if it has no lower bound.
func (b bounds) extend(point row) row {
	var limits row
	for _, r := range b.lower {
		limits = append(limits, neg(floorDiv(r.at(point), r[b.x])))
	}
	if limits != nil {
		point[b.x] = slices.MaxFunc(limits, (*big.Int).Cmp)
		return point
	}
	for _, r := range b.upper {
		limits = append(limits, floorDiv(r.at(point), neg(r[b.x])))
	}
	point[b.x] = slices.MinFunc(limits, (*big.Int).Cmp)
	return point
}
