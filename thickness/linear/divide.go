package linear

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// A test may be asked about an unknown constant. Where the answer matters, the values of the
// constant are divided by their answers, and those with the same answer stay together.

// verdict decides a call of the background. It is Unknown if it depends on the values of
// unknown constants.
func (w *walk) verdict(call herbrand.ID) herbrand.Verdict {
	if w.store.Ground(call) {
		return herbrand.Decided(w.backgroundHolds(call))
	}
	u := w.loosest(call)
	first := w.verdictIf(u.root, u.values[0], call)
	for _, value := range u.values[1:] {
		if first == herbrand.Unknown || w.verdictIf(u.root, value, call) != first {
			return herbrand.Unknown
		}
	}
	return first
}

func (w *walk) verdictIf(unknown, value herbrand.Root, call herbrand.ID) herbrand.Verdict {
	w.spend(1)
	return w.verdict(w.signature.Solve(lattice.Equation{Unknown: unknown, Value: value}, call))
}

// loosest returns, of the unknown constants in a term, one with the most values.
func (w *walk) loosest(term herbrand.ID) (loosest *unknown) {
	if root := w.store.Root(term); w.signature.IsUnknown(root) {
		return w.unknown(root)
	}
	for _, arg := range w.store.Args(term) {
		if !w.store.Ground(arg) {
			if u := w.loosest(arg); loosest == nil || len(u.values) > len(loosest.values) {
				loosest = u
			}
		}
	}
	return loosest
}

// passing calls visit with only those values of the unknown constants left that may let some
// tests of a head hold for a goal.
func (w *walk) passing(head *lattice.Pattern, tests []*part, goal herbrand.ID, visit func()) {
	if len(w.unknowns) == 0 || len(tests) == 0 {
		visit()
		return
	}
	call := w.instanceFor(head, tests[0], goal)
	if w.store.Ground(call) {
		w.passing(head, tests[1:], goal, visit)
		return
	}
	u := *w.loosest(call)
	values := slices.DeleteFunc(slices.Clone(u.values), func(value herbrand.Root) bool { return w.verdictIf(u.root, value, call) == herbrand.Fails })
	if len(values) > 0 {
		w.unknown(u.root).values = values
		w.passing(head, tests[1:], goal, visit)
		*w.unknown(u.root) = u
	}
}

// divide walks the programs above the slots, apart for each answer to a call.
func (w *walk) divide(call herbrand.ID) {
	u := *w.loosest(call)
	var holds, fails []herbrand.Root
	var parts [][]herbrand.Root
	for _, value := range u.values {
		switch w.verdictIf(u.root, value, call) {
		case herbrand.Holds:
			holds = append(holds, value)
		case herbrand.Fails:
			fails = append(fails, value)
		default:
			parts = append(parts, []herbrand.Root{value})
		}
	}
	for _, values := range append(parts, holds, fails) {
		if w.unknown(u.root).values = values; len(values) > 0 && !slices.ContainsFunc(w.slots, func(s slot) bool { return !w.bodyRespects(&s) }) {
			w.unlessDoomed(func() { w.cover(0) })
		}
	}
	*w.unknown(u.root) = u
}
