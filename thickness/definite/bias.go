// Package definite holds what the frameworks of definite clauses share: the
// declarations that bound a class, clauses as rules, and the least Herbrand
// model as their language.
package definite

import (
	"math"
	"slices"
	"strconv"

	"github.com/thicket/thicket/herbrand"
)

// Limit is a bound that may be infinite, or left to a framework's default.
type Limit struct {
	value int
	set   bool
}

// Infinite is the value of the limit inf. Sums of a few of them do not overflow.
const Infinite = math.MaxInt32 / 8

// AtMost returns the limit n, which may be Infinite. The zero Limit is unset.
func AtMost(n int) Limit { return Limit{min(n, Infinite), true} }

// IsSet reports whether the limit was given.
func (l Limit) IsSet() bool { return l.set }

// Or returns the limit, or fallback if it is unset.
func (l Limit) Or(fallback int) int {
	if l.set {
		return l.value
	}
	return fallback
}

// FormatLimit writes the value of a limit as a bias does.
func FormatLimit(n int) string {
	if n >= Infinite {
		return "inf"
	}
	return strconv.Itoa(n)
}

// Bias declares a class of programs over first-order terms.
type Bias struct {
	// Class is linear, hereditary, reductive, linearly_covering or linearly_moded.
	Class string
	// Heads may be defined and called. The first is the target.
	Heads []Predicate
	// Body holds the background predicates that rules may call.
	Body []Predicate
	// Symbols are the constants and function symbols that rules may use.
	Symbols []Constructor
	// Background belongs to every program and does not count toward m.
	Background []herbrand.Clause
	// Modes holds every declared direction, those of background predicates that
	// rules may not call included.
	Modes herbrand.Modes

	// MaxClauses is m, and MaxBody is k.
	MaxClauses, MaxBody Limit
	// MaxDepth bounds the depth of terms in clauses that have a body.
	MaxDepth Limit
	// MaxBuild bounds the function symbols of a body, constants aside, that are
	// in no subterm that also occurs in the head.
	MaxBuild Limit
	// MaxCalls, if set, bounds the atoms of learned predicates in one body. It is for
	// the classes without modes.
	MaxCalls Limit

	// Position is that of the class declaration.
	Position herbrand.Position
}

// FewestSymbols returns the sizes of the smallest head and of the smallest body atom.
func (b Bias) FewestSymbols() (head, atom int) {
	fewest := func(predicates []Predicate) int {
		return 1 + slices.MinFunc(predicates, func(p, q Predicate) int { return p.Symbol.Arity() - q.Symbol.Arity() }).Symbol.Arity()
	}
	return fewest(b.Heads), fewest(slices.Concat(b.Heads, b.Body))
}

// Narrowing returns advice on a search that took too long, or "". Types help only where a
// symbol has several arguments, such as the element and the tail of a list.
func (b Bias) Narrowing() string {
	if b.Heads[0].Types != nil || !slices.ContainsFunc(b.Symbols, func(c Constructor) bool { return c.Term.Arity() > 1 }) {
		return ""
	}
	return "declare types, and symbols without the constants of the data, for a far smaller class"
}

// Type names a type. It is empty throughout a bias that declares none.
type Type string

// Predicate declares a predicate that rules may use.
type Predicate struct {
	Symbol herbrand.Symbol
	// Types has a type for each argument, or is nil in an untyped bias.
	Types    []Type
	Position herbrand.Position
}

// Constructor declares a constant or function symbol that rules may use. In a
// typed bias, one symbol may be declared for several types.
type Constructor struct {
	// Term is the constant, or the symbol applied to distinct variables.
	Term *herbrand.Term
	// Type and ArgTypes are those of the term and of its arguments, if typed.
	Type     Type
	ArgTypes []Type
}
