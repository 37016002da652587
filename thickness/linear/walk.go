package linear

import (
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// walk is one traversal of the programs with a given number of clauses. Its slots,
// facts first, describe a set of programs, and each branching splits that set.
type walk struct {
	*search
	budget *thickness.Budget
	memos  *memos
	err    error // ends the walk

	slots []slot
	// ceiling is the size of the largest programs of interest. Its Literals count
	// body atoms only, and unless they are infinite a program has that many.
	ceiling thickness.Size
	// cutLiterals says that more literals would have allowed more programs.
	cutLiterals bool

	// ordered makes the walk meet each order of a program's facts, and of its rules,
	// exactly once. Otherwise it meets at least one order.
	ordered bool
	// eager gives a rule its calls as soon as it is opened, and has it prove the goal that it
	// is opened for. Most bodies fail there, before other choices multiply them. A rule does
	// better to wait for a general head in a small program, the more so if it may hold many constants.
	eager bool
	// owed holds the goals that rules have been opened to prove.
	owed []herbrand.ID
	// minimal asks for a check that no clause can be dropped.
	minimal bool
	// covered is called when the slots prove every positive example and no other.
	covered func()

	// doomed holds goals that the calling slots have shown must not be proved.
	doomed, doomedStack []herbrand.ID

	unknowns     []unknown
	coincidences []lattice.Coincidence // a stack of those still to be assumed
	// unsure, if not 0, is a test that might have let the slots be refuted, had its unknown
	// constants had fewer values.
	unsure herbrand.ID

	nodes     int
	goals     []herbrand.ID // a stack of frontiers
	atomStack []*part       // of the bodies in the slots
	spare     []*lattice.Pattern
	scratch   lattice.Pattern
}

func (s *search) newWalk(budget *thickness.Budget, memos *memos) *walk {
	s.takeExamples()
	return &walk{search: s, budget: budget, memos: memos, ceiling: thickness.Size{Literals: definite.Infinite, Symbols: definite.Infinite}}
}

// run walks the programs of a layout.
func (w *walk) run(l layout) {
	var slots []slot
	for k := range kinds {
		for range l[k] {
			slots = append(slots, slot{clause: clause{head: new(lattice.Pattern), floor: w.smallestHead}, kind: k})
		}
	}
	w.start(slots)
}

// start walks the programs above some slots.
func (w *walk) start(slots []slot) {
	w.slots, w.doomedStack = slots, w.doomedStack[:0]
	if w.doom() {
		w.cover(0)
	}
}

// spend charges the budget for some steps and for the work on patterns, and reports whether the walk goes on.
func (w *walk) spend(steps int) bool {
	if w.err == nil {
		w.err = w.budget.Spend(steps + w.signature.Steps())
	}
	return w.err == nil
}

// floor returns the fewest symbols of a program above the slots.
func (w *walk) floor() int {
	symbols, missing := 0, w.ceiling.Literals
	for i := range w.slots {
		symbols, missing = symbols+w.slots[i].floor, missing-len(w.slots[i].body)
	}
	if w.ceiling.Literals < definite.Infinite {
		symbols += missing * w.smallestAtom
	}
	return symbols
}

// symbolRoom returns the symbols that the other slots leave for slot i.
func (w *walk) symbolRoom(i int) int {
	room := w.ceiling.Symbols
	for k := range w.slots {
		if k != i {
			room -= w.slots[k].floor + w.slots[k].lacking()*w.smallestAtom
		}
	}
	return room
}

// literalRoom returns the body atoms that the other slots leave for slot i.
func (w *walk) literalRoom(i int) int {
	room := w.ceiling.Literals
	for k := range w.slots {
		if k != i {
			room -= len(w.slots[k].body) + w.slots[k].lacking()
		}
	}
	return min(room, w.maxBody)
}

// program returns the clauses in the slots, in the order of the slots.
func (w *walk) program() thickness.Program {
	program := make(thickness.Program, len(w.slots))
	for i, s := range w.slots {
		c := herbrand.Clause{Head: w.signature.Term(s.head, 0)}
		for _, atom := range s.body {
			c.Body = append(c.Body, w.termOf(s.head, atom))
		}
		program[i] = definite.NewRule(c.Canonical())
		w.spend(20 + 4*s.floor)
	}
	return program
}
