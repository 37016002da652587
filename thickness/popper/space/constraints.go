package space

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/definite"
)

// Meets reports whether a Popper clause meets Single, Required, Pins and Once.
func (b *Bias) Meets(c herbrand.Clause) bool {
	for _, t := range b.Single {
		if b.countOfType(c, t) != 1 {
			return false
		}
	}
	for _, place := range b.Required {
		if place >= c.Head.Arity() || !slices.ContainsFunc(c.Body, mentions(c.Head.Arg(place))) {
			return false
		}
	}
	for i, atom := range c.Body {
		if !b.meetsPins(c.Head, atom) {
			return false
		}
		if slices.Contains(b.Once, atom.Symbol()) && slices.ContainsFunc(c.Body[:i], atom.SameRoot) {
			return false
		}
	}
	return true
}

func mentions(variable *herbrand.Term) func(atom *herbrand.Term) bool {
	return func(atom *herbrand.Term) bool { return slices.ContainsFunc(atom.Args(), variable.Equal) }
}

func (b *Bias) meetsPins(head, atom *herbrand.Term) bool {
	return !slices.ContainsFunc(b.Pins, func(pin Pin) bool {
		return pin.Predicate == atom.Symbol() &&
			(pin.HeadPlace >= head.Arity() || !atom.Arg(pin.Place).Equal(head.Arg(pin.HeadPlace)))
	})
}

// countOfType counts the variables that a declared predicate gives type t.
func (b *Bias) countOfType(c herbrand.Clause, t definite.Type) int {
	found := map[int]bool{}
	modes := slices.Concat(b.Heads, b.Body)
	for _, atom := range c.Atoms() {
		at := slices.IndexFunc(modes, func(mode Mode) bool { return mode.Atom.SameRoot(atom) })
		if at < 0 {
			continue
		}
		for i, place := range modes[at].Places {
			if place.Type == t {
				found[atom.Arg(i).Index()] = true
			}
		}
	}
	return len(found)
}

// Broken returns the first of the other constraints that a program breaks, or nil.
func (b *Bias) Broken(program []herbrand.Clause) (*Constraint, error) {
	for i := range b.Constraints {
		if broken, err := b.Constraints[i].Broken(program); broken || err != nil {
			return &b.Constraints[i], err
		}
	}
	return nil, nil
}
