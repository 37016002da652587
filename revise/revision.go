package revise

import (
	"fmt"

	"github.com/thicket/thicket/revise/formula"
)

// Revision is a shortest way of editing the initial formula into a target.
type Revision struct {
	// Formula is the target, in the order of the initial formula as far as it goes.
	Formula formula.Formula
	Changes []Change
}

// Distance returns the number of edits: the revision distance.
func (r *Revision) Distance() int {
	e := 0
	for _, change := range r.Changes {
		e += len(change.Edits)
	}
	return e
}

// Change is what becomes of a term of a DNF, or of a subformula of a read-once
// formula. A term that others make redundant becomes false with no edit.
type Change struct {
	Term          int // its place in the initial DNF, from 1; 0 for a subformula
	Before, After formula.Formula
	Edits         []Edit
}

// Edit is one revision operator.
type Edit struct {
	Kind    EditKind
	Literal formula.Literal // not for DeleteTerm
}

// EditKind says what an edit does with its literal.
type EditKind uint8

// The edits. Fix gives a variable the value that makes the literal true.
const (
	AddLiteral EditKind = iota
	DeleteLiteral
	DeleteTerm
	Fix
)

// String returns the kind's name in the command's JSON output.
func (k EditKind) String() string {
	return [...]string{"add_literal", "delete_literal", "delete_term", "fix"}[k]
}

// RevisionTo computes a shortest revision to a known target, in polynomial time.
// The error is a [*ClassError] if either formula is not written as the class has
// it, and wraps [ErrOutsideClass] if no edits lead from the one to the other.
func (p Problem) RevisionTo(target formula.Formula) (*Revision, error) {
	for _, f := range []formula.Formula{p.Initial, target} {
		if err := p.Class.Check(f, p.Universe); err != nil {
			return nil, err
		}
	}
	if p.Class == ReadOnce {
		return p.readOnceRevision(target)
	}
	return p.dnfRevision(target)
}

func (p Problem) outOfReach(format string, v formula.Variable) error {
	return fmt.Errorf("%w: "+format, ErrOutsideClass, formula.Abridge(p.Universe.Spell(v)))
}

// readOnceRevision forces each maximal subformula that the target has lost.
func (p Problem) readOnceRevision(target formula.Formula) (*Revision, error) {
	f := p.Initial
	if target.IsConstant() {
		value := target.Holds(formula.Set{})
		if !f.IsConstant() {
			return &Revision{target, []Change{forced(f, value)}}, nil
		}
		if !f.Equal(target) {
			return nil, fmt.Errorf("%w: no edit changes a constant", ErrOutsideClass)
		}
		return &Revision{Formula: f}, nil
	}
	kept := target.Variables()
	if added := kept.Minus(f.Variables()); !added.Empty() {
		return nil, p.outOfReach("it has %s, and no edit adds a variable", added.Min())
	}
	r := &Revision{Formula: f.Only(kept)}
	if v, differ := misplaced(target, r.Formula, p.Universe.Len()); differ {
		return nil, p.outOfReach("it moves %s or changes its sign, and an edit only fixes a variable", v)
	}
	r.addLosses(f, kept)
	return r, nil
}

// addLosses adds a change for each maximal subformula of f with no kept variable.
func (r *Revision) addLosses(f formula.Formula, kept formula.Set) {
	remains := make([]bool, f.End(formula.Root))
	for u := f.End(formula.Root) - 1; u >= formula.Root; u-- {
		remains[u] = f.Kind(u) == formula.Leaf && kept.Has(f.Literal(u).Variable())
		for v, end := u+1, f.End(u); v < end && !remains[u]; v = f.End(v) {
			remains[u] = remains[v]
		}
	}
	var visit func(gate formula.Node)
	visit = func(gate formula.Node) {
		for v, end := gate+1, f.End(gate); v < end; v = f.End(v) {
			if remains[v] {
				visit(v)
			} else {
				r.Changes = append(r.Changes, forced(f.At(v), f.Kind(gate).Neutral()))
			}
		}
	}
	visit(formula.Root)
}

func forced(f formula.Formula, value bool) Change {
	change := Change{Before: f, After: formula.Constant(value)}
	for _, l := range newForcing(f, value, f.Filled(value)).leaves(nil, formula.Root) {
		change.Edits = append(change.Edits, Edit{Fix, l.Variable().Is(value != l.Negated())})
	}
	return change
}

// misplaced compares two read-once formulas over the same variables, and names a
// variable if they differ in more than the order of operands. Otherwise they are
// equivalent, and only then.
func misplaced(f, g formula.Formula, n int) (v formula.Variable, differ bool) {
	if f.Equal(g) {
		return 0, false
	}
	leafOf, parent := make([]formula.Node, n), make([]formula.Node, g.End(formula.Root))
	for u := range g.End(formula.Root) {
		if g.Kind(u) == formula.Leaf {
			leafOf[g.Literal(u).Variable()] = u
		}
		for operand, end := u+1, g.End(u); operand < end; operand = g.End(operand) {
			parent[operand] = u
		}
	}
	image := make([]formula.Node, f.End(formula.Root)) // the node of g for each node of f
	for u := f.End(formula.Root) - 1; u >= formula.Root; u-- {
		if f.Kind(u) == formula.Leaf {
			v = f.Literal(u).Variable()
			image[u] = leafOf[v]
			differ = g.Literal(image[u]) != f.Literal(u)
		} else {
			image[u] = parent[image[u+1]]
			differ = g.Kind(image[u]) != f.Kind(u) || g.End(image[u])-image[u] != f.End(u)-u
		}
		for operand, end := u+1, f.End(u); operand < end; operand = f.End(operand) {
			differ = differ || parent[image[operand]] != image[u]
		}
		if differ {
			return v, true
		}
	}
	return 0, false
}
