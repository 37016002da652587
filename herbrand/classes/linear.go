package classes

import (
	"fmt"
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// NoLarger reports whether s ≼ t: the terms of s together have at most as many
// symbols as those of t, and no variable more often. No substitution can then make
// s the larger.
func NoLarger(s, t []*herbrand.Term) bool {
	return size(s) <= size(t) && surplusVariable(s, t) == nil
}

func size(terms []*herbrand.Term) int {
	sum := 0
	for _, t := range terms {
		sum += t.Size()
	}
	return sum
}

// surplusVariable returns a variable that occurs more often in s than in t, or nil.
func surplusVariable(s, t []*herbrand.Term) *herbrand.Term {
	spare := make([]int32, max(herbrand.CountVariables(s...), herbrand.CountVariables(t...)))
	for _, term := range t {
		for v := range term.Variables() {
			spare[v.Index()]++
		}
	}
	for _, term := range s {
		for v := range term.Variables() {
			if spare[v.Index()]--; spare[v.Index()] < 0 {
				return v
			}
		}
	}
	return nil
}

// AdmitsCall reports whether a clause with the given head may have atom in its
// body. The class must not be moded: only then is each atom judged on its own.
func (c Class) AdmitsCall(head, atom *herbrand.Term) bool {
	if c == Linear {
		return NoLarger(atom.Args(), head.Args())
	}
	return c.strayArgument(head, atom) == nil
}

// strayArgument returns an argument of atom that no argument of head accounts
// for, in the hereditary or the reductive sense, or nil.
func (c Class) strayArgument(head, atom *herbrand.Term) *herbrand.Term {
	for i, arg := range atom.Args() {
		accounts := func(t *herbrand.Term) bool {
			if c == Hereditary {
				return isSubterm(arg, t)
			}
			return NoLarger(atom.Args()[i:i+1], []*herbrand.Term{t})
		}
		if !slices.ContainsFunc(head.Args(), accounts) {
			return arg
		}
	}
	return nil
}

func isSubterm(s, t *herbrand.Term) bool {
	for u := range t.Subterms() {
		if u.Equal(s) {
			return true
		}
	}
	return false
}

// CheckClause returns a [*Rejection] if a clause is outside the class, which must
// not be moded.
func (c Class) CheckClause(clause herbrand.Clause) error {
	if err := c.checkDefinite(clause); err != nil {
		return err
	}
	for _, atom := range clause.Body {
		if !c.AdmitsCall(clause.Head, atom) {
			return &Rejection{c, clause, c.explainCall(clause.Head, atom)}
		}
	}
	return nil
}

func (c Class) explainCall(head, atom *herbrand.Term) string {
	for v := range atom.Variables() {
		if !isSubterm(v, head) {
			return fmt.Sprintf("the variable %v of %v is not in the head", v, atom)
		}
	}
	switch c {
	case Hereditary:
		return fmt.Sprintf("the argument %v of %v is not a subterm of the head", c.strayArgument(head, atom), atom)
	case Reductive:
		return fmt.Sprintf("the argument %v of %v can be larger than each argument of the head", c.strayArgument(head, atom), atom)
	}
	if v := surplusVariable(atom.Args(), head.Args()); v != nil {
		return fmt.Sprintf("the variable %v occurs more often in %v than in the head", v, atom)
	}
	return fmt.Sprintf("the arguments of %v have %d symbols, and those of the head only %d", atom, size(atom.Args()), size(head.Args()))
}

// checkDefinite rejects a clause whose body is more than a conjunction of atoms.
func (c Class) checkDefinite(clause herbrand.Clause) error {
	for _, goal := range clause.Body {
		if !goal.IsCallable() || isControl(goal) {
			return &Rejection{c, clause, fmt.Sprintf("it is not a definite clause, because of the goal %v", goal)}
		}
	}
	return nil
}

// isControl reports whether goal is a cut or takes goals as arguments.
func isControl(goal *herbrand.Term) bool {
	switch goal.Text() {
	case "!":
		return goal.Arity() == 0
	case `\+`, "not", "once", "ignore":
		return goal.Arity() == 1
	case ",", ";", "|", "->", "*->", "forall":
		return goal.Arity() == 2
	case "findall", "bagof", "setof", "aggregate_all", "catch":
		return goal.Arity() == 3
	case "call":
		return goal.Arity() > 0
	}
	return false
}
