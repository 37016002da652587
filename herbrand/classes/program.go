package classes

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/thicket/thicket/herbrand"
)

// Check returns a [*Rejection] if a program is outside the class, and another
// error if it could not tell. For a moded class it returns a witness, whose J is
// as small as can be, and uses [InferModes] for the modes that are not given.
func (c Class) Check(ctx context.Context, clauses []herbrand.Clause, modes herbrand.Modes) (Witness, error) {
	if !c.IsModed() {
		for _, clause := range clauses {
			if err := c.CheckClause(clause); err != nil {
				return nil, err
			}
		}
		return nil, nil
	}
	witnesses, err := c.Witnesses(ctx, clauses, modes, nil, nil)
	if err != nil {
		return nil, err
	}
	return witnesses[0], nil
}

// Witnesses is like [Class.Check] for a moded program that may gain clauses which
// define the learned predicates, and call those and the called ones. If the
// larger program has a witness, then one of those returned serves it. The learned
// and the called predicates must have modes.
func (c Class) Witnesses(ctx context.Context, clauses []herbrand.Clause, modes herbrand.Modes, learned, called []herbrand.Symbol) ([]Witness, error) {
	modes, err := c.inferModes(ctx, clauses, modes)
	if err != nil {
		return nil, err
	}
	chosen := slices.Concat(learned, called)
	s := newSolver(ctx, clauses, chosen)
	s.check = func(clause herbrand.Clause) (fault, error) {
		_, fault, err := c.order(clause, s.witness)
		return fault, err
	}
	s.options = func(p herbrand.Symbol) iter.Seq[Moding] {
		return modings(modes[p], c == LinearlyModed && (s.defined[p] || slices.Contains(learned, p)))
	}
	witnesses, err := s.strongest(learned, called)
	if witnesses == nil && err == nil {
		err = &Rejection{c, s.blame.clause, c.reason(s.blame)}
	}
	return witnesses, err
}

func (c Class) reason(b blame) string {
	if c == LinearlyCovering {
		return b.fault()
	}
	var parts []string
	for _, atom := range b.clause.Atoms() {
		if part := b.witness.FormatJ(atom.Symbol()); !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	return fmt.Sprintf("no J serves all clauses; with %s, %s", strings.Join(parts, ", "), b.fault())
}

// Positions returns J as the paper counts, from 1.
func (m Moding) Positions() []int {
	positions := make([]int, len(m.J))
	for i, position := range m.J {
		positions[i] = position + 1
	}
	return positions
}

// FormatJ writes J(p) as in J(append/3) = {1,2}.
func (w Witness) FormatJ(p herbrand.Symbol) string {
	positions := make([]string, len(w[p].J))
	for i, position := range w[p].Positions() {
		positions[i] = fmt.Sprint(position)
	}
	return fmt.Sprintf("J(%v) = {%s}", p, strings.Join(positions, ","))
}

// modings yields the choices of J for some modes, each set before its supersets.
// Without a choice, J holds every input.
func modings(modes []herbrand.Mode, choice bool) iter.Seq[Moding] {
	var inputs []int
	for i, mode := range modes {
		if mode == herbrand.In {
			inputs = append(inputs, i)
		}
	}
	return func(yield func(Moding) bool) {
		switch {
		case len(inputs) == len(modes):
			yield(Moding{modes, nil}) // there is no output for J to bound
		case !choice:
			yield(Moding{modes, inputs})
		default:
			for j := range subsets(inputs) {
				if !yield(Moding{modes, j}) {
					return
				}
			}
		}
	}
}

// subsets yields the subsets of a set in the order of binary counting.
func subsets(set []int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		if len(set) == 0 {
			yield(nil)
			return
		}
		for rest := range subsets(set[1:]) {
			if !yield(rest) || !yield(append([]int{set[0]}, rest...)) {
				return
			}
		}
	}
}

// Equality returns the clause X = X, which a moded program has if it calls =/2.
func Equality() herbrand.Clause {
	return herbrand.Clause{Head: herbrand.Compound("=", herbrand.Var(0), herbrand.Var(0))}
}
