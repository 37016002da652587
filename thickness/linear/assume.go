package linear

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// The slots take an unknown constant to equal nothing. A head that is widened in that belief
// may lose what the real constant would have let it keep, and so stand for too few programs.
// The others are walked from the same place, with the constant filled in.

// assumeEach widens slot i to a goal under the equation of each coincidence of that widening,
// which has given the head.
func (w *walk) assumeEach(coincidences []lattice.Coincidence, i int, head *lattice.Pattern, goal herbrand.ID, place int) {
	for len(coincidences) > 0 && w.err == nil {
		e := coincidences[0].Equation
		possible := w.signature.IsUnknown(e.Value) || slices.Contains(w.unknown(e.Unknown).values, e.Value)
		if possible && !w.refusedDespite(e, coincidences, &w.slots[i], head) {
			w.widenAssuming(e, i, goal, place)
		}
		coincidences = slices.DeleteFunc(coincidences, func(c lattice.Coincidence) bool { return c.Equation == e })
	}
}

// refusedDespite reports whether a head matches a goal that its slot must not, and would still
// do so with all the coincidences that an equation leaves possible.
func (w *walk) refusedDespite(e lattice.Equation, coincidences []lattice.Coincidence, s *slot, head *lattice.Pattern) bool {
	saves := func(c lattice.Coincidence) bool {
		contradicts := c.Unknown == e.Unknown && c.Value != e.Value && !w.signature.IsUnknown(c.Value) && !w.signature.IsUnknown(e.Value)
		return !contradicts && !w.signature.Shares(c)
	}
	refuses := func(goal herbrand.ID) bool {
		return w.signature.Match(head, goal) && !slices.ContainsFunc(coincidences, saves)
	}
	return s.kind == fact && slices.ContainsFunc(w.doomed, refuses) ||
		slices.ContainsFunc(s.excluded, func(e exclusion) bool { return e.by == headOnly && refuses(e.goal) })
}

// widenAssuming is widen for the programs in which an equation holds.
func (w *walk) widenAssuming(e lattice.Equation, i int, goal herbrand.ID, place int) {
	goal = w.signature.Solve(e, goal)
	w.assuming(e, func() {
		if w.applies(&w.slots[i].clause, goal, w.taken, hopeful) {
			w.cover(place)
		} else {
			w.widen(i, goal, place)
		}
	})
}

// assuming calls visit with an equation applied to the slots, unless that refutes them.
func (w *walk) assuming(e lattice.Equation, visit func()) {
	slots, owed, u := w.slots, w.owed, *w.unknown(e.Unknown)
	w.slots, w.owed, w.unknown(u.root).values, w.unsure = slices.Clone(slots), w.solveAll(e, owed), nil, 0
	for k := range w.slots {
		w.solveSlot(e, &w.slots[k])
	}
	w.unlessDoomed(visit)
	w.slots, w.owed, *w.unknown(u.root) = slots, owed, u
}

func (w *walk) solveAll(e lattice.Equation, goals []herbrand.ID) []herbrand.ID {
	solved := slices.Clone(goals)
	for k, goal := range goals {
		solved[k] = w.signature.Solve(e, goal)
	}
	return solved
}

// solveSlot applies an equation to a slot, and changes nothing that the slot shares.
func (w *walk) solveSlot(e lattice.Equation, s *slot) {
	s.unused, s.excluded = w.solveAll(e, s.unused), slices.Clone(s.excluded)
	for k := range s.excluded {
		s.excluded[k].goal = w.signature.Solve(e, s.excluded[k].goal)
	}
	w.spend(4 + len(s.excluded))
	if s.head.IsBottom() {
		return
	}
	s.seed = w.signature.Solve(e, s.seed)
	inHead := slices.ContainsFunc(s.head.Nodes, func(n lattice.Node) bool { return n.Root == e.Unknown })
	if !inHead && !slices.ContainsFunc(s.body, func(atom *part) bool { return atom.spells(e.Unknown) }) {
		return
	}
	head, nodes := w.signature.SolvePattern(e, s.head)
	w.spend(10 + len(nodes))
	if s.head = head; s.kind == fact {
		return
	}
	named := w.namedHead(head, s.shape != nil)
	s.head, s.serial, s.body = named.head, named.serial, slices.Clone(s.body)
	w.scope.enter(s.head, s.shape != nil)
	for k, atom := range s.body {
		s.body[k] = w.namedAtom(s.serial, w.solvePart(e, lattice.Atoms, atom, nodes))
	}
}

// solvePart returns a part with an equation applied, for the head in scope. The nodes of
// the part's own head have become the given ones.
func (w *walk) solvePart(e lattice.Equation, sort lattice.Sort, p *part, nodes []int32) *part {
	if p.node != built {
		return w.scope.subterm(nodes[p.node])
	}
	root, args := e.Apply(p.root), make([]*part, len(p.args))
	for k, arg := range p.args {
		args[k] = w.solvePart(e, w.signature.Declared(sort, root).Args[k], arg, nodes)
	}
	if node := w.scope.find(sort, root, args); node > 0 {
		return w.scope.subterm(node)
	}
	return w.scope.apply(sort, root, args)
}

// spells reports whether a part holds a constant that it does not take from the head.
func (p *part) spells(constant herbrand.Root) bool {
	return p.node == built && p.root == constant || slices.ContainsFunc(p.args, func(arg *part) bool { return arg.spells(constant) })
}
