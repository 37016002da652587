package recursive

import (
	"slices"
)

// example is a labelled atom of the target.
type example struct {
	// key is the target's rank and then the arguments.
	key   []value
	label bool
	// place is where the sample has it, and size counts its symbols.
	place, size int
	// extent bounds the arguments of the learned atoms that its evaluation meets.
	extent extent
}

// A search starts from this many of the smallest examples. More prune more, but
// every partial program that survives has been tried on them all.
const (
	firstPositives = 6
	firstNegatives = 12
)

// workingSet holds the examples that guide a search. Only a program that fits them
// meets the others, and one that refutes it joins the set.
type workingSet struct {
	// recent holds them all, the one that refuted a program last coming first.
	recent []*example
	// Small negatives come first: their proofs leave the fewest branches.
	negatives []*example
	// effort is the steps that the last refutation took.
	effort int64
}

func (w *workingSet) clone() workingSet {
	return workingSet{slices.Clone(w.recent), slices.Clone(w.negatives), w.effort}
}

// add reports whether the example is new.
func (w *workingSet) add(e *example) bool {
	if slices.Contains(w.recent, e) {
		return false
	}
	if w.recent = append(w.recent, e); !e.label {
		w.negatives = append(w.negatives, e)
	}
	return true
}

// stock fills a set that is still small from the given examples.
func (w *workingSet) stock(examples []*example) {
	for _, e := range slices.SortedStableFunc(slices.Values(examples), bySize) {
		if e.label && len(w.recent)-len(w.negatives) < firstPositives || !e.label && len(w.negatives) < firstNegatives {
			w.add(e)
		}
	}
}

func bySize(a, b *example) int { return a.size - b.size }

// promote moves to the front a member that has refuted a program in some steps.
func (w *workingSet) promote(e *example, steps int64) {
	copy(w.recent[1:], w.recent[:slices.Index(w.recent, e)])
	w.recent[0], w.effort = e, steps
}

// allowance returns the steps for a try of a member. Programs that follow one another
// are alike, so the last refuter gets enough to do the same again.
func (w *workingSet) allowance(e *example, steps int64) int64 {
	if e == w.recent[0] {
		return max(steps, min(2*w.effort, fairSteps))
	}
	return steps
}
