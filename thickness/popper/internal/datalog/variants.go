package datalog

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/popper/space"
)

// variant is a mode with its tuples, or with nil if they are not listed. Aleph's
// constants and repeated variables become variants, so that the search sees only
// literals whose places take distinct variables.
type variant struct {
	space.Mode
	tuples *tuples
}

// maxVariants bounds the variants of one mode. The ways to repeat variables grow
// faster than exponentially with the places of one type.
const maxVariants = 1 << 16

func isConstant(place space.Place) bool { return place.Role == space.Constant }

// variantsOf returns v with each choice of constants that its tuples have, and
// each way to repeat a variable that they allow.
func (db *database) variantsOf(v variant) ([]variant, error) {
	if db.bias.Dialect == space.Popper {
		return []variant{v}, nil
	}
	var variants []variant
	for _, fixed := range db.withConstants(v) {
		variants = appendMerged(variants, fixed, 0)
	}
	if len(variants) > maxVariants {
		return nil, v.Position.Errorf("this mode has more than %d forms: give its places more types, or fewer constants", maxVariants)
	}
	return variants, nil
}

// withConstants splits a variant by the values of its constant places.
func (db *database) withConstants(v variant) []variant {
	var constants variables
	for i, place := range v.Places {
		if isConstant(place) {
			constants |= 1 << i
		}
	}
	if constants == 0 {
		return []variant{v}
	}
	fixed, others := columnsOf(constants), columnsOf(firstVariables(len(v.Places))&^constants)
	choices, numbers := newKeyTable(v.tuples, fixed)
	variants := make([]variant, choices.keys.count)
	for n := range variants {
		filling := make(herbrand.Substitution, len(v.Places))
		for i, place := range fixed {
			filling[place] = db.store.Term(choices.keys.at(n)[i])
		}
		variants[n] = variant{narrowMode(v.Mode, filling, others), &tuples{width: len(others)}}
	}
	for i, n := range numbers {
		variants[n].tuples.addColumns(v.tuples.at(i), others)
	}
	return variants
}

// appendMerged appends v, and v with places from first on merged into earlier ones.
func appendMerged(to []variant, v variant, first int) []variant {
	to = append(to, v)
	for j := first; j < len(v.Places); j++ {
		for i := 0; i < j && len(to) <= maxVariants; i++ {
			if v.Places[i].Type != v.Places[j].Type {
				continue
			}
			if merged := v.merge(i, j); merged.tuples == nil || merged.tuples.count > 0 {
				to = appendMerged(to, merged, j)
			}
		}
	}
	return to
}

// merge returns v with the variable of place i in place j too.
func (v variant) merge(i, j int) variant {
	others := columnsOf(firstVariables(len(v.Places)) &^ (1 << j))
	filling := make(herbrand.Substitution, len(v.Places))
	filling[j] = herbrand.Var(i)
	merged := variant{Mode: narrowMode(v.Mode, filling, others)}
	if v.Places[j].Role == space.Input {
		merged.Places[i].Role = space.Input
	}
	if v.tuples != nil {
		merged.tuples = &tuples{width: len(others)}
		for n := range v.tuples.count {
			if tuple := v.tuples.at(n); tuple[i] == tuple[j] {
				merged.tuples.addColumns(tuple, others)
			}
		}
	}
	return merged
}

// narrowMode fills some places of a mode, and numbers the kept ones from 0.
func narrowMode(mode space.Mode, filling herbrand.Substitution, kept []variable) space.Mode {
	filling, places := slices.Clone(filling), make([]space.Place, len(kept))
	for i, place := range kept {
		filling[place], places[i] = herbrand.Var(i), mode.Places[place]
	}
	return space.Mode{Atom: filling.Apply(mode.Atom), Places: places, Position: mode.Position}
}
