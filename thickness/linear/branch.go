package linear

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
)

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
			w.slots[k].excluded = append(w.slots[k].excluded, exclusion{goal, s.extent(), w.taken})
		}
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
