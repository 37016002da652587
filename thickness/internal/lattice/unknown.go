package lattice

import "github.com/thicket/thicket/herbrand"

// Unknown returns unknown constant number i, as a constant of the given sort. It is
// a variable of the store, and so differs from every real constant.
func (s *Signature) Unknown(sort Sort, i int) herbrand.Root {
	root := s.store.RootOf(herbrand.Var(i))
	if s.Declared(sort, root) == nil {
		s.enter(sort, &Symbol{Root: root})
	}
	return root
}

// IsUnknown reports whether a root is that of an unknown constant.
func (s *Signature) IsUnknown(root herbrand.Root) bool {
	return root != Variable && s.store.Sample(root).IsVar()
}

// Coincidences is for use right after Widen has made wide from p. It reports pairs
// of constants, at least one of them unknown. Unless some such pair is made equal,
// giving values to the unknown constants commutes with that widening.
func (s *Signature) Coincidences(wide, p *Pattern, report func(a, b herbrand.Root)) {
	values := s.pairs.values
	for i := 1; i < len(wide.Nodes); i++ {
		n, c := &wide.Nodes[i], clash{Signature: s}
		switch {
		case s.store.Ground(values[i]) && (p.IsBottom() || !p.Nodes[n.Origin].unknown):
			continue
		case n.Root == Variable && !p.IsBottom() && c.roots(p.Nodes[n.Origin].Root, s.store.Root(values[i])):
			report(c.a, c.b) // the constant would have been kept
		}
		for k := 1; k < len(wide.Nodes); k++ {
			m, c := &wide.Nodes[k], clash{Signature: s}
			// Nodes that keep their symbols could only be one through their variables.
			if k != i && m.Sort == n.Sort && min(m.Root, n.Root) == Variable && c.values(values[i], values[k]) && c.nodes(p, n.Origin, m.Origin) {
				report(c.a, c.b) // the two nodes would have been one
			}
		}
	}
}

// clash asks whether two different things may be equal for some values of the unknown
// constants, and keeps one pair of constants that would have to be.
type clash struct {
	*Signature
	a, b herbrand.Root
}

func (c *clash) roots(a, b herbrand.Root) bool {
	if a == Variable || b == Variable || !c.IsUnknown(a) && !c.IsUnknown(b) || c.store.Sample(a).Arity()+c.store.Sample(b).Arity() > 0 {
		return false
	}
	c.a, c.b = a, b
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
