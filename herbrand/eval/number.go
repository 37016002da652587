package eval

import (
	"cmp"
	"math"
	"math/big"

	"github.com/thicket/thicket/herbrand"
)

// number is the value of an arithmetic expression. The zero number is the integer 0.
type number struct {
	small   int64    // an integer, or the bits of a float
	large   *big.Int // an integer that small cannot hold
	isFloat bool
}

func smallNumber(n int64) number { return number{small: n} }

func floatNumber(x float64) number { return number{small: int64(math.Float64bits(x)), isFloat: true} }

func bigNumber(n *big.Int) number {
	if n.IsInt64() {
		return smallNumber(n.Int64())
	}
	return number{large: n}
}

func numberOf(t *herbrand.Term) number {
	switch t.Kind() {
	case herbrand.KindInteger:
		return smallNumber(t.Int())
	case herbrand.KindFloat:
		return floatNumber(t.Float())
	}
	return number{large: t.BigInt()}
}

func (n number) isSmall() bool { return n.large == nil && !n.isFloat }

func (n number) big() *big.Int {
	if n.large != nil {
		return n.large
	}
	return big.NewInt(n.small)
}

func (n number) float() float64 {
	switch {
	case n.isFloat:
		return math.Float64frombits(uint64(n.small))
	case n.large != nil:
		x, _ := n.large.Float64()
		return x
	}
	return float64(n.small)
}

func (n number) sign() int { return compareNumbers(n, number{}) }

// words returns the length of a large integer, which is what work on it costs.
func (n number) words() int {
	if n.large == nil {
		return 0
	}
	return n.large.BitLen() / 64
}

func compareNumbers(a, b number) int {
	switch {
	case a.isSmall() && b.isSmall():
		return cmp.Compare(a.small, b.small)
	case a.isFloat || b.isFloat:
		return cmp.Compare(a.float(), b.float())
	}
	return a.big().Cmp(b.big())
}

// numberValue returns n as a term.
func (m *Machine) numberValue(n number) value {
	switch {
	case n.isFloat:
		return ground(herbrand.Float(n.float()))
	case n.large != nil:
		m.steps += 2 * int64(n.words())
		m.built += 16 * int64(n.words())
		return ground(herbrand.BigInt(n.large))
	}
	return ground(m.arena.Int(n.small))
}

// evaluate returns the value of an expression. After an error, which stops the
// query, it returns a number of no meaning.
func (m *Machine) evaluate(v value) number { return m.evaluateWithin(v, 0) }

func (m *Machine) evaluateWithin(v value, depth int) number {
	v = m.deref(v)
	t := v.term
	var result number
	var known bool
	switch {
	case t.IsNumber():
		n := numberOf(t)
		m.steps += 4 * int64(n.words())
		return n
	case depth > maxNesting:
		m.exceed("an expression nested more than %d deep", maxNesting)
		return result
	case m.err != nil || depth > 0 && !m.spend(1):
		return result
	case t.IsCons() && m.deref(v.arg(1)).term.IsNil():
		return m.evaluateElement(m.deref(v.arg(0)))
	case t.Kind() == herbrand.KindString:
		return m.evaluateElement(v)
	case !t.IsCallable() || t.IsCons():
	case t.Arity() == 0:
		result, known = constant(t.Text())
	case t.Arity() == 1:
		result, known = m.unary(t.Text(), m.evaluateWithin(v.arg(0), depth+1))
	case t.Arity() == 2:
		result, known = m.binary(t.Text(), m.evaluateWithin(v.arg(0), depth+1), m.evaluateWithin(v.arg(1), depth+1))
	}
	if !known {
		m.mistyped("a number", v)
	}
	return result
}

// evaluateElement gives the code of the character in "a", [a] or [97].
func (m *Machine) evaluateElement(v value) number {
	if kind := v.term.Kind(); kind == herbrand.KindName || kind == herbrand.KindString {
		if letters := []rune(v.term.Text()); len(letters) == 1 {
			return smallNumber(int64(letters[0]))
		}
	}
	n, _ := m.smallInteger(v)
	return smallNumber(n)
}

