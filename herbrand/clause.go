package herbrand

// Clause is Head :- Body, or a fact if the body is empty. The body is the
// clause's outermost conjunction; its members may be any Prolog goals.
type Clause struct {
	Head *Term
	Body []*Term
	// Position is where the clause starts, if it was read from a file.
	Position Position
}

// IsFact reports whether the body is empty.
func (c Clause) IsFact() bool { return len(c.Body) == 0 }

// Literals returns the number of atoms in the clause, the head included.
func (c Clause) Literals() int { return 1 + len(c.Body) }

// Atoms returns the head followed by the body, in a new slice.
func (c Clause) Atoms() []*Term { return append([]*Term{c.Head}, c.Body...) }

// CountVariables returns the length that a [Substitution] for c needs.
func (c Clause) CountVariables() int {
	return max(CountVariables(c.Head), CountVariables(c.Body...))
}

// Mode says whether an argument is an input or an output (Definition 9).
type Mode uint8

// The two modes, written + and -, or in and out.
const (
	In Mode = iota
	Out
)

// Modes gives each moded predicate the mode of each of its arguments.
type Modes map[Symbol][]Mode

// Verdict answers whether an object is in a language.
type Verdict uint8

// Unknown, the zero Verdict, means that a limit was reached. It never means no.
const (
	Unknown Verdict = iota
	Fails
	Holds
)

// Decided returns Holds for true and Fails for false.
func Decided(holds bool) Verdict {
	if holds {
		return Holds
	}
	return Fails
}

// String returns "true", "false" or "unknown".
func (v Verdict) String() string { return [...]string{"unknown", "false", "true"}[v] }
