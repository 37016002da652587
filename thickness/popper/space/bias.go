// Package space declares the hypothesis spaces of Popper and Aleph: finite sets
// of clauses over background knowledge. A [Bias] says all that narrows a space,
// and a search that proves a program least proves it for exactly that space.
package space

import (
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/definite"
)

// Dialect says whose conventions a bias follows.
type Dialect uint8

const (
	// Popper clauses have a body, no constants and no variable twice in a
	// literal. Their body variables are linked to the head.
	Popper Dialect = iota
	// Aleph clauses are instances of the modes. They may have an empty body,
	// repeat a variable in a literal, and leave a head input out of the body.
	Aleph
)

// String returns the name of the class.
func (d Dialect) String() string { return [...]string{"popper", "aleph"}[d] }

// Bias declares a space of programs.
type Bias struct {
	Dialect Dialect
	// Heads are the modes of the target predicate. Popper has exactly one.
	Heads []Mode
	// Body holds the modes of the background predicates that clauses may call.
	// The target is among them only in a recursive Aleph bias.
	Body []Mode
	// Background belongs to every program.
	Background []herbrand.Clause

	// MaxClauses bounds the clauses of a program, MaxBody the body literals of a
	// clause (Aleph's clauselength less one) and MaxVars its variables.
	MaxClauses, MaxBody, MaxVars definite.Limit
	// MaxDepth is Aleph's i. A head input has depth 0, and an output is one
	// deeper than the deepest input of the literal that first gives it.
	MaxDepth definite.Limit

	// Recursion lets bodies call the target, and Invention allows new predicates.
	Recursion, Invention bool
	// MaxRecursion bounds the calls that a clause makes to its own predicate.
	MaxRecursion definite.Limit
	// NonDatalog lets a Popper clause leave head variables out of its body.
	NonDatalog bool

	// Single lists the types of which a clause has exactly one variable.
	Single []definite.Type
	// Required lists the head arguments, from 0, that must occur in the body.
	Required []int
	// Pins fix arguments of body literals to head arguments.
	Pins []Pin
	// Once lists the predicates that occur at most once in a body.
	Once []herbrand.Symbol
	// Constraints are the user's other constraints.
	Constraints []Constraint
}

// Mode declares one form of literal.
type Mode struct {
	// Atom is the literal with variable i at place i, each variable once:
	// p(A,B) for a Popper predicate, and perhaps not(p(A)) or A=[B|C] for Aleph.
	Atom *herbrand.Term
	// Places describes the variables of Atom.
	Places   []Place
	Position herbrand.Position
}

// Place says what may fill one place of a [Mode].
type Place struct {
	// Type is empty throughout an untyped bias.
	Type definite.Type
	Role Role
}

// Role is the direction of a place.
type Role uint8

const (
	// Undirected is the role of every place in a Popper bias with no directions.
	Undirected Role = iota
	// Input (in or +) is a variable that the head or an earlier literal gives.
	Input
	// Output (out or -) is any variable.
	Output
	// Constant (#) is a ground term.
	Constant
)

// NewMode returns the mode of a predicate whose arguments are the given places.
func NewMode(name string, places ...Place) Mode {
	args := make([]*herbrand.Term, len(places))
	for i := range args {
		args[i] = herbrand.Var(i)
	}
	return Mode{Atom: herbrand.Compound(name, args...), Places: places}
}

// Pin requires argument Place of every body literal of a predicate to be
// argument HeadPlace of the head. Both count from 0.
type Pin struct {
	Predicate        herbrand.Symbol
	Place, HeadPlace int
}

// Constraint is a condition of the user's that no answer may break.
type Constraint struct {
	// Broken reports whether a program breaks the constraint however its clauses
	// are numbered. Without recursion and invention it is given one clause at a
	// time, as in Popper. Variables are numbered from the head's on. It must be
	// safe for concurrent use.
	Broken func(program []herbrand.Clause) (bool, error)
	// Lasting promises that a clause that breaks the constraint still does with
	// more body literals, which spares the search from trying them.
	Lasting  bool
	Position herbrand.Position
}
