package linear

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// clause is a head with a set of body atoms.
type clause struct {
	head *lattice.Pattern
	body []*part // the tests, which are atoms of the background, and then the calls
	// calls is the number of atoms of learned predicates.
	calls int
	// floor is at most the number of symbols in any clause that it stands for.
	floor  int
	serial serial // of the head
}

func (c *clause) tests() []*part { return c.body[:len(c.body)-c.calls] }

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
	kind kind
	// shape, if not nil, has the function symbols of the head in their places, and no
	// more than that. The slot then stands only for clauses that keep them all.
	shape *lattice.Pattern
	quota quota
	// seed is the first goal that the slot was given.
	seed herbrand.ID
	bans
}

// bans are what earlier branches have ruled out for a clause.
type bans struct {
	excluded []exclusion
	// unused holds goals whose chosen proofs do not start with this clause.
	unused []herbrand.ID
}

// quota says how many calls the clause of a slot has.
type quota uint8

const (
	anyCalls quota = iota
	oneCall
	// moreCalls is two or more, of which the slot has at most the first: one that is
	// smallest for the seed.
	moreCalls
)

// isComplete reports whether the slot has all its calls. Only then can it refute.
func (s *slot) isComplete() bool { return !s.undecided() && s.quota != moreCalls }

// undecided reports whether the slot is for a rule whose calls are still to choose.
func (s *slot) undecided() bool { return s.kind.calls() && s.calls == 0 }

// isHeadOnly reports whether the slot takes every goal that its head matches for proved.
func (s *slot) isHeadOnly() bool { return s.kind == fact || s.kind == calling && s.calls == 0 }

// lacking returns the fewest body atoms that the slot has still to be given.
func (s *slot) lacking() int {
	atoms := s.lackingCalls()
	if s.kind.tests() && len(s.body) == 0 {
		atoms++
	}
	return atoms
}

func (s *slot) lackingCalls() int {
	switch {
	case s.quota == moreCalls:
		return 2 - s.calls
	case s.undecided():
		return 1
	}
	return 0
}

// extent says how much of a clause is known.
type extent uint8

const (
	headOnly extent = iota
	headAndTests
	wholeClause
)

func (s *slot) extent() extent {
	switch {
	case s.isHeadOnly():
		return headOnly
	case s.calls == 0:
		return headAndTests
	}
	return wholeClause
}

// exclusion is a goal that a clause does not apply to.
type exclusion struct {
	goal herbrand.ID
	// by is the part of the clause that already does not.
	by extent
	// examples is the size of the sample at the time. Whether a clause applies depends
	// on the negative examples, and later ones must not change what was excluded.
	examples int
}

// cloneSlots returns a copy that no walk changes. It forgets the choices of proofs.
func cloneSlots(slots []slot) []slot {
	clones := make([]slot, len(slots))
	for i, s := range slots {
		clones[i] = s
		clones[i].head, clones[i].body = s.head.Clone(), slices.Clone(s.body)
		clones[i].bans = bans{excluded: slices.Clip(slices.Clone(s.excluded))}
	}
	return clones
}
