package linear

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// clause is a head with a set of body atoms.
type clause struct {
	head *lattice.Pattern
	body []*part
	// floor is at most the number of symbols in any clause that it stands for.
	floor int
	// serial, if not 0, names the clause in the memo of steps.
	serial int
}

// bodyFloor returns the fewest symbols in the body of any clause that c stands for.
func (c *clause) bodyFloor() int {
	symbols := 0
	for _, atom := range c.body {
		symbols += atom.floor.symbols
	}
	return symbols
}

// slot stands for one clause of the programs that are still in question: some
// generalisation of the slot's clause that respects the exclusions.
type slot struct {
	clause
	kind     kind
	excluded []exclusion
	// unused holds goals whose chosen proofs do not start with this clause.
	unused []herbrand.ID
}

// kind says what the body of a slot's clause holds.
type kind uint8

const (
	fact    kind = iota // nothing
	testing             // background atoms only
	calling             // an atom of a learned predicate, and perhaps more of either sort
	kinds
)

// layout gives the number of slots of each kind.
type layout [kinds]int

// layouts lists those of j slots, most calling ones first. A program in which every
// clause has a call proves nothing.
func (s *search) layouts(j int) []layout {
	var all []layout
	for calls := j - 1; calls >= 0; calls-- {
		for tests := 0; tests <= j-calls && (tests == 0 || len(s.bias.Body) > 0); tests++ {
			if (calls+tests == 0 || s.maxBody > 0) && (calls == 0 || s.maxCalls > 0) {
				all = append(all, layout{j - calls - tests, tests, calls})
			}
		}
	}
	return all
}

// undecided reports whether the slot is for a rule whose calls are still to choose.
func (s *slot) undecided() bool { return s.kind == calling && len(s.body) == 0 }

// isHeadOnly reports whether the slot takes every goal that its head matches for proved.
func (s *slot) isHeadOnly() bool { return s.kind == fact || s.undecided() }

// lacksBody reports whether the slot's floor leaves out a body that it will have.
func (s *slot) lacksBody() bool { return s.kind != fact && len(s.body) == 0 }

// exclusion is a goal that a clause does not apply to.
type exclusion struct {
	goal herbrand.ID
	// byHead adds that it is the head which does not match.
	byHead bool
	// examples is the size of the sample at the time. Whether a clause applies depends
	// on the negative examples, and later ones must not change what was excluded.
	examples int
}

// cloneSlots returns a copy that no walk changes.
func cloneSlots(slots []slot) []slot {
	clones := make([]slot, len(slots))
	for i, s := range slots {
		clones[i] = slot{clause: clause{head: s.head.Clone(), floor: s.floor}, kind: s.kind, excluded: slices.Clip(slices.Clone(s.excluded))}
		for _, atom := range s.body {
			clones[i].body = append(clones[i].body, withOwnHoles(atom, new([]*part)))
		}
	}
	return clones
}
