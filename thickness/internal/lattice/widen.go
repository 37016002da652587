package lattice

import "github.com/thicket/thicket/herbrand"

// Widen sets wide to the least general generalisation of p and a ground atom,
// whose predicate must be declared and, unless p is the bottom, that of p.
//
// Compound subterms that occur only at the given depth or below become variables.
// The result may still be deeper than that, through equalities, but it is an
// instance of every pattern within the depth that covers p and the atom.
func (s *Signature) Widen(wide, p *Pattern, atom herbrand.ID, depth int) {
	wide.Nodes, wide.edges = append(wide.Nodes[:0], Node{Sort: Atoms, binder: -1}), wide.edges[:0]
	s.pairs.reset(atom)
	// Breadth first, so that each node is met at its least depth.
	level, levelEnd := -1, 1
	for i := 0; i < len(wide.Nodes); i++ {
		if i == levelEnd {
			level, levelEnd = level+1, len(wide.Nodes)
		}
		s.effort += widenEffort
		n, value := &wide.Nodes[i], s.pairs.values[i]
		root := s.store.Root(value)
		n.Root = Variable
		if !p.IsBottom() && p.Nodes[n.Origin].Root != root {
			continue
		}
		symbol := s.Declared(n.Sort, root)
		if symbol == nil || level >= depth && len(symbol.Args) > 0 {
			continue
		}
		n.Root, n.first, n.arity = root, int32(len(wide.edges)), int32(len(symbol.Args))
		n.unknown = !s.store.Ground(value)
		origin := n.Origin
		for k, sort := range symbol.Args {
			arg := Node{Sort: sort, binder: int32(len(wide.edges))}
			if !p.IsBottom() {
				arg.Origin = p.edges[int(p.Nodes[origin].first)+k]
			}
			wide.edges = append(wide.edges, s.pairs.node(wide, arg, s.store.Arg(value, k)))
		}
	}
}

// pairTable finds the node of a widened pattern that stands for a pair: a node of
// the old pattern and a ground term. It chains the nodes by a hash of the pair.
type pairTable struct {
	values []herbrand.ID // by node
	next   []int32       // by node; 0 ends a chain
	chains []int32
}

// firstChains suits atoms of ordinary size, and is quick to clear.
const firstChains = 32

func (t *pairTable) reset(atom herbrand.ID) {
	t.values, t.next = append(t.values[:0], atom), append(t.next[:0], 0)
	t.chains = append(t.chains[:0], make([]int32, firstChains)...)
}

func (t *pairTable) chain(origin int32, value herbrand.ID) *int32 {
	return &t.chains[int(uint32(origin)*40503+uint32(value))&(len(t.chains)-1)]
}

// node returns the node of p that pairs the origin of n with value, adding n if
// there is none.
func (t *pairTable) node(p *Pattern, n Node, value herbrand.ID) int32 {
	chain := t.chain(n.Origin, value)
	for i := *chain; i != 0; i = t.next[i] {
		if t.values[i] == value && p.Nodes[i].Origin == n.Origin && p.Nodes[i].Sort == n.Sort {
			return i
		}
	}
	node := int32(len(p.Nodes))
	p.Nodes, t.values, t.next = append(p.Nodes, n), append(t.values, value), append(t.next, *chain)
	*chain = node
	if len(p.Nodes) > 2*len(t.chains) {
		t.grow(p)
	}
	return node
}

func (t *pairTable) grow(p *Pattern) {
	t.chains = append(t.chains[:0], make([]int32, 8*len(t.chains))...)
	for i := 1; i < len(p.Nodes); i++ {
		chain := t.chain(p.Nodes[i].Origin, t.values[i])
		t.next[i], *chain = *chain, int32(i)
	}
}