func (m *Machine) evaluateInteger(v value) number {
	n := m.evaluate(v)
	m.integers(n)
	return n
}

// integers reports whether none of the numbers is a float, which is a type error.
func (m *Machine) integers(numbers ...number) bool {
	for _, n := range numbers {
		if n.isFloat {
			return m.mistyped("an integer", m.numberValue(n))
		}
	}
	return true
}

func (b builtinTable) addIntegerRelations() {
	b.add("is", 2, procedural, func(m *Machine, args []value) bool {
		n := m.evaluate(args[1])
		return m.err == nil && m.unifyNumber(args[0], n)
	})
	b.add("#=", 2, procedural, func(m *Machine, args []value) bool {
		left, right := args[0], args[1]
		if !m.evaluable(right, 0) {
			left, right = right, left
		}
		return m.solveFor(left, m.evaluateInteger(right))
	})
	b.add("succ", 2, procedural, successor)
	b.add("plus", 3, procedural, plus)
}

func (m *Machine) unifyNumber(v value, n number) bool {
	if t := v.term; n.isSmall() && !t.IsVar() {
		return t.Kind() == herbrand.KindInteger && t.Int() == n.small
	}
	return m.unify(v, m.numberValue(n))
}

// evaluable reports whether an expression has no unbound variable.
func (m *Machine) evaluable(v value, depth int) bool {
	v = m.deref(v)
	if depth > 2 || v.term.Arity() == 0 {
		return m.settle(&v)
	}
	for i := range v.term.Arity() {
		if !m.evaluable(v.arg(i), depth+1) {
			return false
		}
	}
	return true
}

// solveFor makes an integer expression equal to n. It may have one unknown,
// under sums, differences and products with a factor that is not 0.
func (m *Machine) solveFor(v value, n number) bool {
	for m.err == nil {
		switch v = m.deref(v); {
		case v.term.IsVar():
			return m.unifyNumber(v, n)
		case m.evaluable(v, 0):
			return compareNumbers(m.evaluateInteger(v), n) == 0
		case v.term.Is("-", 1):
			v, n = v.arg(0), m.subtract(number{}, n)
			continue
		case v.term.Arity() != 2:
			return m.stop(&CallError{Kind: Instantiation})
		}
		unknown := 0
		if m.evaluable(v.arg(0), 0) {
			unknown = 1
		}
		switch known := m.evaluateInteger(v.arg(1 - unknown)); {
		case v.term.Is("+", 2):
			n = m.subtract(n, known)
		case v.term.Is("-", 2) && unknown == 0:
			n = m.add(n, known)
		case v.term.Is("-", 2):
			n = m.subtract(known, n)
		case !v.term.Is("*", 2) || known.sign() == 0:
			return m.stop(&CallError{Kind: Instantiation})
		case m.divideIntegers("rem", n, known).sign() != 0:
			return false
		default:
			n = m.divideIntegers("//", n, known)
		}
		v = v.arg(unknown)
	}
	return false
}

func successor(m *Machine, args []value) bool {
	for _, arg := range args {
		if t := arg.term; !t.IsVar() && (!isInteger(t) || numberOf(t).sign() < 0) {
			return m.mistyped("a natural number", arg)
		}
	}
	if !args[0].term.IsVar() {
		return m.unifyNumber(args[1], m.add(numberOf(args[0].term), smallNumber(1)))
	}
	n := m.evaluate(args[1])
	return n.sign() > 0 && m.unifyNumber(args[0], m.subtract(n, smallNumber(1)))
}

func plus(m *Machine, args []value) bool {
	for _, arg := range args {
		if !arg.term.IsVar() && !isInteger(arg.term) {
			return m.mistyped("an integer", arg)
		}
	}
	var unknown value
	var n number
	switch x, y, sum := args[0], args[1], args[2]; {
	case x.term.IsVar():
		unknown, n = x, m.subtract(m.evaluate(sum), m.evaluate(y))
	case y.term.IsVar():
		unknown, n = y, m.subtract(m.evaluate(sum), m.evaluate(x))
	default:
		unknown, n = sum, m.add(m.evaluate(x), m.evaluate(y))
	}
	return m.err == nil && m.unifyNumber(unknown, n)
}
