package linear

import (
	"cmp"
	"slices"

	"github.com/thicket/thicket/thickness"
)

// decide gives an undecided slot each set of calls that its head allows. In search of the
// least program it gives only the first call of several. Most first calls cannot be proved
// for the positive examples, and so the others are never tried with them.
func (w *walk) decide(i int) {
	s := &w.slots[i]
	calls := w.namedAtoms(s.clause, s.shape != nil, calling, w.symbolRoom(i))
	if w.ordered {
		w.addCalls(i, calls)
		return
	}
	if s.quota = oneCall; w.reachesLiterals() {
		w.addCalls(i, calls)
	}
	if s.quota = moreCalls; w.maxCalls > 1 {
		w.addCalls(i, calls)
	}
	s.quota = anyCalls
}

// reachesLiterals reports whether a program above the slots can have as many body atoms as
// it must.
func (w *walk) reachesLiterals() bool {
	most := 0
	for i := range w.slots {
		switch s := &w.slots[i]; {
		case s.kind == calling && s.quota == oneCall:
			most++
		case s.kind != fact:
			most += w.maxBody
		}
	}
	return most >= w.ceiling.Literals
}

// complete gives slot i the calls that follow its first. One may be the same as the first,
// since the two can part when the head is widened.
func (w *walk) complete(i int) {
	s := &w.slots[i]
	first := w.instanceFor(s.head, s.body[len(s.body)-1], s.seed)
	var calls []*part
	for _, atom := range w.namedAtoms(s.clause, s.shape != nil, calling, w.symbolRoom(i)) {
		call := w.instanceFor(s.head, atom, s.seed)
		order := w.store.Size(call) - w.store.Size(first)
		if atom.serial != 0 && w.store.Ground(call) && w.store.Ground(first) && len(w.unknowns) == 0 {
			order = cmp.Or(order, int(call-first))
		}
		if w.spend(1) && order >= 0 {
			calls = append(calls, atom)
		}
	}
	s.quota = anyCalls
	w.addCalls(i, calls)
	s.quota = moreCalls
}

// fewestTried is the number of bodies from which a count judges the cost of the rest.
const fewestTried = 4

// addCalls goes on with each way to add some of the calls to the body of slot i. A count
// gives up as soon as those for this one head look like taking more steps than are left.
func (w *walk) addCalls(i int, calls []*part) {
	s := &w.slots[i]
	groups := slices.AppendSeq(make([][]*part, 0, 4), slices.Chunk(s.body, 1))
	start, tried := w.budget.Spent(), int64(0)
	w.bodies(i, s.clause, append(groups, calls), func() {
		w.fillHoles(s)
		tried++
		if w.ordered && w.err == nil && tried >= fewestTried && (w.budget.Spent()-start)/tried*(int64(len(calls))-tried) > w.budget.Left() {
			w.err = thickness.ErrBudget
		}
	})
}
