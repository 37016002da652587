package herbrand

import (
	"math"
	"math/big"
)

// Kind tells the forms of term apart.
type Kind uint8

// The kinds of term. An integer is a KindBigInteger only if int64 cannot hold it.
const (
	KindVariable Kind = iota
	KindInteger
	KindBigInteger
	KindFloat
	KindName
	KindString
	KindCompound
)

// MaxSize is where [Term.Size] saturates: sharing lets a small graph stand for
// an enormous tree.
const MaxSize = math.MaxInt32

// Term is an immutable first-order term. Compare terms with [Term.Equal].
type Term struct {
	symbol Symbol // also holds the text of a string or big integer
	args   []*Term
	value  int64 // the number, the variable's index, or a compound's size
	hash   uint32
	kind   Kind
	open   bool // contains a variable
}

// Var returns variable number index. A clause numbers its variables from 0.
func Var(index int) *Term {
	t := scalar(KindVariable, int64(index))
	return &t
}

// Int returns the integer n.
func Int(n int64) *Term {
	t := scalar(KindInteger, n)
	return &t
}

// BigInt returns the integer n, of any size.
func BigInt(n *big.Int) *Term {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	return text(KindBigInteger, NewSymbol(n.Text(bigIntegerBase), 0))
}

// bigIntegerBase is a power of two so that conversions need no division.
const bigIntegerBase = 16

// Float returns the floating-point number x.
func Float(x float64) *Term {
	t := scalar(KindFloat, int64(math.Float64bits(x)))
	return &t
}

// Name returns the constant with the given name.
func Name(name string) *Term { return text(KindName, NewSymbol(name, 0)) }

// String returns the string s, which is distinct from the name s.
func String(s string) *Term { return text(KindString, NewSymbol(s, 0)) }

// Compound returns name(args...), or a name if there are no arguments.
func Compound(name string, args ...*Term) *Term {
	return Apply(NewSymbol(name, len(args)), args...)
}

// Apply returns symbol applied to args, which must be as many as its arity.
// The term keeps the slice.
func Apply(symbol Symbol, args ...*Term) *Term {
	t := new(Term)
	t.apply(symbol, args)
	return t
}

func scalar(kind Kind, value int64) Term {
	hash := mix(uint32(value>>32)^uint32(kind)<<24, uint32(value))
	return Term{kind: kind, value: value, hash: hash, open: kind == KindVariable}
}

func text(kind Kind, symbol Symbol) *Term {
	return &Term{kind: kind, symbol: symbol, hash: symbol.hash()}
}

func (t *Term) apply(symbol Symbol, args []*Term) {
	if len(args) != symbol.Arity() {
		panic("herbrand: wrong number of arguments for " + symbol.Name())
	}
	t.symbol, t.hash, t.kind = symbol, symbol.hash(), KindName
	if len(args) == 0 {
		return
	}
	hash, size, open := t.hash, int64(1), false
	for _, arg := range args {
		hash = mix(hash, arg.hash)
		size += int64(arg.Size())
		open = open || arg.open
	}
	t.kind, t.args, t.hash, t.value, t.open = KindCompound, args, hash, min(size, MaxSize), open
}

// Kind returns the form of the term.
func (t *Term) Kind() Kind { return t.kind }

// IsVar reports whether t is a variable.
func (t *Term) IsVar() bool { return t.kind == KindVariable }

// IsNumber reports whether t is an integer or a float.
func (t *Term) IsNumber() bool { return KindInteger <= t.kind && t.kind <= KindFloat }

// IsCallable reports whether t is a name or a compound, and so can be an atom.
func (t *Term) IsCallable() bool { return t.kind == KindName || t.kind == KindCompound }

// Is reports whether t is a name or compound whose symbol is name/arity.
func (t *Term) Is(name string, arity int) bool {
	return t.IsCallable() && len(t.args) == arity && t.symbol.Name() == name
}

// Symbol returns the symbol of a name or compound, and the zero Symbol otherwise.
func (t *Term) Symbol() Symbol {
	if t.IsCallable() {
		return t.symbol
	}
	return Symbol{}
}

// Args returns the arguments, which the caller must not change.
func (t *Term) Args() []*Term { return t.args }

// Arg returns argument i, counting from 0.
func (t *Term) Arg(i int) *Term { return t.args[i] }

// Arity returns the number of arguments.
func (t *Term) Arity() int { return len(t.args) }

// Index returns the number of a variable.
func (t *Term) Index() int { return int(t.value) }

// Int returns the value of a KindInteger.
func (t *Term) Int() int64 { return t.value }

// BigInt returns the value of an integer of either kind.
func (t *Term) BigInt() *big.Int {
	if t.kind == KindInteger {
		return big.NewInt(t.value)
	}
	n, _ := new(big.Int).SetString(t.symbol.Name(), bigIntegerBase)
	return n
}

// Float returns the value of a float.
func (t *Term) Float() float64 { return math.Float64frombits(uint64(t.value)) }

// Text returns the characters of a name or string, or the name of a compound's symbol.
func (t *Term) Text() string { return t.symbol.Name() }

// Size returns |t|, the number of symbols in t, variables included.
func (t *Term) Size() int {
	if t.kind == KindCompound {
		return int(t.value)
	}
	return 1
}

// Ground reports whether t has no variables.
func (t *Term) Ground() bool { return !t.open }

// Hash returns a hash that equal terms share, in every run.
func (t *Term) Hash() uint32 { return t.hash }
