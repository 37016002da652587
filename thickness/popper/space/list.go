package space

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
)

// Clauses lists a tiny space that has no recursion, invention or constant places.
// Each clause comes once, with its body in an order that gives inputs first.
func (b *Bias) Clauses(budget *thickness.Budget) ([]herbrand.Clause, error) {
	l := lister{bias: b, limits: b.Limits(), budget: budget, seen: map[string]bool{}}
	for _, mode := range b.Heads {
		l.fill(draft{}, mode, nil, true)
	}
	if l.err != nil {
		return nil, l.err
	}
	return l.clauses, budget.Err()
}

type lister struct {
	bias    *Bias
	limits  Limits
	budget  *thickness.Budget
	seen    map[string]bool
	clauses []herbrand.Clause
	err     error
}

// draft is a clause that may grow.
type draft struct {
	atoms     []*herbrand.Term
	variables []drafted
}

type drafted struct {
	kind definite.Type
	// depth is definite.Infinite for an output of the head that no literal gives yet.
	depth int
	// required says that the body has yet to mention the variable.
	required bool
}

// fill extends a draft by each literal of a mode whose first places take args.
func (l *lister) fill(d draft, mode Mode, args []int, isHead bool) {
	if len(args) == len(mode.Places) {
		if grown, ok := l.add(d, mode, args, isHead); ok {
			l.grow(grown)
		}
		return
	}
	place := mode.Places[len(args)]
	for v, known := range d.variables {
		if known.kind == place.Type && (l.bias.Dialect == Aleph || !slices.Contains(args, v)) {
			l.fill(d, mode, append(args, v), isHead)
		}
	}
	if len(d.variables) < l.limits.Vars {
		args = append(args, len(d.variables))
		d.variables = append(slices.Clip(d.variables), drafted{kind: place.Type, depth: definite.Infinite})
		l.fill(d, mode, args, isHead)
	}
}

// add returns the draft with a literal, if its inputs and depth allow that.
func (l *lister) add(d draft, mode Mode, args []int, isHead bool) (draft, bool) {
	names, depth, linked := make(herbrand.Substitution, len(args)), 0, isHead || !mode.Undirected()
	for i, v := range args {
		names[i], linked = herbrand.Var(v), linked || d.variables[v].depth < definite.Infinite
		if !isHead && mode.Places[i].Role == Input {
			depth = max(depth, d.variables[v].depth)
		}
	}
	atom := names.Apply(mode.Atom)
	if !linked || depth == definite.Infinite || slices.ContainsFunc(d.atoms, atom.Equal) {
		return d, false
	}
	d = draft{append(slices.Clip(d.atoms), atom), slices.Clone(d.variables)}
	for i, v := range args {
		known, isOutput := &d.variables[v], mode.Places[i].Role == Output
		known.required = isHead && (l.bias.Dialect == Aleph && isOutput || l.bias.Dialect == Popper && !l.bias.NonDatalog)
		switch {
		case !isHead:
			known.depth = min(known.depth, depth+1)
		case !isOutput:
			known.depth = 0
		}
	}
	return d, isHead || !slices.ContainsFunc(args, func(v int) bool { return d.variables[v].depth > l.limits.Depth })
}

func (l *lister) grow(d draft) {
	const clauseSteps = 100
	if l.budget.Spend(clauseSteps) != nil || l.err != nil {
		return
	}
	c := herbrand.Clause{Head: d.atoms[0], Body: d.atoms[1:]}
	if key := c.Canonical().String(); !l.seen[key] && l.admits(d, c) {
		l.seen[key], l.clauses = true, append(l.clauses, c)
	}
	if len(c.Body) < l.limits.Body {
		for _, mode := range l.bias.Body {
			l.fill(d, mode, nil, false)
		}
	}
}

func (l *lister) admits(d draft, c herbrand.Clause) bool {
	for _, v := range d.variables {
		if v.required && (l.bias.Dialect == Popper || v.depth == definite.Infinite) {
			return false
		}
	}
	if l.bias.Dialect == Popper && (c.IsFact() || !Linked(c) || !l.bias.Meets(c)) {
		return false
	}
	var broken *Constraint
	broken, l.err = l.bias.Broken([]herbrand.Clause{c})
	return broken == nil
}

// Linked reports whether body literals link every variable to one of the head.
func Linked(c herbrand.Clause) bool {
	reached := make([]bool, c.CountVariables())
	reach := func(atom *herbrand.Term) {
		for v := range atom.Variables() {
			reached[v.Index()] = true
		}
	}
	reach(c.Head)
	for range c.Body {
		for _, atom := range c.Body {
			if slices.ContainsFunc(atom.Args(), func(v *herbrand.Term) bool { return reached[v.Index()] }) {
				reach(atom)
			}
		}
	}
	return !slices.Contains(reached, false)
}
