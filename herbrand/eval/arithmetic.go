package eval

import (
	"math"
	"math/big"
	"math/bits"
)

// maxIntegerBits bounds an integer at about a million digits, where a single
// multiplication still takes a fraction of a second.
const maxIntegerBits = 1 << 22

func constant(name string) (number, bool) {
	switch name {
	case "pi":
		return floatNumber(math.Pi), true
	case "e":
		return floatNumber(math.E), true
	case "inf", "infinite":
		return floatNumber(math.Inf(1)), true
	case "epsilon":
		return floatNumber(0x1p-52), true
	}
	return number{}, false
}

func (m *Machine) unary(name string, x number) (number, bool) {
	switch name {
	case "+":
		return x, true
	case "-":
		return m.multiply(x, smallNumber(-1)), true
	case "abs":
		if x.isFloat {
			return floatNumber(math.Abs(x.float())), true
		}
		return m.multiply(x, smallNumber(int64(x.sign()))), true
	case "sign":
		if x.isFloat {
			return floatNumber(float64(x.sign())), true
		}
		return smallNumber(int64(x.sign())), true
	case "integer", "round":
		return m.round(x, math.Round), true
	case "truncate":
		return m.round(x, math.Trunc), true
	case "floor":
		return m.round(x, math.Floor), true
	case "ceiling":
		return m.round(x, math.Ceil), true
	case `\`:
		m.integers(x)
		return m.subtract(smallNumber(-1), x), true
	case "msb":
		if m.integers(x) && x.sign() <= 0 {
			return m.noValue("has no value"), true
		}
		return smallNumber(int64(x.big().BitLen() - 1)), true
	}
	if f := realFunction(name); f != nil {
		return m.real(f(x.float()), x), true
	}
	return x, false
}

func realFunction(name string) func(float64) float64 {
	switch name {
	case "float":
		return func(x float64) float64 { return x }
	case "float_integer_part":
		return math.Trunc
	case "float_fractional_part":
		return func(x float64) float64 { return x - math.Trunc(x) }
	case "sqrt":
		return math.Sqrt
	case "exp":
		return math.Exp
	case "log":
		return math.Log
	case "log2":
		return math.Log2
	case "log10":
		return math.Log10
	case "sin":
		return math.Sin
	case "cos":
		return math.Cos
	case "tan":
		return math.Tan
	case "asin":
		return math.Asin
	case "acos":
		return math.Acos
	case "atan":
		return math.Atan
	case "sinh":
		return math.Sinh
	case "cosh":
		return math.Cosh
	case "tanh":
		return math.Tanh
	}
	return nil
}

func (m *Machine) binary(name string, x, y number) (number, bool) {
	switch name {
	case "+":
		return m.add(x, y), true
	case "-":
		return m.subtract(x, y), true
	case "*":
		return m.multiply(x, y), true
	case "/":
		return m.divide(x, y), true
	case "//", "mod", "rem", "div":
		return m.divideIntegers(name, x, y), true
	case "min", "max":
		if order := compareNumbers(x, y); order == 0 && y.isFloat || order != 0 && (order < 0) == (name == "max") {
			return y, true
		}
		return x, true
	case "**", "^":
		return m.power(x, y), true
	case "atan2", "atan":
		return m.real(math.Atan2(x.float(), y.float()), x, y), true
	case "log":
		return m.real(math.Log(y.float())/math.Log(x.float()), x, y), true
	case "<<":
		return m.shift(x, y), true
	case ">>":
		return m.shift(x, m.subtract(number{}, y)), true
	case `/\`:
		return m.exactly((*big.Int).And, x, y), true
	case `\/`:
		return m.exactly((*big.Int).Or, x, y), true
	case "xor":
		return m.exactly((*big.Int).Xor, x, y), true
	case "gcd":
		return m.exactly(func(z, a, b *big.Int) *big.Int { return z.GCD(nil, nil, a, b) }, x, y), true
	}
	return x, false
}

func (m *Machine) noValue(reason string) number {
	m.stop(&CallError{Kind: Evaluation, detail: reason})
	return number{}
}

// real returns a float, which may be infinite only if an argument was.
func (m *Machine) real(x float64, arguments ...number) number {
	infinite := math.IsInf(x, 0)
	for _, argument := range arguments {
		infinite = infinite && !(argument.isFloat && math.IsInf(argument.float(), 0))
	}
	if infinite || math.IsNaN(x) {
		return m.noValue("has no finite value")
	}
	return floatNumber(x)
}

func (m *Machine) round(x number, f func(float64) float64) number {
	if !x.isFloat {
		return x
	}
	switch rounded := f(x.float()); {
	case math.Abs(rounded) < 0x1p63:
		return smallNumber(int64(rounded))
	case math.IsInf(rounded, 0) || math.IsNaN(rounded):
		return m.noValue("has no integer value")
	default:
		n, _ := big.NewFloat(rounded).Int(nil)
		return bigNumber(n)
	}
}

// exactly applies an operation on integers of any size.
func (m *Machine) exactly(operation func(z, x, y *big.Int) *big.Int, x, y number) number {
	const productsPerStep = 256 // of two words, generously, since long products take short cuts
	if !m.integers(x, y) || !m.spend(2+x.words()*y.words()/productsPerStep) {
		return number{}
	}
	n := operation(new(big.Int), x.big(), y.big())
	m.affordBits(float64(n.BitLen()))
	return bigNumber(n)
}

func (m *Machine) affordBits(bits float64) bool {
	return bits <= maxIntegerBits || m.exceed("an integer of more than %d bits", maxIntegerBits)
}

func (m *Machine) add(x, y number) number {
	if sum := x.small + y.small; x.isSmall() && y.isSmall() && (sum > x.small) == (y.small > 0) {
		return smallNumber(sum)
	}
	if x.isFloat || y.isFloat {
		return m.real(x.float()+y.float(), x, y)
	}
	return m.exactly((*big.Int).Add, x, y)
}

func (m *Machine) subtract(x, y number) number {
	if difference := x.small - y.small; x.isSmall() && y.isSmall() && (difference < x.small) == (y.small > 0) {
		return smallNumber(difference)
	}
	if x.isFloat || y.isFloat {
		return m.real(x.float()-y.float(), x, y)
	}
	return m.exactly((*big.Int).Sub, x, y)
}

func (m *Machine) multiply(x, y number) number {
	length := func(n int64) int { return bits.Len64(uint64(n ^ n>>63)) }
	if x.isSmall() && y.isSmall() && length(x.small)+length(y.small) < 63 {
		return smallNumber(x.small * y.small)
	}
	if x.isFloat || y.isFloat {
		return m.real(x.float()*y.float(), x, y)
	}
	return m.exactly((*big.Int).Mul, x, y)
}

// divide gives an integer where integers divide exactly, and otherwise a float.
func (m *Machine) divide(x, y number) number {
	switch {
	case y.sign() == 0:
		return m.noValue("divides by zero")
	case !x.isFloat && !y.isFloat && m.divideIntegers("rem", x, y).sign() == 0:
		return m.divideIntegers("//", x, y)
	}
	return m.real(x.float()/y.float(), x, y)
}

// divideIntegers rounds toward zero for // and rem, and down for div and mod.
func (m *Machine) divideIntegers(name string, x, y number) number {
	if !m.integers(x, y) || y.sign() == 0 {
		return m.noValue("divides by zero")
	}
	var quotient, remainder number
	if x.isSmall() && y.isSmall() && x.small != math.MinInt64 {
		quotient, remainder = smallNumber(x.small/y.small), smallNumber(x.small%y.small)
	} else {
		quotient, remainder = m.exactly((*big.Int).Quo, x, y), m.exactly((*big.Int).Rem, x, y)
	}
	if (name == "mod" || name == "div") && remainder.sign() == -y.sign() {
		quotient, remainder = m.subtract(quotient, smallNumber(1)), m.add(remainder, y)
	}
	if name == "mod" || name == "rem" {
		return remainder
	}
	return quotient
}

func (m *Machine) power(x, y number) number {
	unit := x.isSmall() && (x.small == 1 || x.small == -1)
	switch {
	case x.sign() == 0 && y.sign() < 0:
		return m.noValue("divides by zero")
	case x.isFloat || y.isFloat || y.sign() < 0 && !unit:
		return m.real(math.Pow(x.float(), y.float()), x, y)
	case unit:
		y = m.divideIntegers("mod", y, smallNumber(2))
	case x.sign() != 0 && !m.affordBits(float64(x.big().BitLen()-1)*y.float()):
		return x
	}
	n := m.exactly(func(z, a, b *big.Int) *big.Int { return z.Exp(a, b, nil) }, x, y)
	m.steps += 16 * int64(n.words())
	return n
}

// shift multiplies x by a power of two, rounding down.
func (m *Machine) shift(x, places number) number {
	if x.sign() != 0 && !m.affordBits(places.float()) {
		return x
	}
	distance := uint(min(math.Abs(places.float()), 2*maxIntegerBits))
	return m.exactly(func(z, a, b *big.Int) *big.Int {
		if b.Sign() < 0 {
			return z.Rsh(a, distance)
		}
		return z.Lsh(a, distance)
	}, x, places)
}
