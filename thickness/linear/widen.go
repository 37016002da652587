package linear

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// widen walks the programs in which the clause of slot i applies to a goal that the
// slot does not match. It returns false if what is known already rules that out.
func (w *walk) widen(i int, goal herbrand.ID, place int) bool {
	s := &w.slots[i]
	var wide clause
	base := len(w.coincidences)
	switch {
	case !s.head.IsBottom() && s.head.Nodes[0].Root != w.store.Root(goal):
		return false
	case s.kind != fact:
		wide = w.widerHead(i, goal)
	case s.shape == nil || w.signature.Match(s.shape, goal):
		// Facts get no names: they are too many to be met again.
		wide = clause{head: w.borrow()}
		defer w.giveBack(wide.head)
		w.signature.Widen(wide.head, s.head, goal, w.depthOf(i))
		if len(w.unknowns) > 0 {
			w.coincidences = w.signature.AppendCoincidences(w.coincidences, wide.head, s.head)
		}
		wide.floor = max(s.floor, flatSize(wide.head))
		w.spend(1)
	}
	w.assumeEach(w.coincidences[base:], i, wide.head, goal, place)
	if w.coincidences = w.coincidences[:base]; wide.head == nil || !w.allows(s, &wide) {
		return false
	}
	if s.head.IsBottom() {
		if s.seed = goal; w.splitByShape(i, wide.head, place) {
			return true
		}
	}
	return w.adopt(i, wide, goal, place)
}

// allows reports whether nothing that is known speaks against a wider head for a slot.
func (w *walk) allows(s *slot, wide *clause) bool {
	return (s.kind != fact || w.sparesDoomed(wide)) && w.headRespects(wide.head, s.excluded)
}

// widening is what becomes of the head of a rule when it has to match a goal.
type widening struct {
	// wide has no head if the old one matches the goal, or its shape does not.
	wide         clause
	coincidences []lattice.Coincidence
}

// widerHead returns the head of rule i widened to a goal, with its name, and pushes the
// coincidences.
func (w *walk) widerHead(i int, goal herbrand.ID) clause {
	s, depth := &w.slots[i], w.depthOf(i)
	// The bottom has serial 0, which would mark an empty entry.
	key := memoKey{s.serial + 1, int32(goal), int32(depth)}
	known := w.memos.widenings.find(key)
	if known == nil {
		var fresh widening
		if !w.signature.Match(s.head, goal) && (s.shape == nil || w.signature.Match(s.shape, goal)) {
			w.signature.Widen(&w.scratch, s.head, goal, depth)
			fresh.coincidences = w.signature.AppendCoincidences(nil, &w.scratch, s.head)
			fresh.wide = w.namedHead(&w.scratch, s.shape != nil)
		}
		known = w.memos.widenings.put(key, fresh)
	}
	w.spend(1)
	w.coincidences = append(w.coincidences, known.coincidences...)
	return known.wide
}

// A shape settles the symbols of a clause, so that a ceiling cuts exactly. That pays for a
// rule where other choices multiply whatever is not cut, and for a fact where the examples
// lead to many goals, at any of which it might end a proof. Loose heads are the better
// choice where there are very many shapes.
const (
	mostShapes = 128
	manyGoals  = 32
)

func (w *walk) shapePays(k kind) bool {
	underCeiling := w.ceiling.Symbols < definite.Infinite
	switch {
	case !k.calls():
		return k == fact && underCeiling && len(w.doomed) >= manyGoals
	case w.eager:
		return underCeiling
	}
	return w.slots[len(w.slots)-2].kind.calls() // there are two such rules
}

// splitByShape goes on with each shape of a slot's first head in turn, smallest first,
// and reports whether that was worth doing.
func (w *walk) splitByShape(i int, head *lattice.Pattern, place int) bool {
	s := &w.slots[i]
	// Terms built around unknown constants might be equal, and a cut would hide that.
	if !w.shapePays(s.kind) || w.builds && !w.store.Ground(s.seed) {
		return false
	}
	room := func() int { return w.symbolRoom(i) - s.lacking()*w.smallestAtom }
	var shapes [][]lattice.Label
	head.Shapes(w.depthOf(i), 0, room(), func(labels []lattice.Label) bool {
		shapes = append(shapes, slices.Clone(labels))
		return w.spend(2) && len(shapes) <= mostShapes
	})
	if len(shapes) > mostShapes {
		return false
	}
	slices.SortStableFunc(shapes, func(a, b []lattice.Label) int { return len(a) - len(b) })
	for _, labels := range shapes {
		if len(labels) > room() || !w.spend(6+len(labels)/2) {
			break
		}
		cut := clause{head: head.Relabel(labels), floor: len(labels)}
		if !w.allows(s, &cut) {
			continue
		}
		if s.shape = cut.head.Shape(); s.kind != fact {
			cut = w.namedHead(cut.head, true)
		}
		w.adopt(i, cut, s.seed, place)
	}
	s.shape = nil
	return true
}

