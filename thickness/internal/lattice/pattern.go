package lattice

import (
	"encoding/binary"
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// Variable is the root of a node that is a variable.
const Variable herbrand.Root = -1

// Node is one of the distinct subterms of a pattern.
type Node struct {
	Root herbrand.Root
	Sort Sort
	// Origin is the node that this one generalises, in the pattern that this
	// pattern was made from.
	Origin int32

	first, arity int32 // its edges
	binder       int32 // the first edge that leads to it
	unknown      bool  // whether it may hold an unknown constant
}

// Pattern is an atom with variables, kept as a graph in which equal subterms of
// one sort are one node. Node 0 is the atom, and every other node comes after one
// of its parents. The zero Pattern is the bottom of the lattice: it matches nothing.
type Pattern struct {
	Nodes []Node
	edges []int32
}

// IsBottom reports whether p is the pattern that matches nothing.
func (p *Pattern) IsBottom() bool { return len(p.Nodes) == 0 }

// Clone returns a copy that a later Widen into p does not change.
func (p *Pattern) Clone() *Pattern { return &Pattern{slices.Clone(p.Nodes), slices.Clone(p.edges)} }

// Args returns the nodes that are the arguments of a node.
func (p *Pattern) Args(node int32) []int32 {
	n := &p.Nodes[node]
	return p.edges[n.first : n.first+n.arity]
}

// IsLeaf reports whether a node is a variable or a constant.
func (p *Pattern) IsLeaf(node int32) bool { return p.Nodes[node].arity == 0 }

// Positions returns the node at each position of the atom, in written order.
func (p *Pattern) Positions() []int32 { return p.appendPositions(nil, 0) }

func (p *Pattern) appendPositions(positions []int32, node int32) []int32 {
	positions = append(positions, node)
	for _, arg := range p.Args(node) {
		positions = p.appendPositions(positions, arg)
	}
	return positions
}

// AppendKey appends bytes that are equal for patterns with equal nodes in one order. Equal
// patterns that [Signature.Widen] has made are like that.
func (p *Pattern) AppendKey(key []byte) []byte {
	for node, n := range p.Nodes {
		key = binary.AppendVarint(key, int64(n.Root))
		for _, arg := range p.Args(int32(node)) {
			key = binary.AppendVarint(key, int64(arg))
		}
	}
	return key
}

func (p *Pattern) key() string { return string(p.AppendKey(nil)) }

// Match reports whether a ground atom is an instance of p.
func (s *Signature) Match(p *Pattern, atom herbrand.ID) bool {
	nodes := p.Nodes
	if len(nodes) == 0 {
		return false
	}
	if len(s.bound) < len(nodes) {
		s.bound = make([]herbrand.ID, 2*len(nodes))
	}
	bound := s.bound
	bound[0] = atom
	for i := range nodes {
		s.effort++
		n := &nodes[i]
		if n.Root == Variable {
			continue
		}
		value := bound[i]
		if s.store.Root(value) != n.Root {
			return false
		}
		edges := p.edges[n.first:][:n.arity]
		for k, arg := range s.store.Args(value)[:len(edges)] {
			if to := edges[k]; nodes[to].binder == n.first+int32(k) {
				bound[to] = arg
			} else if bound[to] != arg {
				return false
			}
		}
	}
	return true
}

// Bound returns the value of a node in the latest Match, which must have succeeded.
func (s *Signature) Bound(node int32) herbrand.ID { return s.bound[node] }

// Term returns the subterm at a node. Each variable has the number of its node.
func (s *Signature) Term(p *Pattern, node int32) *herbrand.Term {
	if p.Nodes[node].Root == Variable {
		return herbrand.Var(int(node))
	}
	args := make([]*herbrand.Term, p.Nodes[node].arity)
	for i, arg := range p.Args(node) {
		args[i] = s.Term(p, arg)
	}
	return s.Apply(p.Nodes[node].Root, args)
}
