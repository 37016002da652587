package herbrand

import "slices"

// Canonical returns the one representative of the clauses that differ from c
// only in variable names, body order and repeated body atoms. Its variables are
// numbered by first occurrence, and its body is the least under [Compare].
func (c Clause) Canonical() Clause {
	canonical, _ := c.CanonicalIn(nil)
	return canonical
}

// CanonicalIn is like [Clause.Canonical], but considers only the body orders in
// which mayFollow accepts each atom after those before it, such as the orders
// that bind inputs first. mayFollow sees the atoms of c as they stand. The
// result is false if no order passes.
func (c Clause) CanonicalIn(mayFollow func(before []*Term, next *Term) bool) (Clause, bool) {
	var atoms []*Term
	for _, atom := range c.Body {
		if !slices.ContainsFunc(atoms, atom.Equal) {
			atoms = append(atoms, atom)
		}
	}
	names := renaming{to: make(Substitution, c.CountVariables())}
	c.Head = names.apply(c.Head)
	var ok bool
	c.Body, ok = leastOrder(nil, atoms, names, mayFollow)
	return c, ok
}

// Renumber returns t with its variables numbered by first occurrence, so that
// variants become equal.
func (t *Term) Renumber() *Term {
	names := renaming{to: make(Substitution, CountVariables(t))}
	return names.apply(t)
}

type renaming struct {
	to   Substitution
	next int
}

func (r *renaming) apply(t *Term) *Term {
	return t.MapVariables(func(v *Term) *Term {
		if r.to[v.value] == nil {
			r.to[v.value] = Var(r.next)
			r.next++
		}
		return r.to[v.value]
	})
}

// leastOrder returns the least renamed order of rest that may follow before.
// It branches only among atoms that tie, which takes local variables.
func leastOrder(before, rest []*Term, names renaming, mayFollow func([]*Term, *Term) bool) (least []*Term, found bool) {
	if len(rest) == 0 {
		return nil, true
	}
	type choice struct {
		index   int
		renamed *Term
		names   renaming
	}
	var choices []choice
	for i, atom := range rest {
		if mayFollow == nil || mayFollow(before, atom) {
			extended := renaming{slices.Clone(names.to), names.next}
			renamed := extended.apply(atom)
			choices = append(choices, choice{i, renamed, extended})
		}
	}
	slices.SortStableFunc(choices, func(a, b choice) int { return Compare(a.renamed, b.renamed) })
	for _, c := range choices {
		if found && !c.renamed.Equal(least[0]) {
			break
		}
		others := slices.Delete(slices.Clone(rest), c.index, c.index+1)
		tail, ok := leastOrder(append(slices.Clip(before), rest[c.index]), others, c.names, mayFollow)
		if ok && (!found || slices.CompareFunc(tail, least[1:], Compare) < 0) {
			least, found = append([]*Term{c.renamed}, tail...), true
		}
	}
	return least, found
}
