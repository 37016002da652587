package linear

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// Most wrong turns fall to one of the negative examples that ended recent ones, so
// inner nodes try only those, and all of them now and then. That only prunes less.
const (
	quickNegatives = 3
	thoroughEvery  = 64
)

// cover splits the programs above the slots until the slots prove every positive
// example. They already prove those before the given place.
//
// Take a program above the slots, and follow its shortest proof of an example that
// they do not prove. It comes to a goal where it uses a clause whose slot does not
// match, so widening that slot to that goal is one of the branches. Later branches
// exclude what the earlier ones assumed, and so no program is in two.
func (w *walk) cover(place int) {
	if !w.spend(2) || w.floor() > w.ceiling.Symbols {
		return
	}
	tries := quickNegatives
	if w.nodes++; w.nodes%thoroughEvery == 0 {
		tries = len(w.negatives)
	}
	if w.provesNegative(tries) {
		return
	}
	w.prover.begin(hopeful)
	if place = w.unproved(place); place == len(w.positives) {
		w.finish()
		return
	}
	base := len(w.goals)
	w.frontier(w.positives[place], base)
	w.branch(w.goals[base:], place)
	w.goals = w.goals[:base]
}

// finish decides the body of one more rule or, if there is none, ends at a leaf.
// Bodies wait until now because a head that has been widened allows few of them,
// and matches the negative examples that refute them.
func (w *walk) finish() {
	if w.provesNegative(len(w.negatives)) {
		return
	}
	for i := range w.slots {
		if s := &w.slots[i]; s.undecided() && !s.head.IsBottom() {
			w.scope.enter(s.head, false)
			w.bodies(i, s.head, [][]*part{w.atoms(w.symbolRoom(i), w.hasBaseBesides(i))}, func() { w.fillHoles(s) })
			return
		}
	}
	// A clause that the positive examples do not need is in no member of Min.
	unneeded := slices.ContainsFunc(w.slots, func(s slot) bool { return s.head.IsBottom() }) || w.minimal && w.redundant()
	switch {
	case w.err != nil || unneeded:
	case len(w.unknowns) > 0:
		w.err = errInconclusive
	default:
		w.covered()
	}
}

// hasBaseBesides reports whether some other slot may be a clause that calls no
// learned predicate. A program without one proves nothing.
func (w *walk) hasBaseBesides(i int) bool {
	for k, s := range w.slots {
		if k != i && !slices.ContainsFunc(s.body, func(atom *part) bool { return !w.isBackground(atom.root) }) {
			return true
		}
	}
	return false
}

// frontier pushes an unproved goal and those that the slots lead to from it. Of
// the calls of one step it follows only the first unproved one.
func (w *walk) frontier(goal herbrand.ID, base int) {
	p := &w.prover
	w.goals = append(w.goals, goal)
	for next := base; next < len(w.goals); next++ {
		for i := range w.slots {
			calls := len(p.calls)
			if len(w.slots[i].body) == 0 || slices.Contains(w.slots[i].unused, w.goals[next]) || !w.step(&w.slots[i].clause, w.goals[next]) {
				continue
			}
			k := calls
			for k < len(p.calls)-1 && w.proves(p.calls[k]) {
				k++
			}
			if k < len(p.calls) && w.spend(1+(len(w.goals)-base)/64) && !slices.Contains(w.goals[base:], p.calls[k]) {
				w.goals = append(w.goals, p.calls[k])
			}
			p.calls = p.calls[:calls]
		}
	}
}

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
			w.slots[k].excluded = append(w.slots[k].excluded, exclusion{goal, len(s.body) == 0})
		}
	}
}

// hasTwin reports whether slot i and the next are still alike, and their order is free.
func (w *walk) hasTwin(i int) bool {
	if w.ordered || i < 0 || i+1 == len(w.slots) {
		return false
	}
	a, b := &w.slots[i], &w.slots[i+1]
	return a.isRule == b.isRule && a.head.IsBottom() && b.head.IsBottom()
}

// widen walks the programs in which the clause of slot i applies to a goal that the
// slot does not match. It returns false if the slot and its exclusions already rule
// that out.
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
	if !w.spend(1+len(head.Nodes)/4) || !w.headRespects(head, s.excluded) {
		return false
	}
	if len(old.body) == 0 {
		s.clause = clause{head: head, floor: flatSize(head)}
		w.cover(place)
		s.clause = old
		return true
	}
	w.scope.enter(head, false)
	w.signature.Match(head, goal)
	groups := w.successors(old, w.symbolRoom(i), func(atom *part) bool { return w.useful(atom, w.instance(atom), goal) })
	if groups == nil {
		return false
	}
	w.bodies(i, head, groups, func() {
		if w.bodyRespects(s) {
			w.cover(place)
		}
	})
	return true
}

// depthOf bounds the depth of the head in slot i: by the class, and by the symbols
// that the ceiling leaves for it.
func (w *walk) depthOf(i int) int {
	s, depth := &w.slots[i], definite.Infinite
	if s.isRule {
		depth = w.maxDepth
	}
	if w.ceiling.Symbols == definite.Infinite {
		return depth
	}
	room := w.symbolRoom(i) - w.smallestHead
	for _, atom := range s.body {
		room -= atom.floor.symbols
	}
	if s.undecided() {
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
