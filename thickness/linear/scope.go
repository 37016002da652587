package linear

import (
	"math/bits"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/classes"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// part is a body atom or a term in one: a subterm of the head, or a symbol applied
// to parts. Each term has one such form, which uses the head wherever it can.
type part struct {
	node int32 // of the head, or built
	root herbrand.Root
	args []*part
	// constant is the term itself, if it is built and has no arguments.
	constant herbrand.ID
	// choice, if not nil, makes the part a hole for any one of several constants.
	choice *choice
	serial serial // of an atom

	size, depth int
	builds      int // what counts toward max_build
	floor       floor
}

// nesting is the depth of what a part builds.
func (p *part) nesting() int {
	nesting := 0
	for _, arg := range p.args {
		nesting = max(nesting, 1+arg.nesting())
	}
	return nesting
}

// built is the node of a part that is no subterm of the head.
const built = -1

// floor is what some parts cost in any clause that generalises theirs.
type floor struct {
	symbols int    // the fewest that the parts themselves have
	extra   int    // the fewest that the clause has beyond those and a flat head
	above   uint64 // nodes whose symbols the head must keep, of its first 64
}

func (f floor) plus(g floor) floor {
	return floor{f.symbols + g.symbols, max(f.extra, g.extra), f.above | g.above}
}

// total bounds the symbols of any generalisation of a clause with this body.
func (f floor) total(head *lattice.Pattern) int {
	kept := 0
	for above := f.above; above != 0; above &= above - 1 {
		kept += len(head.Args(int32(bits.TrailingZeros64(above))))
	}
	return flatSize(head) + f.symbols + max(f.extra, kept)
}

// flatSize is the size of the most general atom with a pattern's predicate.
func flatSize(head *lattice.Pattern) int { return 1 + len(head.Args(0)) }

// scope knows what a body may make of one head. The three classes and max_build
// are closed under instantiation, so what they refuse here they refuse in every
// generalisation. That is not so for max_depth, which is therefore checked in full
// only for a head whose shape is final.
type scope struct {
	*search
	head  *lattice.Pattern
	final bool
	nodes []nodeInfo
	term  *herbrand.Term // the head, once it has been needed
}

type nodeInfo struct {
	size, depth int
	occurrences int
	taken       int    // of those, by the atom in the making
	extra       int    // the fewest symbols that a flat head needs to expose it
	above       uint64 // the nodes above all its occurrences
	part        *part
}

// enter makes the scope that of another head.
func (s *scope) enter(head *lattice.Pattern, final bool) {
	s.head, s.final, s.term = head, final, nil
	s.nodes = append(s.nodes[:0], make([]nodeInfo, len(head.Nodes))...)
	s.nodes[0].size = 1
	for _, arg := range head.Args(0) {
		s.survey(arg, 0, 0)
		s.nodes[0].size += s.nodes[arg].size
	}
}

// survey records one occurrence of a node and of those below it.
func (s *scope) survey(node int32, extra int, above uint64) {
	info, args := &s.nodes[node], s.head.Args(node)
	if info.occurrences++; info.occurrences == 1 {
		info.extra, info.above = extra, above
	}
	info.extra, info.above, info.size = min(info.extra, extra), info.above&above, 1
	for _, arg := range args {
		s.survey(arg, extra+len(args), above|1<<uint(node))
		info.size += s.nodes[arg].size
		info.depth = max(info.depth, 1+s.nodes[arg].depth)
	}
}

// subterm returns the part for a node of the head.
func (s *scope) subterm(node int32) *part {
	info := &s.nodes[node]
	if info.part != nil {
		return info.part
	}
	p := &part{node: node, size: info.size, floor: floor{1, info.extra, info.above}}
	if s.final {
		p.depth, p.floor = info.depth, floor{symbols: info.size}
	} else if s.canSpell(node) {
		p.floor = floor{symbols: 1, extra: min(info.extra, len(s.head.Args(node)))}
	}
	info.part = p
	return p
}

// apply returns a symbol of a sort applied to parts, or nil if that is a subterm
// of the head or is past a limit.
func (s *scope) apply(sort lattice.Sort, root herbrand.Root, args []*part) *part {
	if s.find(sort, root, args) > 0 {
		return nil
	}
	p := &part{node: built, root: root, args: slices.Clone(args), size: 1, floor: floor{symbols: 1}}
	for _, arg := range args {
		p.size, p.depth, p.builds = p.size+arg.size, max(p.depth, arg.depth+1), p.builds+arg.builds
		p.floor = p.floor.plus(arg.floor)
	}
	switch {
	case len(args) == 0:
		p.constant = s.store.Build(root)
	case sort == lattice.Atoms:
		p.depth--
	case !s.overloaded || !s.admits(classes.Hereditary, p):
		// With a symbol of two types, the head may have the term at the other one.
		p.builds++
	}
	if p.depth > s.maxDepth || p.builds > s.maxBuild {
		return nil
	}
	if s.final {
		p.floor.extra = s.nodes[0].size - flatSize(s.head)
	} else if s.class == classes.Linear {
		p.floor.extra = max(p.floor.extra, p.floor.symbols-flatSize(s.head))
	}
	if s.class != classes.Linear && sort != lattice.Atoms && !s.admits(s.class, p) {
		return nil
	}
	return p
}

// find returns the node below the head's root that is a symbol applied to parts, or 0.
func (s *scope) find(sort lattice.Sort, root herbrand.Root, args []*part) int32 {
	if sort == lattice.Atoms {
		return 0
	}
	for node, n := range s.head.Nodes {
		if n.Root == root && n.Sort == sort &&
			slices.EqualFunc(s.head.Args(int32(node)), args, func(arg int32, p *part) bool { return arg == p.node }) {
			return int32(node)
		}
	}
	return 0
}

// repeatsHead reports whether an atom is the head, and stays so in every generalisation:
// none of its arguments can be had in another way.
func (s *scope) repeatsHead(predicate herbrand.Root, args []*part) bool {
	return predicate == s.head.Nodes[0].Root && slices.EqualFunc(s.head.Args(0), args, func(node int32, p *part) bool {
		return node == p.node && s.nodes[node].occurrences == 1 && !s.canSpell(node)
	})
}

// canSpell reports whether a more general clause may spell out the term at a node, and
// not take it from its head.
func (s *scope) canSpell(node int32) bool {
	return s.head.Nodes[node].Root != lattice.Variable && (s.builds || s.head.IsLeaf(node))
}

// admits reports whether a class that judges each argument on its own allows p.
func (s *scope) admits(class classes.Class, p *part) bool {
	if s.term == nil {
		s.term = s.signature.Term(s.head, 0)
	}
	return class.AdmitsCall(s.term, herbrand.Compound("call", s.termOf(s.head, p)))
}

// take uses up occurrences of the variables of p, or with -1 gives them back. It
// reports whether the head has enough of them.
func (s *scope) take(p *part, times int) bool {
	if p.node != built {
		return s.takeNode(p.node, times)
	}
	enough := true
	for _, arg := range p.args {
		enough = s.take(arg, times) && enough
	}
	return enough
}

func (s *scope) takeNode(node int32, times int) bool {
	if s.head.Nodes[node].Root == lattice.Variable {
		s.nodes[node].taken += times
		return s.nodes[node].taken <= s.nodes[node].occurrences
	}
	enough := true
	for _, arg := range s.head.Args(node) {
		enough = s.takeNode(arg, times) && enough
	}
	return enough
}

// termOf returns a part of a clause with the given head as a term.
func (s *search) termOf(head *lattice.Pattern, p *part) *herbrand.Term {
	if p.node != built {
		return s.signature.Term(head, p.node)
	}
	args := make([]*herbrand.Term, len(p.args))
	for i, arg := range p.args {
		args[i] = s.termOf(head, arg)
	}
	return s.signature.Apply(p.root, args)
}
