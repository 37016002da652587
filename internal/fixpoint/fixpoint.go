// Package fixpoint computes least Herbrand models from the definition, bottom
// up. It shares no code with the evaluator, which it serves to check.
package fixpoint

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// Set is a set of ground atoms.
type Set struct {
	atoms    []*herbrand.Term
	byHash   map[uint32][]*herbrand.Term
	bySymbol map[herbrand.Symbol][]*herbrand.Term
}

// Atoms returns the members, in the order they were derived.
func (s *Set) Atoms() []*herbrand.Term { return s.atoms }

// Contains reports whether atom is a member.
func (s *Set) Contains(atom *herbrand.Term) bool {
	return slices.ContainsFunc(s.byHash[atom.Hash()], atom.Equal)
}

func (s *Set) add(atom *herbrand.Term) {
	s.atoms = append(s.atoms, atom)
	s.byHash[atom.Hash()] = append(s.byHash[atom.Hash()], atom)
	s.bySymbol[atom.Symbol()] = append(s.bySymbol[atom.Symbol()], atom)
}

// Model applies the definite clauses until they give nothing new. A variable that
// only the head has ranges over the ground terms in universe. An atom that keep
// refuses is never derived; keep may be nil if the model is finite.
func Model(clauses []herbrand.Clause, universe []*herbrand.Term, keep func(atom *herbrand.Term) bool) *Set {
	model := &Set{byHash: map[uint32][]*herbrand.Term{}, bySymbol: map[herbrand.Symbol][]*herbrand.Term{}}
	for known := -1; known < len(model.atoms); {
		known = len(model.atoms)
		for _, c := range clauses {
			model.satisfy(c.Body, make(herbrand.Substitution, c.CountVariables()), func(s herbrand.Substitution) {
				instantiate(s.Apply(c.Head), universe, func(atom *herbrand.Term) {
					if !model.Contains(atom) && (keep == nil || keep(atom)) {
						model.add(atom)
					}
				})
			})
		}
	}
	return model
}

// satisfy yields each extension of bindings that takes every atom of body into s.
func (s *Set) satisfy(body []*herbrand.Term, bindings herbrand.Substitution, yield func(herbrand.Substitution)) {
	if len(body) == 0 {
		yield(bindings)
		return
	}
	extended := make(herbrand.Substitution, len(bindings))
	for _, atom := range s.bySymbol[body[0].Symbol()] {
		copy(extended, bindings)
		if extended.Match(body[0], atom) {
			s.satisfy(body[1:], extended, yield)
		}
	}
}

// instantiate yields each ground instance of atom over the universe.
func instantiate(atom *herbrand.Term, universe []*herbrand.Term, yield func(*herbrand.Term)) {
	if atom.Ground() {
		yield(atom)
		return
	}
	last := make(herbrand.Substitution, herbrand.CountVariables(atom))
	for _, last[len(last)-1] = range universe {
		instantiate(last.Apply(atom), universe, yield)
	}
}
