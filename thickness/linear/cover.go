package linear

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// cover splits the programs above the slots until the slots prove every positive
// example and every owed goal. They already prove the examples before the given place.
//
// Take a program above the slots, and follow its shortest proof of an example that
// they do not prove. It comes to a goal where it uses a clause whose slot does not
// match, so widening that slot to that goal is one of the branches. Later branches
// ban what the earlier ones assumed, and so no program is in two.
func (w *walk) cover(place int) {
	if !w.spend(2) || w.floor() > w.ceiling.Symbols || w.refuted() {
		return
	}
	if call := w.unsure; call != 0 {
		if w.unsure = 0; w.verdict(call) == herbrand.Unknown {
			w.divide(call)
			return
		}
	}
	w.prover.begin(hopeful)
	for _, goal := range slices.Backward(w.owed) {
		if !w.proves(goal) {
			w.branchOn(goal, place)
			return
		}
	}
	if w.eager && w.pending() >= 0 {
		w.finish()
	} else if place = w.unproved(place); place == len(w.positives) {
		w.finish()
	} else {
		w.branchOn(w.positives[place], place)
	}
}

// pending returns a slot that has a head and lacks a call, an undecided one first, or -1.
func (w *walk) pending() int {
	found := -1
	for i := range w.slots {
		switch s := &w.slots[i]; {
		case s.undecided() && !s.head.IsBottom():
			return i
		case s.quota == moreCalls && found < 0:
			found = i
		}
	}
	return found
}

// busiest returns, of the undecided slots from the first on, the one whose head matches most
// positive examples. Its calls decide the most, and so a wrong one fails soonest.
func (w *walk) busiest(first int) int {
	matches := func(s *slot) (n int) {
		for _, positive := range w.positives {
			if w.signature.Match(s.head, positive) {
				n++
			}
		}
		return n
	}
	for i := first + 1; i < len(w.slots); i++ {
		if s := &w.slots[i]; s.undecided() && matches(s) > matches(&w.slots[first]) {
			first = i
		}
	}
	return first
}

func (w *walk) branchOn(unproved herbrand.ID, place int) {
	base := len(w.goals)
	w.frontier(unproved, base)
	w.branch(w.goals[base:], place)
	w.goals = w.goals[:base]
}

// frontier pushes an unproved goal and those that the slots lead to from it. Of
// the calls of one step it follows only the first unproved one, and none if one is doomed.
func (w *walk) frontier(goal herbrand.ID, base int) {
	p := &w.prover
	w.goals = append(w.goals, goal)
	for next := base; next < len(w.goals); next++ {
		for i := range w.slots {
			s, first := &w.slots[i], len(p.calls)
			if s.calls == 0 || slices.Contains(s.unused, w.goals[next]) || !w.step(&s.clause, w.goals[next]) {
				continue
			}
			k := first
			for k < len(p.calls)-1 && w.proves(p.calls[k]) {
				k++
			}
			isNew := !slices.Contains(w.goals[base:], p.calls[k])
			if w.spend(1+(len(w.goals)-base+len(w.doomed))/64) && isNew && !slices.ContainsFunc(p.calls[first:], w.isDoomed) {
				w.goals = append(w.goals, p.calls[k])
			}
			p.calls = p.calls[:first]
		}
	}
}

// finish decides the body of one more rule or, if there is none, ends at a leaf.
// Unless the walk is eager, bodies wait until all positive examples are proved: a head
// that has been widened allows few of them, and matches the negative examples that refute them.
func (w *walk) finish() {
	if w.provesNegative(len(w.negatives)) {
		return
	}
	if i := w.pending(); i >= 0 {
		if w.slots[i].undecided() {
			w.decide(w.busiest(i))
		} else {
			w.complete(i)
		}
		return
	}
	// A clause that the positive examples do not need is in no member of Min.
	unneeded := slices.ContainsFunc(w.slots, func(s slot) bool { return s.head.IsBottom() }) || w.minimal && w.redundant()
	switch {
	case w.err != nil || unneeded:
	case len(w.unknowns) > 0:
		w.fillIn()
	default:
		w.covered()
	}
}