// adopt goes on with a head for slot i that has been widened to a goal, and with each body
// that suits it and is of use for the goal. There are several where equal terms have
// ceased to be equal.
func (w *walk) adopt(i int, wide clause, goal herbrand.ID, place int) bool {
	s := &w.slots[i]
	if s.isHeadOnly() {
		old := s.clause
		s.clause = wide
		w.cover(place)
		s.clause = old
		return true
	}
	groups, room := make([][]*part, 0, 4), w.symbolRoom(i)
	for _, atom := range s.body {
		groups = append(groups, w.namedSuccessors(i, atom, wide.serial, goal, room))
	}
	if s.head.IsBottom() {
		groups = append(groups, w.namedAtoms(wide, s.shape != nil, testing, room))
	}
	useless := func(atom *part) bool {
		return !w.useful(atom, w.instanceFor(wide.head, atom, goal), goal, w.taken, hopeful)
	}
	for k, group := range groups {
		if slices.ContainsFunc(group, useless) {
			groups[k] = slices.DeleteFunc(slices.Clone(group), useless)
		}
		if w.spend(len(group)); len(groups[k]) == 0 {
			return false
		}
	}
	visit := func() {
		w.unsure = 0
		switch {
		case !w.bodyRespects(s):
		case s.calls > 0:
			w.afterCalling(s, place)
		case s.undecided() || w.sparesDoomed(&s.clause):
			w.cover(place)
		}
	}
	w.bodies(i, wide, groups, func() { w.passing(s.head, s.tests(), goal, visit) })
	return true
}

// namedSuccessors lists the preimages of a body atom of rule i under the head that a goal
// widens it to.
func (w *walk) namedSuccessors(i int, atom *part, wide serial, goal herbrand.ID, room int) []*part {
	s, key := &w.slots[i], memoKey{atom.serial, int32(wide), int32(room)}
	if known := w.memos.successors.find(key); known != nil {
		return *known
	}
	// The named head has the same nodes, but their origins in some other head.
	w.signature.Widen(&w.scratch, s.head, goal, w.depthOf(i))
	w.scope.enter(&w.scratch, s.shape != nil)
	w.spend(4 + len(w.scratch.Nodes)/2)
	return w.remember(&w.memos.successors, key, wide, w.preimages(s.head, lattice.Atoms, atom, room))
}

// namedAtoms lists the tests or the calls that a named head allows, in a clause of at most
// room symbols. Those with holes get their names when they are filled.
func (w *walk) namedAtoms(c clause, final bool, of kind, room int) []*part {
	key := memoKey{c.serial, int32(of), int32(room)}
	if known := w.memos.calls.find(key); known != nil {
		return *known
	}
	w.scope.enter(c.head, final)
	if of == testing {
		return w.remember(&w.memos.calls, key, c.serial, w.tests(room))
	}
	return w.remember(&w.memos.calls, key, c.serial, w.calls(room))
}

// remember names some atoms of a head, and keeps the list unless it was cut short.
func (w *walk) remember(m *memo[[]*part], key memoKey, head serial, atoms []*part) []*part {
	for k, atom := range atoms {
		if !hasHole(atom) {
			atoms[k] = w.namedAtom(head, atom)
		}
	}
	if w.err == nil {
		w.memos.hold(len(atoms))
		m.put(key, atoms)
	}
	return atoms
}

// depthOf bounds the depth of the head in slot i: by the class, and by the symbols
// that the ceiling leaves for it.
func (w *walk) depthOf(i int) int {
	s, depth := &w.slots[i], definite.Infinite
	if s.kind != fact {
		depth = w.maxDepth
	}
	if w.ceiling.Symbols == definite.Infinite || s.shape != nil {
		return depth
	}
	room := w.symbolRoom(i) - w.smallestHead - s.bodyFloor() - s.lacking()*w.smallestAtom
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
