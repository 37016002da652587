package linear

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// branch widens each slot to each of the goals. Undecided rules come first, so that
// the bodies for one head are tried once, and not again for each state of the facts.
func (w *walk) branch(goals []herbrand.ID, place int) {
	var buffer [8]int
	lengths := buffer[:0]
	for i := range w.slots {
		lengths = append(lengths, len(w.slots[i].excluded))
	}
	for _, undecided := range []bool{true, false} {
		for i := range w.slots {
			if w.slots[i].undecided() == undecided && !w.hasTwin(i-1) {
				w.branchSlot(i, goals, place)
			}
		}
	}
	for i, length := range lengths {
		w.slots[i].excluded = w.slots[i].excluded[:length]
	}
}

// branchSlot widens slot i to each goal, and then excludes the goal. Of twins, the
// first stands for whichever clause matches the goal, and for the one that proves it
// if any does.
func (w *walk) branchSlot(i int, goals []herbrand.ID, place int) {
	s, last := &w.slots[i], i
	for w.hasTwin(last) {
		last++
	}
	twins := w.slots[i+1 : last+1]
	for _, goal := range goals {
		if w.err != nil || slices.Contains(s.unused, goal) {
			continue
		}
		for k := range twins {
			twins[k].unused = append(twins[k].unused, goal)
		}
		tried := w.widen(i, goal, place)
		for k := range twins {
			twins[k].unused = twins[k].unused[:len(twins[k].unused)-1]
		}
		for k := i; tried && k <= last; k++ {
			w.slots[k].excluded = append(w.slots[k].excluded, exclusion{goal, s.isHeadOnly(), w.taken})
		}
	}
}

// hasTwin reports whether slot i and the next are still alike, and their order is free.
func (w *walk) hasTwin(i int) bool {
	if w.ordered || i < 0 || i+1 == len(w.slots) {
		return false
	}
	a, b := &w.slots[i], &w.slots[i+1]
	return a.kind == b.kind && a.head.IsBottom() && b.head.IsBottom()
}

// widen walks the programs in which the clause of slot i applies to a goal that the
// slot does not match. It returns false if what is known already rules that out.
func (w *walk) widen(i int, goal herbrand.ID, place int) bool {
	s := &w.slots[i]
	old := s.clause
	if !old.head.IsBottom() && old.head.Nodes[0].Root != w.store.Root(goal) || len(old.body) > 0 && w.signature.Match(old.head, goal) {
		return false
	}
	head := w.borrow()
	defer w.giveBack(head)
	w.signature.Widen(head, old.head, goal, w.depthOf(i))
	if len(w.unknowns) > 0 {
		w.signature.Coincidences(head, old.head, w.suspect)
	}
	wide := clause{head: head, floor: flatSize(head)}
	if !w.spend(1+len(head.Nodes)/4) || s.kind == fact && !w.sparesDoomed(&wide) || !w.headRespects(head, s.excluded) {
		return false
	}
	if !s.isHeadOnly() {
		return w.widenBody(i, head, goal, place)
	}
	s.clause = wide
	w.cover(place)
	s.clause = old
	return true
}

// widenBody goes on with each body that suits the widened head of slot i and is of
// use for the goal. There are several where equal terms have ceased to be equal.
func (w *walk) widenBody(i int, head *lattice.Pattern, goal herbrand.ID, place int) bool {
	s, room := &w.slots[i], w.symbolRoom(i)
	if !w.builds && !keepsArguments(head, s.clause) {
		return false
	}
	w.scope.enter(head, false)
	w.signature.Match(head, goal)
	useless := func(atom *part) bool { return !w.useful(atom, w.instance(atom), goal, w.taken) }
	groups := w.successors(s.clause, room)
	if s.head.IsBottom() {
		groups = append(groups, w.tests(room))
	}
	for k := range groups {
		if groups[k] = slices.DeleteFunc(groups[k], useless); len(groups[k]) == 0 {
			return false
		}
	}
	w.bodies(i, head, groups, func() {
		switch {
		case !w.bodyRespects(s):
		case s.kind == calling:
			w.afterCalling(s, place)
		case w.sparesDoomed(&s.clause):
			w.cover(place)
		}
	})
	return true
}

// keepsArguments quickly tells whether a widened head still has a place for each
// argument of a body that builds nothing.
func keepsArguments(head *lattice.Pattern, old clause) bool {
	for _, atom := range old.body {
		for _, arg := range atom.args {
			isConstant := arg.node == built || old.head.IsLeaf(arg.node) && old.head.Nodes[arg.node].Root != lattice.Variable
			if !isConstant && !slices.ContainsFunc(head.Nodes, func(n lattice.Node) bool { return n.Origin == arg.node }) {
				return false
			}
		}
	}
	return true
}

// depthOf bounds the depth of the head in slot i: by the class, and by the symbols
// that the ceiling leaves for it.
func (w *walk) depthOf(i int) int {
	s, depth := &w.slots[i], definite.Infinite
	if s.kind != fact {
		depth = w.maxDepth
	}
	if w.ceiling.Symbols == definite.Infinite {
		return depth
	}
	room := w.symbolRoom(i) - w.smallestHead - s.bodyFloor()
	if s.lacksBody() {
		room -= w.smallestAtom
	}
	return min(depth, max(0, room)/w.smallestArity)
}

func (w *walk) borrow() *lattice.Pattern {
	last := len(w.spare) - 1
	if last < 0 {
		return new(lattice.Pattern)
	}
	p := w.spare[last]
	w.spare = w.spare[:last]
	return p
}

func (w *walk) giveBack(p *lattice.Pattern) { w.spare = append(w.spare, p) }
