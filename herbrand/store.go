package herbrand

import "slices"

// ID is a term in a [Store]. IDs count up from 0, and equal terms have one ID.
type ID int32

// Root is a variable, a constant or a compound's symbol in a [Store]. Roots
// count up from 0.
type Root int32

// Store numbers terms, keeping each distinct subterm once in about 35 bytes
// that the garbage collector need not scan. Samples and searches work on its
// integers. The zero value is ready. Several goroutines may call the methods
// that only read; Add, Build, RootOf and Term need the store to themselves.
type Store struct {
	nodes   []node
	args    []ID
	table   []ID // open addressing; ID+1, or 0 for a free slot
	roots   []*Term
	symbols map[Symbol]Root
	terms   []*Term // what Term has rebuilt so far

	pending []ID    // arguments that Add has finished
	spine   []*Term // compounds whose last argument Add is working on
}

type node struct {
	hash  uint32
	root  Root
	first int32 // of its arguments in Store.args
	size  int32 // negated if the term has a variable
}

// Len returns the number of terms.
func (s *Store) Len() int { return len(s.nodes) }

// Root returns the root of a term.
func (s *Store) Root(id ID) Root { return s.nodes[id].root }

// Args returns the arguments of a term, which the caller must not change.
func (s *Store) Args(id ID) []ID {
	end := int32(len(s.args))
	if int(id)+1 < len(s.nodes) {
		end = s.nodes[id+1].first
	}
	return s.args[s.nodes[id].first:end:end]
}

// Arg returns argument i of a term, counting from 0.
func (s *Store) Arg(id ID, i int) ID { return s.args[int(s.nodes[id].first)+i] }

// Size is like [Term.Size].
func (s *Store) Size(id ID) int { return int(max(s.nodes[id].size, -s.nodes[id].size)) }

// Ground is like [Term.Ground].
func (s *Store) Ground(id ID) bool { return s.nodes[id].size > 0 }

// Sample returns some term with the given root, for its kind, symbol and arity.
func (s *Store) Sample(root Root) *Term { return s.roots[root] }

// RootOf returns the root of t, adding it if it is new.
func (s *Store) RootOf(t *Term) Root {
	if t.kind != KindCompound {
		return s.Root(s.Add(t))
	}
	root, ok := s.symbols[t.symbol]
	if !ok {
		if s.symbols == nil {
			s.symbols = map[Symbol]Root{}
		}
		root = s.newRoot(t)
		s.symbols[t.symbol] = root
	}
	return root
}

// Add returns the ID of t, adding it and its subterms if they are new.
func (s *Store) Add(t *Term) ID {
	base := len(s.spine)
	for ; len(t.args) > 0; t = t.args[len(t.args)-1] {
		for _, arg := range t.args[:len(t.args)-1] {
			id := s.Add(arg)
			s.pending = append(s.pending, id)
		}
		s.spine = append(s.spine, t)
	}
	id := s.intern(t.hash, t, nil)
	for len(s.spine) > base {
		t, s.spine = s.spine[len(s.spine)-1], s.spine[:len(s.spine)-1]
		s.pending = append(s.pending, id)
		first := len(s.pending) - len(t.args)
		id = s.intern(t.hash, t, s.pending[first:])
		s.pending = s.pending[:first]
	}
	return id
}

// Build returns the ID of root applied to args, adding it if it is new.
func (s *Store) Build(root Root, args ...ID) ID {
	sample := s.roots[root]
	hash := sample.hash
	if len(args) > 0 {
		hash = sample.symbol.hash()
	}
	for _, arg := range args {
		hash = mix(hash, s.nodes[arg].hash)
	}
	return s.intern(hash, sample, args)
}

// Term returns the term with the given ID.
func (s *Store) Term(id ID) *Term {
	if int(id) >= len(s.terms) {
		s.terms = append(s.terms, make([]*Term, int(id)+1-len(s.terms))...)
	}
	var spine []ID
	for next := id; s.terms[next] == nil; {
		args := s.Args(next)
		if len(args) == 0 {
			s.terms[next] = s.roots[s.Root(next)]
			break
		}
		spine = append(spine, next)
		next = args[len(args)-1]
	}
	for _, cell := range slices.Backward(spine) {
		sample := s.roots[s.Root(cell)]
		args := make([]*Term, len(sample.args))
		for i, arg := range s.Args(cell) {
			args[i] = s.Term(arg)
		}
		s.terms[cell] = Apply(sample.symbol, args...)
	}
	return s.terms[id]
}

// intern finds or adds the term that has the root of sample and the given arguments.
func (s *Store) intern(hash uint32, sample *Term, args []ID) ID {
	if 2*len(s.nodes) >= len(s.table) {
		s.grow()
	}
	mask := uint32(len(s.table) - 1)
	slot := hash & mask
	for ; s.table[slot] != 0; slot = (slot + 1) & mask {
		id := s.table[slot] - 1
		n := &s.nodes[id]
		if n.hash == hash && s.roots[n.root].SameRoot(sample) && slices.Equal(s.args[n.first:][:len(args)], args) {
			return id
		}
	}
	s.nodes = append(s.nodes, s.newNode(hash, sample, args))
	s.args = append(s.args, args...)
	s.table[slot] = ID(len(s.nodes))
	return ID(len(s.nodes) - 1)
}

func (s *Store) newNode(hash uint32, sample *Term, args []ID) node {
	n := node{hash: hash, first: int32(len(s.args))}
	if len(args) == 0 {
		n.root = s.newRoot(sample)
	} else {
		n.root = s.RootOf(sample)
	}
	size, ground := int64(1), !sample.IsVar()
	for _, arg := range args {
		size += int64(s.Size(arg))
		ground = ground && s.Ground(arg)
	}
	n.size = int32(min(size, MaxSize))
	if !ground {
		n.size = -n.size
	}
	return n
}

// newRoot copies a leaf, so that it does not keep an [Arena]'s block alive.
func (s *Store) newRoot(sample *Term) Root {
	own := *sample
	s.roots = append(s.roots, &own)
	return Root(len(s.roots) - 1)
}

func (s *Store) grow() {
	s.table = make([]ID, max(64, 2*len(s.table)))
	mask := uint32(len(s.table) - 1)
	for id, n := range s.nodes {
		slot := n.hash & mask
		for s.table[slot] != 0 {
			slot = (slot + 1) & mask
		}
		s.table[slot] = ID(id + 1)
	}
}
