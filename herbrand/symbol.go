package herbrand

import "unique"

// Symbol is a function or predicate symbol: a name with an arity. Symbols
// compare with == in constant time and may be map keys. The zero Symbol is that
// of variables and numbers, and has no name.
type Symbol struct{ handle unique.Handle[functor] }

type functor struct {
	name  string
	arity int32
	hash  uint32
	// Interning walks a list of the interned values that share a page of memory.
	// With fewer to a page, a file of many names is read twice as fast.
	_ [104]byte
}

// NewSymbol returns name/arity. It costs a table look-up, so loops keep the result.
func NewSymbol(name string, arity int) Symbol {
	hash := uint32(arity)
	for i := range len(name) {
		hash = mix(hash, uint32(name[i]))
	}
	return Symbol{unique.Make(functor{name: name, arity: int32(arity), hash: hash})}
}

// Name returns the symbol's name, unquoted.
func (s Symbol) Name() string { return s.handle.Value().name }

// Arity returns the number of arguments that the symbol takes.
func (s Symbol) Arity() int { return int(s.handle.Value().arity) }

// IsZero reports whether s is the zero Symbol.
func (s Symbol) IsZero() bool { return s == Symbol{} }

func (s Symbol) hash() uint32 { return s.handle.Value().hash }

// mix folds a word into a hash. It has no random seed because step budgets,
// and so results, may depend on collisions.
func mix(hash, word uint32) uint32 {
	x := (uint64(hash)<<32 | uint64(word)) + 0x9e3779b97f4a7c15
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	return uint32(x >> 32)
}

// MostGeneral returns the symbol applied to distinct variables.
func (s Symbol) MostGeneral() *Term {
	args := make([]*Term, s.Arity())
	for i := range args {
		args[i] = Var(i)
	}
	return Apply(s, args...)
}
