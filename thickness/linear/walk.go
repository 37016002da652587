package linear

import (
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// clause is a head with a set of body atoms.
type clause struct {
	head *lattice.Pattern
	body []*part
	// floor is at most the number of symbols in any clause that it stands for.
	floor int
}

// slot stands for one clause of the programs that are still in question: some
// generalisation of the slot's clause that respects the exclusions.
type slot struct {
	clause
	isRule   bool
	excluded []exclusion
	// unused holds goals whose chosen proofs do not start with this clause.
	unused []herbrand.ID
}

// undecided reports whether the slot is for a rule whose body is still to choose.
func (s *slot) undecided() bool { return s.isRule && len(s.body) == 0 }

// exclusion is a goal that a clause does not apply to.
type exclusion struct {
	goal herbrand.ID
	// byHead adds that it is the head which does not match.
	byHead bool
}

// walk is one traversal of the programs with a given number of clauses. Its slots,
// facts first, describe a set of programs, and each branching splits that set.
type walk struct {
	*search
	budget *thickness.Budget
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
	// minimal asks for a check that no clause can be dropped.
	minimal bool
	// covered is called when the slots prove every positive example and no other.
	covered func()

	nodes    int
	goals    []herbrand.ID // a stack of frontiers
	unknowns []unknown
	spare    []*lattice.Pattern
}

func (s *search) newWalk(budget *thickness.Budget) *walk {
	s.takeExamples()
	return &walk{search: s, budget: budget, ceiling: thickness.Size{Literals: definite.Infinite, Symbols: definite.Infinite}}
}

// run walks the programs that have so many facts and rules.
func (w *walk) run(facts, rules int) {
	if facts == 0 && len(w.bias.Body) == 0 || rules > 0 && w.maxBody == 0 {
		return
	}
	w.slots = make([]slot, facts+rules)
	for i := range w.slots {
		w.slots[i] = slot{clause: clause{head: new(lattice.Pattern), floor: w.smallestHead}, isRule: i >= facts}
	}
	w.cover(0)
}

// spend charges the budget, and reports whether the walk goes on.
func (w *walk) spend(steps int) bool {
	if w.err == nil {
		w.err = w.budget.Spend(steps)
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
			room -= w.slots[k].floor
			if w.slots[k].undecided() {
				room -= w.smallestAtom
			}
		}
	}
	return room
}

// literalRoom returns the body atoms that the other slots leave for slot i.
func (w *walk) literalRoom(i int) int {
	room := w.ceiling.Literals
	for k := range w.slots {
		if k != i && w.slots[k].isRule {
			room -= max(1, len(w.slots[k].body))
		}
	}
	return min(room, w.maxBody)
}

// headRespects reports whether a head matches no goal that is excluded by head.
func (w *walk) headRespects(head *lattice.Pattern, excluded []exclusion) bool {
	w.spend(len(excluded) / 4)
	for k := len(excluded) - 1; k >= 0; k-- {
		if excluded[k].byHead && w.signature.Match(head, excluded[k].goal) {
			return false
		}
	}
	return true
}

// bodyRespects reports whether a slot applies to none of its other exclusions.
func (w *walk) bodyRespects(s *slot) bool {
	for k := len(s.excluded) - 1; k >= 0; k-- {
		if !s.excluded[k].byHead && w.applies(&s.clause, s.excluded[k].goal) {
			return false
		}
	}
	return true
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
