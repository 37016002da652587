package classes

import (
	"context"
	"iter"
	"maps"
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// maxModedBody keeps the search for an order, which is cubic at best, under a second.
const maxModedBody = 256

// InferModes returns modes for every predicate of a program, the declared ones
// among them. It looks for modes in which the bodies run from left to right as
// they are written, with their inputs bound; among those it prefers modes that make
// the program linearly-moded, and then outputs that come last. A predicate with no
// clauses, such as a comparison, gets only inputs.
//
// Any mode at all would be too generous: naive reverse, run backwards, is
// linearly-covering. A program that is not definite gets a [*Rejection].
func InferModes(ctx context.Context, clauses []herbrand.Clause, declared herbrand.Modes) (herbrand.Modes, error) {
	return LinearlyModed.inferModes(ctx, clauses, declared)
}

func (c Class) inferModes(ctx context.Context, clauses []herbrand.Clause, declared herbrand.Modes) (herbrand.Modes, error) {
	for _, clause := range clauses {
		if err := c.checkDefinite(clause); err != nil {
			return nil, err
		}
	}
	if long := slices.IndexFunc(clauses, func(c herbrand.Clause) bool { return len(c.Body) > maxModedBody }); long >= 0 {
		return nil, clauses[long].Position.Errorf("this body has %d atoms, and the test for a moded class takes at most %d",
			len(clauses[long].Body), maxModedBody)
	}
	s := newSolver(ctx, clauses, nil)
	modes := herbrand.Modes{}
	maps.Copy(modes, declared)
	if !slices.ContainsFunc(s.predicates, func(p herbrand.Symbol) bool { return len(declared[p]) != p.Arity() }) {
		return modes, nil
	}
	// The last demand, which is none, always succeeds.
	for _, demand := range []struct{ written, moded bool }{{true, true}, {true, false}, {false, true}, {}} {
		s.options = func(p herbrand.Symbol) iter.Seq[Moding] {
			return modingsToInfer(p, declared[p], s.defined[p], demand.moded)
		}
		s.check = func(clause herbrand.Clause) (fault, error) {
			if demand.written && !s.witness.runsAsWritten(clause) {
				return func() string { return "it uses a variable before it is bound" }, nil
			}
			if !demand.moded {
				return nil, nil
			}
			_, fault, err := LinearlyModed.order(clause, s.witness)
			return fault, err
		}
		w, err := s.solve()
		if err != nil {
			return nil, err
		}
		for p, moding := range w {
			modes[p] = moding.Modes
		}
		if w != nil {
			break
		}
	}
	return modes, nil
}

func modingsToInfer(p herbrand.Symbol, declared []herbrand.Mode, defined, chooseJ bool) iter.Seq[Moding] {
	switch {
	case declared != nil:
		return modings(declared, defined && chooseJ)
	case !defined:
		return modings(make([]herbrand.Mode, p.Arity()), false)
	}
	return func(yield func(Moding) bool) {
		for modes := range likelyModes(p.Arity()) {
			for moding := range modings(modes, chooseJ) {
				if !yield(moding) {
					return
				}
			}
		}
	}
}

// likelyModes yields all modes of an arity: inputs and then outputs, inputs alone,
// and the rest.
func likelyModes(arity int) iter.Seq[[]herbrand.Mode] {
	positions := make([]int, arity)
	for i := range positions {
		positions[i] = i
	}
	withOutputs := func(outputs []int) []herbrand.Mode {
		modes := make([]herbrand.Mode, arity)
		for _, i := range outputs {
			modes[i] = herbrand.Out
		}
		return modes
	}
	return func(yield func([]herbrand.Mode) bool) {
		for inputs := arity - 1; inputs > 0; inputs-- {
			if !yield(withOutputs(positions[inputs:])) {
				return
			}
		}
		for outputs := range subsets(positions) {
			given := len(outputs) > 0 && outputs[0] > 0 && outputs[0]+len(outputs) == arity
			if !given && !yield(withOutputs(outputs)) {
				return
			}
		}
	}
}

// runsAsWritten reports whether the body, from left to right, binds each variable
// before an input or the head's output uses it.
func (w Witness) runsAsWritten(clause herbrand.Clause) bool {
	for i, atom := range clause.Body {
		if !w.Binds(clause.Head, clause.Body[:i], w[atom.Symbol()].Arguments(atom, herbrand.In)) {
			return false
		}
	}
	return w.Binds(clause.Head, clause.Body, w[clause.Head.Symbol()].Arguments(clause.Head, herbrand.Out))
}

// Binds reports whether each variable of terms is in an input of head or an output
// of the given body atoms.
func (w Witness) Binds(head *herbrand.Term, atoms, terms []*herbrand.Term) bool {
	sources := w[head.Symbol()].Arguments(head, herbrand.In)
	for _, atom := range atoms {
		sources = append(sources, w[atom.Symbol()].Arguments(atom, herbrand.Out)...)
	}
	bound := make([]bool, max(herbrand.CountVariables(sources...), herbrand.CountVariables(terms...)))
	for _, source := range sources {
		for v := range source.Variables() {
			bound[v.Index()] = true
		}
	}
	for _, term := range terms {
		for v := range term.Variables() {
			if !bound[v.Index()] {
				return false
			}
		}
	}
	return true
}
