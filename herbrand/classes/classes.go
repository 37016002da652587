// Package classes decides whether a program lies in one of the five classes of
// definite clauses for which Jain and Sharma bound the mistakes of a predictor.
//
// Every answer is exact. An acceptance in a moded class comes with a witness, and
// a rejection names a clause and what is wrong with it.
package classes

import "github.com/thicket/thicket/herbrand"

// Class is a class of definite programs.
type Class uint8

// The five classes. The first three allow no local variables, and the last two
// are the moded classes.
const (
	Linear Class = iota
	Hereditary
	Reductive
	LinearlyCovering
	LinearlyModed
)

var names = [...]string{"linear", "hereditary", "reductive", "linearly_covering", "linearly_moded"}

// All returns the five classes.
func All() []Class { return []Class{Linear, Hereditary, Reductive, LinearlyCovering, LinearlyModed} }

// Named returns the class with the given name in class(...).
func Named(name string) (Class, bool) {
	for _, class := range All() {
		if class.String() == name {
			return class, true
		}
	}
	return 0, false
}

// String returns the class's name in class(...).
func (c Class) String() string { return names[c] }

// IsModed reports whether the class is defined in terms of modes.
func (c Class) IsModed() bool { return c >= LinearlyCovering }

// Rejection says why a program is outside a class.
type Rejection struct {
	Class  Class
	Clause herbrand.Clause
	// Reason speaks of the variables of Clause as that clause prints them.
	Reason string
}

func (r *Rejection) Error() string {
	return r.Clause.Position.Errorf("the clause `%v` is outside the class %v: %s", r.Clause, r.Class, r.Reason).Error()
}
