package linear

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// branch widens each slot to each of the goals. Undecided rules come first, so that
// the bodies for one head are tried once, and not again for each state of the facts.
func (w *walk) branch(goals []herbrand.ID, place int) {
	var buffer [8]bans
	before := w.appendBans(buffer[:0])
	for _, undecided := range []bool{true, false} {
		for i := range w.slots {
			if w.slots[i].undecided() == undecided && !w.hasTwin(i-1) {
				w.branchSlot(i, goals, place)
			}
		}
	}
	w.restoreBans(before)
}

// fewGoals is the most at which a rule is opened to prove each in turn. It goes through all its
// heads each time, where exclusions would share them out.
const fewGoals = 4

// branchSlot widens slot i to each goal, and then bans the goal from it. Of twins, the
// first stands for whichever clause takes the goal.
func (w *walk) branchSlot(i int, goals []herbrand.ID, place int) {
	s, last := &w.slots[i], i
	for w.hasTwin(last) {
		last++
	}
	opensRule := w.eager && len(goals) <= fewGoals && s.kind.calls() && s.head.IsBottom()
	for _, goal := range goals {
		switch {
		case w.err != nil || slices.Contains(s.unused, goal):
		case opensRule:
			if w.proveBy(i, goal, place) {
				for k := i; k <= last; k++ {
					w.slots[k].unused = append(w.slots[k].unused, goal)
				}
			}
		case w.widen(i, goal, place):
			for k := i; k <= last; k++ {
				w.exclude(k, goal)
			}
		}
	}
}

// proveBy is like widen, for the programs whose chosen proof of a goal starts with the rule
// of slot i. The chosen proof is a shortest one, so no clause without calls applies.
func (w *walk) proveBy(i int, goal herbrand.ID, place int) bool {
	var buffer [8]bans
	before := w.appendBans(buffer[:0])
	for k := range w.slots {
		if s := &w.slots[k]; !s.kind.calls() {
			w.exclude(k, goal)
		} else if k != i {
			s.unused = append(s.unused, goal)
		}
	}
	w.owed = append(w.owed, goal)
	possible := w.widen(i, goal, place)
	w.owed = w.owed[:len(w.owed)-1]
	w.restoreBans(before)
	return possible
}

func (w *walk) exclude(i int, goal herbrand.ID) {
	s := &w.slots[i]
	s.excluded = append(s.excluded, exclusion{goal, s.extent(), w.taken})
}

// appendBans appends the bans of each slot.
func (w *walk) appendBans(all []bans) []bans {
	for i := range w.slots {
		all = append(all, w.slots[i].bans)
	}
	return all
}

// restoreBans takes back the bans that have been added, and keeps the room for them.
func (w *walk) restoreBans(before []bans) {
	for i, old := range before {
		s := &w.slots[i]
		s.excluded, s.unused = s.excluded[:len(old.excluded)], s.unused[:len(old.unused)]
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
