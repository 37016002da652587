package lattice

import "github.com/thicket/thicket/herbrand"

// Coincidence is something that a widening would have kept, had an equation held: that two
// nodes are one, or that a node is a constant.
type Coincidence struct {
	Equation
	// also is a second equation that has to hold, with the first applied, or the first again.
	also        Equation
	node, other int32 // other is 0 for a constant
}

// AppendCoincidences is for use right after Widen has made wide from p. Unless the equation of
// some coincidence holds, giving values to the unknown constants commutes with that widening.
func (s *Signature) AppendCoincidences(all []Coincidence, wide, p *Pattern) []Coincidence {
	values := s.pairs.values
	for i := 1; i < len(wide.Nodes); i++ {
		n, c := &wide.Nodes[i], clash{Signature: s}
		switch {
		case s.store.Ground(values[i]) && (p.IsBottom() || !p.Nodes[n.Origin].unknown):
			continue
		case n.Root == Variable && !p.IsBottom() && c.roots(p.Nodes[n.Origin].Root, s.store.Root(values[i])) && c.needed:
			all = append(all, Coincidence{c.first, c.also, int32(i), 0})
		}
		for k := 1; k < len(wide.Nodes); k++ {
			m, c := &wide.Nodes[k], clash{Signature: s}
			// Nodes that keep their symbols could only be one through their variables.
			if k != i && m.Sort == n.Sort && min(m.Root, n.Root) == Variable && c.values(values[i], values[k]) && c.nodes(p, n.Origin, m.Origin) {
				all = append(all, Coincidence{c.first, c.also, int32(i), int32(k)})
			}
		}
	}
	return all
}

// Shares reports whether the atom of the latest Match, which must have been with the widened
// pattern, has a coincidence too wherever that comes about.
func (s *Signature) Shares(c Coincidence) bool {
	if c.other == 0 {
		return c.Apply(s.store.Root(s.bound[c.node])) == c.Value
	}
	solve := func(node int32) herbrand.ID { return s.Solve(c.also, s.Solve(c.Equation, s.bound[node])) }
	return solve(c.node) == solve(c.other)
}

// clash asks whether two things may be equal for some values of the unknown constants, and
// keeps two of the equations that this needs.
type clash struct {
	*Signature
	needed      bool
	first, also Equation
}

func (c *clash) roots(a, b herbrand.Root) bool {
	if c.needed {
		a, b = c.first.Apply(a), c.first.Apply(b)
	}
	switch {
	case a == b:
		return true
	case a == Variable || b == Variable:
		return false
	}
	x, y := c.store.Sample(a), c.store.Sample(b)
	if !x.IsVar() && !y.IsVar() || x.Arity()+y.Arity() > 0 {
		return false
	}
	if !x.IsVar() || y.IsVar() && x.Index() < y.Index() {
		a, b = b, a
	}
	if c.also = (Equation{a, b}); !c.needed {
		c.first, c.needed = c.also, true
	}
	return true
}

func (c *clash) values(x, y herbrand.ID) bool {
	store := c.store
	switch {
	case x == y || store.Ground(x) && store.Ground(y):
		return x == y
	case store.Root(x) != store.Root(y):
		return c.roots(store.Root(x), store.Root(y))
	}
	for i, arg := range store.Args(x) {
		if !c.values(arg, store.Arg(y, i)) {
			return false
		}
	}
	return true
}

func (c *clash) nodes(p *Pattern, x, y int32) bool {
	switch {
	case x == y || !p.Nodes[x].unknown && !p.Nodes[y].unknown:
		return x == y
	case p.Nodes[x].Root != p.Nodes[y].Root:
		return c.roots(p.Nodes[x].Root, p.Nodes[y].Root)
	}
	for i, arg := range p.Args(x) {
		if !c.nodes(p, arg, p.Args(y)[i]) {
			return false
		}
	}
	return true
}
