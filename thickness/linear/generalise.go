package linear

import (
	"slices"

	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// generaliser lists the programs of the class that lie above a leaf, each once.
//
// It gives every slot a shape, which settles the number of symbols, and then frees
// the leaves of the shapes one variable at a time. Each move generalises, and what
// a program may not do (prove a negative example, break an exclusion, have a
// clause to spare, leave the class) its generalisations do too, so a failed move
// ends its branch.
type generaliser struct {
	*walk
	visit func()
}

// generalise visits the programs above the slots that keep the first so many as they are.
func (w *walk) generalise(first int, visit func()) {
	w.shapeSlots(first, func() { w.freeLeaves(first, visit) })
}

// shapeSlots visits the most specific program of each shape.
func (w *walk) shapeSlots(first int, visit func()) {
	g := generaliser{w, visit}
	before := slices.Clone(w.slots)
	defer copy(w.slots, before)
	// What a slot needs while the others stay specific, it needs in any case. That
	// spares the earlier slots the shapes that leave too little for the later ones.
	for i := first + 1; i < len(w.slots) && w.ceiling.Literals < definite.Infinite; i++ {
		fewest := definite.Infinite
		g.shapes(i, func() bool {
			fewest = min(fewest, w.slots[i].floor)
			return w.slots[i].kind == fact
		})
		if w.slots[i].floor = fewest; fewest == definite.Infinite {
			return
		}
	}
	g.shape(first)
}

// freeLeaves visits the programs above the slots that have their shapes.
func (w *walk) freeLeaves(first int, visit func()) {
	leaves := 0
	for _, s := range w.slots[first:] {
		for _, node := range s.head.Positions()[1:] {
			if s.head.IsLeaf(node) {
				leaves++
			}
		}
	}
	g := generaliser{w, visit}
	g.fill(first, leaves)
}

// shape gives the slots from i on their shapes, smallest first.
func (g *generaliser) shape(i int) {
	if i == len(g.slots) {
		g.visit()
		return
	}
	g.shapes(i, func() bool {
		g.shape(i + 1)
		return false
	})
}

// shapes gives slot i each shape that fits, by the size of its head, until visit
// has had enough.
func (g *generaliser) shapes(i int, visit func() (enough bool)) {
	s, enough := &g.slots[i], false
	head, size, body := s.head, flatSize(s.head), s.bodyFloor()
	if s.shape != nil {
		size = len(s.shape.Nodes)
	}
	var viable func(labels []lattice.Label) bool
	if s.kind == fact {
		size = s.floor
		viable = func(labels []lattice.Label) bool {
			defer func() { s.head = head }()
			s.head = head.Relabel(labels)
			return g.spend(6+len(labels)) && g.headRespects(s.head, s.excluded) && g.fits()
		}
	}
	for size != lattice.NoShape && !enough && g.err == nil && size+body <= g.symbolRoom(i) {
		size = head.ViableShapes(g.depthOf(i), size, size, viable, func(labels []lattice.Label) bool {
			g.move(i, labels, func() { enough = visit() })
			return !enough && g.err == nil
		})
	}
}

// move relabels the head of slot i, and calls next for each body that the class
// and the sample then allow.
func (g *generaliser) move(i int, labels []lattice.Label, next func()) {
	s := &g.slots[i]
	old := s.clause
	head := old.head.Relabel(labels)
	if !g.spend(6+len(labels)/2) || !g.headRespects(head, s.excluded) {
		return
	}
	try := func() {
		s.floor = len(labels)
		for _, atom := range s.body {
			s.floor += atom.size
		}
		if g.floor() <= g.ceiling.Symbols && g.bodyRespects(s) && g.fits() {
			next()
		}
	}
	if s.kind == fact {
		s.head = head
		try()
		s.clause = old
		return
	}
	g.scope.enter(head, true)
	g.bodies(i, clause{head: head}, g.successors(old, g.symbolRoom(i)), try)
}

// fill frees the leaves of the slots from i on. The program can end up with at most
// so many variables.
func (g *generaliser) fill(i, variables int) {
	if i == len(g.slots) {
		g.visit()
		return
	}
	g.peel(i, 1, variables)
}

// promising reports whether a program with so many variables is under the ceiling.
func (g *generaliser) promising(variables int) bool {
	size := thickness.Size{Literals: g.ceiling.Literals, Symbols: g.floor(), Variables: variables}
	return g.err == nil && size.Compare(g.ceiling) <= 0
}

// peel settles the first open leaf of slot i from a position on. The leaf either
// keeps its constant, or gets a variable of its own together with some of the later
// leaves that equal it. The others stay equal until their turn comes.
func (g *generaliser) peel(i, at, variables int) {
	head := g.slots[i].head
	positions := head.Positions()
	if !g.spend(4+len(positions)/4) || !g.promising(variables) {
		return
	}
	labels, open := make([]lattice.Label, len(positions)), openLeaves(head, positions, at)
	for k, node := range positions {
		labels[k] = head.KeepAll(node)
	}
	switch {
	case len(open) == 0:
		g.fill(i+1, variables)
	case g.promising(variables - 1):
		g.settle(i, labels, open, positions, variables)
	default: // every open leaf needs a variable of its own
		for _, k := range open {
			labels[k] = lattice.Label(len(head.Nodes) + k)
		}
		g.move(i, labels, func() { g.fill(i+1, variables) })
	}
}

// openLeaves returns the positions, from one on, that hold a constant or a variable
// that no earlier position has.
func openLeaves(head *lattice.Pattern, positions []int32, from int) []int {
	var open []int
	settled := make([]bool, len(head.Nodes))
	for k, node := range positions {
		switch {
		case k < from:
			settled[node] = head.Nodes[node].Root == lattice.Variable
		case head.IsLeaf(node) && !settled[node]:
			open = append(open, k)
		}
	}
	return open
}

// settle tries each way to settle the first open leaf, those that lose the fewest
// variables first.
func (g *generaliser) settle(i int, labels []lattice.Label, open []int, positions []int32, variables int) {
	at := open[0]
	mates := slices.DeleteFunc(open[1:], func(k int) bool { return positions[k] != positions[at] })
	isVariable := labels[at] != lattice.Keep
	labels[at] = lattice.Label(len(g.slots[i].head.Nodes))
	for shared := 0; shared <= len(mates) && g.promising(variables-shared); shared++ {
		next := func() { g.peel(i, at+1, variables-shared) }
		if isVariable && shared == len(mates) {
			next()
			break
		}
		share(labels, labels[at], mates, shared, func() bool {
			g.move(i, labels, next)
			return g.promising(variables - shared)
		})
		if shared == 0 && !isVariable {
			g.peel(i, at+1, variables-1)
		}
	}
}

// share gives a label to each choice of n of the positions, until visit returns false.
func share(labels []lattice.Label, label lattice.Label, positions []int, n int, visit func() bool) bool {
	if n == 0 {
		return visit()
	}
	for k, position := range positions[:len(positions)-n+1] {
		old := labels[position]
		labels[position] = label
		more := share(labels, label, positions[k+1:], n-1, visit)
		labels[position] = old
		if !more {
			return false
		}
	}
	return true
}
