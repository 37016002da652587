package asp

import (
	"math"
	"math/big"
	"slices"

	"github.com/thicket/thicket/herbrand"
)

func isComparison(t *herbrand.Term) bool {
	return t.Arity() == 2 && slices.Contains([]string{"=", "==", "!=", "<", "<=", ">", ">="}, t.Text())
}

func converse(relation string) string {
	switch relation[0] {
	case '<':
		return ">" + relation[1:]
	case '>':
		return "<" + relation[1:]
	}
	return relation
}

func related(relation string, left, right *herbrand.Term) bool {
	switch order := herbrand.Compare(left, right); relation {
	case "<":
		return order < 0
	case "<=":
		return order <= 0
	case ">":
		return order > 0
	case ">=":
		return order >= 0
	case "!=":
		return order != 0
	default:
		return order == 0
	}
}

func isArithmetic(t *herbrand.Term) bool {
	return t.Is("-", 1) || t.Arity() == 2 && slices.Contains([]string{"+", "-", "*", "/", `\`, ".."}, t.Text())
}

func isComputed(t *herbrand.Term) bool {
	for part := range t.Subterms() {
		if isArithmetic(part) || isPool(part) {
			return true
		}
	}
	return false
}

// values returns the terms that t stands for, once its arithmetic, intervals and
// pools are worked out. Arithmetic on anything but integers is left as it stands.
func (m *Model) values(t *herbrand.Term) []*herbrand.Term {
	if !isComputed(t) {
		return []*herbrand.Term{t}
	}
	var values []*herbrand.Term
	if isPool(t) {
		for _, alternative := range t.Args() {
			values = append(values, m.values(alternative)...)
		}
		return values
	}
	choices := [][]*herbrand.Term{nil}
	for _, arg := range t.Args() {
		var longer [][]*herbrand.Term
		for _, value := range m.values(arg) {
			for _, args := range choices {
				if !m.spend(termCost + len(args)) {
					return nil
				}
				longer = append(longer, append(slices.Clip(args), value))
			}
		}
		choices = longer
	}
	for _, args := range choices {
		values = m.appendValue(values, herbrand.Apply(t.Symbol(), args...))
	}
	return values
}

// appendValue appends the values of a term whose arguments are values.
func (m *Model) appendValue(values []*herbrand.Term, t *herbrand.Term) []*herbrand.Term {
	if !isArithmetic(t) || slices.ContainsFunc(t.Args(), func(a *herbrand.Term) bool { return a.Kind() != herbrand.KindInteger }) {
		return append(values, t)
	}
	x, y := new(big.Int), t.Arg(t.Arity()-1).BigInt()
	if t.Arity() == 2 {
		x = t.Arg(0).BigInt()
	}
	switch operator := t.Text(); {
	case operator == "..":
		for n := x.Int64(); n <= y.Int64() && n < math.MaxInt64 && m.spend(termCost); n++ {
			values = append(values, herbrand.Int(n))
		}
		return values
	case operator == "+":
		x.Add(x, y)
	case operator == "-":
		x.Sub(x, y)
	case operator == "*":
		x.Mul(x, y)
	case y.Sign() == 0:
		return values // as in clingo, an undefined operation has no value
	case operator == "/":
		x.Quo(x, y)
	default:
		x.Rem(x, y)
	}
	return append(values, herbrand.BigInt(x))
}

// reduce applies an aggregate's function to the first members of distinct tuples.
// It returns nil for the least or greatest of none.
func reduce(function string, firsts []*herbrand.Term) *herbrand.Term {
	switch {
	case function == "#count":
		return herbrand.Int(int64(len(firsts)))
	case function == "#sum":
		sum := new(big.Int)
		for _, first := range firsts {
			if first.Kind() == herbrand.KindInteger {
				sum.Add(sum, first.BigInt())
			}
		}
		return herbrand.BigInt(sum)
	case len(firsts) == 0:
		return nil
	case function == "#min":
		return slices.MinFunc(firsts, herbrand.Compare)
	}
	return slices.MaxFunc(firsts, herbrand.Compare)
}
