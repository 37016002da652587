package lattice

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
)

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

// Equation says that an unknown constant is a real one, or an earlier unknown one.
type Equation struct{ Unknown, Value herbrand.Root }

// Apply returns what the equation makes of a root.
func (e Equation) Apply(root herbrand.Root) herbrand.Root {
	if root == e.Unknown {
		return e.Value
	}
	return root
}

// Solve returns a term of the store with an equation applied.
func (s *Signature) Solve(e Equation, term herbrand.ID) herbrand.ID {
	if s.store.Ground(term) {
		return term
	}
	var buffer [6]herbrand.ID
	args, root := buffer[:0], s.store.Root(term)
	for _, arg := range s.store.Args(term) {
		args = append(args, s.Solve(e, arg))
	}
	if root != e.Unknown && slices.Equal(args, s.store.Args(term)) {
		return term
	}
	return s.store.Build(e.Apply(root), args...)
}

// SolvePattern returns p with an equation applied, and the node that each of its nodes becomes.
func (s *Signature) SolvePattern(e Equation, p *Pattern) (solved *Pattern, nodes []int32) {
	positions, merged := p.Positions(), p.Clone()
	nodes, labels := make([]int32, len(p.Nodes)), make([]Label, len(positions))
	// From the leaves up, each edge is led to the first of the nodes that have become equal.
	distinct := make([]int32, 0, len(p.Nodes))
	for at, node := range slices.Backward(positions) {
		n, args := &merged.Nodes[node], merged.Args(node)
		n.Root, labels[at] = e.Apply(n.Root), p.KeepAll(node)
		for k, arg := range args {
			args[k] = nodes[arg]
		}
		first := slices.IndexFunc(distinct, func(other int32) bool {
			m := &merged.Nodes[other]
			return other == node || n.Root != Variable && m.Root == n.Root && m.Sort == n.Sort && slices.Equal(merged.Args(other), args)
		})
		if first < 0 {
			first, distinct = len(distinct), append(distinct, node)
		}
		nodes[node] = distinct[first]
	}
	solved = merged.Relabel(labels)
	for at, node := range solved.Positions() {
		nodes[positions[at]] = node
	}
	return solved, nodes
}
