package linear

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// Most wrong turns fall to one of the negative examples that ended recent ones, so
// inner nodes try only those, and all of them now and then. That only prunes less.
const (
	quickNegatives = 3
	thoroughEvery  = 128
)

// provesNegative tries so many of the negative examples, and moves one that the
// slots prove to the front, where the next check starts.
func (w *walk) provesNegative(tries int) bool {
	w.prover.begin(certain)
	for k, negative := range w.negatives[:min(tries, len(w.negatives))] {
		if w.proves(negative) {
			copy(w.negatives[1:], w.negatives[:k])
			w.negatives[0] = negative
			return true
		}
	}
	return false
}

// refuted is the check at an inner node, for what the doomed goals do not catch.
func (w *walk) refuted() bool {
	if w.nodes++; w.nodes%max(thoroughEvery, len(w.negatives)/4) == 0 {
		return w.provesNegative(len(w.negatives))
	}
	for i := range w.slots {
		if w.slots[i].calls > 1 {
			return w.provesNegative(1)
		}
	}
	return false
}

// afterCalling is cover after a change to a calling slot. It first follows some
// negative examples through the steps that have one call. The goals on the way are
// doomed, and the other slots are checked against them without any proving.
func (w *walk) afterCalling(s *slot, place int) {
	switch {
	case w.floor() > w.ceiling.Symbols:
	case s.isComplete():
		w.unlessDoomed(func() { w.cover(place) })
	default:
		w.cover(place)
	}
}

// unlessDoomed calls visit with the doomed goals found anew, unless the slots prove one.
func (w *walk) unlessDoomed(visit func()) {
	before, base := w.doomed, len(w.doomedStack)
	if w.doom() {
		visit()
	}
	w.doomed, w.doomedStack = before, w.doomedStack[:base]
}

// doom finds the doomed goals, and returns false if the slots prove one.
func (w *walk) doom() bool {
	p, base := &w.prover, len(w.doomedStack)
	p.begin(certain)
	w.doomedStack = append(w.doomedStack, w.negatives[:min(quickNegatives, len(w.negatives))]...)
	for next := base; next < len(w.doomedStack) && w.spend(1); next++ {
		for i := range w.slots {
			first := len(p.calls)
			if !w.slots[i].isComplete() || !w.step(&w.slots[i].clause, w.doomedStack[next]) {
				continue
			}
			open := slices.DeleteFunc(p.calls[first:], w.isExample)
			if p.calls = p.calls[:first]; len(open) == 0 {
				return false
			}
			if len(open) == 1 && p.isNew(open[0]) {
				w.doomedStack = append(w.doomedStack, open[0])
			}
		}
	}
	w.doomed = w.doomedStack[base:]
	return true
}

func (w *walk) isDoomed(goal herbrand.ID) bool { return slices.Contains(w.doomed, goal) }

// sparesDoomed reports whether a clause without calls applies to no doomed goal.
func (w *walk) sparesDoomed(c *clause) bool {
	k := slices.IndexFunc(w.doomed, func(goal herbrand.ID) bool { return w.applies(c, goal, w.taken, certain) })
	if k < 0 {
		return w.spend(len(w.doomed) / 8)
	}
	w.doomed[0], w.doomed[k] = w.doomed[k], w.doomed[0]
	w.spend(k / 8)
	return false
}

// headRespects reports whether a head matches no goal that is excluded by head.
func (w *walk) headRespects(head *lattice.Pattern, excluded []exclusion) bool {
	for _, e := range slices.Backward(excluded) {
		if e.by == headOnly && w.signature.Match(head, e.goal) {
			return false
		}
	}
	return true
}

// bodyRespects reports whether a slot applies to none of its other exclusions.
func (w *walk) bodyRespects(s *slot) bool {
	tests := clause{head: s.head, body: s.tests()}
	for _, e := range slices.Backward(s.excluded) {
		if e.by == headAndTests && w.applies(&tests, e.goal, 0, certain) || e.by == wholeClause && w.applies(&s.clause, e.goal, e.examples, certain) {
			return false
		}
	}
	return true
}

// redundant reports whether all positive examples are proved with a slot left out.
func (w *walk) redundant() bool {
	for i := range w.slots {
		w.prover.begin(hopeful)
		w.prover.without = i
		if w.unproved(0) == len(w.positives) {
			return true
		}
	}
	return false
}

// fits reports whether slots that prove every positive example may stay as they are.
func (w *walk) fits() bool {
	return !w.provesNegative(len(w.negatives)) && (!w.minimal || !w.redundant()) && w.err == nil
}
