package herbrand

import (
	"cmp"
	"math"
	"math/big"
	"strings"
)

// SameRoot reports whether t and u are the same variable or constant, or
// compounds with the same symbol.
func (t *Term) SameRoot(u *Term) bool {
	return t.symbol == u.symbol && t.kind == u.kind && (t.kind == KindCompound || t.value == u.value)
}

// Equal reports whether t and u are the same term, variables included.
func (t *Term) Equal(u *Term) bool {
	for t != u {
		if t.hash != u.hash || !t.SameRoot(u) {
			return false
		}
		last := len(t.args) - 1
		if last < 0 {
			break
		}
		for i := range last {
			if !t.args[i].Equal(u.args[i]) {
				return false
			}
		}
		t, u = t.args[last], u.args[last]
	}
	return true
}

// Compare orders terms as Prolog does: variables, numbers, names, strings, and
// then compounds by arity, name and arguments.
func Compare(t, u *Term) int {
	for t != u {
		if !t.SameRoot(u) {
			return compareRoots(t, u)
		}
		last := len(t.args) - 1
		if last < 0 {
			break
		}
		for i := range last {
			if order := Compare(t.args[i], u.args[i]); order != 0 {
				return order
			}
		}
		t, u = t.args[last], u.args[last]
	}
	return 0
}

func compareRoots(t, u *Term) int {
	switch {
	case t.kind == u.kind && t.kind <= KindInteger:
		return cmp.Compare(t.value, u.value)
	case t.IsNumber() && u.IsNumber():
		// Of two numbers with one value the float comes first, and -0.0 before 0.0.
		return cmp.Or(compareValues(t, u), cmp.Compare(u.kind, t.kind), cmp.Compare(t.value, u.value))
	case t.kind != u.kind:
		return cmp.Compare(t.kind, u.kind)
	}
	return cmp.Or(cmp.Compare(len(t.args), len(u.args)), strings.Compare(t.Text(), u.Text()))
}

func compareValues(t, u *Term) int {
	if t.kind == KindFloat && u.kind == KindFloat {
		return cmp.Compare(t.Float(), u.Float())
	}
	return exactValue(t).Cmp(exactValue(u))
}

// exactValue puts NaN, which a big.Float cannot hold, below every integer.
func exactValue(t *Term) *big.Float {
	switch {
	case t.kind != KindFloat:
		return new(big.Float).SetInt(t.BigInt())
	case math.IsNaN(t.Float()):
		return new(big.Float).SetInf(true)
	}
	return big.NewFloat(t.Float())
}
