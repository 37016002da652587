package space

import (
	"errors"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
)

// maxPlaces bounds the places of a mode, which the searches keep as bits of a word.
const maxPlaces = 32

// Check reports a bias that is not well formed.
func (b *Bias) Check() error {
	if len(b.Heads) == 0 {
		return errors.New("the bias declares no head predicate")
	}
	target := b.Heads[0]
	for i, mode := range b.Heads {
		if !mode.Atom.SameRoot(target.Atom) || i > 0 && b.Dialect == Popper {
			return mode.Position.Errorf("a second head predicate, %v: only one is learned at a time", mode.Atom.Symbol())
		}
	}
	for _, mode := range slices.Concat(b.Heads, b.Body) {
		if err := mode.check(b.Dialect); err != nil {
			return err
		}
	}
	outside := func(place int) bool { return place < 0 || place >= len(target.Places) }
	if slices.ContainsFunc(b.Required, outside) || slices.ContainsFunc(b.Pins, func(pin Pin) bool {
		return outside(pin.HeadPlace) || pin.Place < 0 || pin.Place >= pin.Predicate.Arity()
	}) {
		return target.Position.Errorf("a constraint names an argument that %v or a body predicate does not have", target.Atom.Symbol())
	}
	return thickness.CheckMaxRules(b.Limits().Clauses)
}

func (m Mode) check(dialect Dialect) error {
	switch {
	case !m.Atom.IsCallable() || herbrand.CountVariables(m.Atom) != len(m.Places):
		return m.Position.Errorf("the mode %v is not an atom with a variable for each of its %d places", m.Atom, len(m.Places))
	case len(m.Places) > maxPlaces:
		return m.Position.Errorf("%v has more than %d places", m.Atom.Symbol(), maxPlaces)
	case dialect == Popper && m.hasConstants():
		return m.Position.Errorf("%v has a constant place, which Popper's space does not allow", m.Atom.Symbol())
	}
	return nil
}

// Undirected reports whether the mode has places and gives them no direction.
func (m Mode) Undirected() bool { return len(m.Places) > 0 && m.Places[0].Role == Undirected }

func (m Mode) hasConstants() bool {
	return slices.ContainsFunc(m.Places, func(place Place) bool { return place.Role == Constant })
}

// HasConstants reports whether any mode has a constant place.
func (b *Bias) HasConstants() bool {
	return slices.ContainsFunc(b.Heads, Mode.hasConstants) || slices.ContainsFunc(b.Body, Mode.hasConstants)
}
