package angluin

import (
	"slices"

	"github.com/thicket/thicket/thickness"
)

// A region is a pattern together with all that follow from it by the merges
// still open. The regions that a walk makes are disjoint.
type region struct {
	pattern Pattern
	open    []merge
}

// whole returns the region of all patterns over the alphabet whose arguments,
// between separators, have the given lengths.
func whole(alphabet *Alphabet, lengths []int) region {
	var r region
	for argument, n := range lengths {
		if argument > 0 {
			r.pattern = append(r.pattern, Separator)
		}
		for range n {
			v := Variable(len(r.pattern))
			for _, s := range slices.Concat(alphabet.Symbols(), r.pattern) {
				if s != Separator {
					r.open = append(r.open, mergeOf(v, s))
				}
			}
			r.pattern = append(r.pattern, v)
		}
	}
	slices.Reverse(r.open) // any order is complete, and this one was found to be faster
	return r
}

const (
	// probes is how many positive words a merge is tried on before it is made.
	// The words that refuted something most recently refute nearly all the rest.
	probes = 4
	// wideRegion is the number of open merges above which it pays to try a
	// pattern on every positive word before going on from it.
	wideRegion = 12
)

// A walker visits the patterns that match all of positive and none of negative.
type walker struct {
	budget             *thickness.Budget
	positive, negative []Word
	// enter is asked before each region is looked into, and may have it skipped.
	enter func(region) bool
	// visit receives each region whose own pattern is consistent, and says
	// whether to go on to the rest of the region. Both may keep the region.
	visit func(region) bool

	pattern, trial Matcher
	scratch        [2]Pattern
}

func newWalker(budget *thickness.Budget, positive, negative []Word) *walker {
	return &walker{budget: budget, positive: slices.Clone(positive), negative: slices.Clone(negative)}
}

// walk visits the consistent patterns of r, each before those that follow from
// it. Of the negative words, only those given may match a pattern of r. The
// positive words need no test if the pattern of r is known to match them all.
func (w *walker) walk(r region, negative []Word, known bool) {
	if w.budget.Spend(w.pattern.TakeSteps()+w.trial.TakeSteps()+len(r.open)+1) != nil || !w.enter(r) {
		return
	}
	if !known || len(negative) > 0 {
		w.pattern.Load(r.pattern)
	}
	negative = w.dropUnmatched(negative)
	if !known && (len(negative) == 0 || len(r.open) > wideRegion) && !matchesAll(&w.pattern, w.positive, len(w.positive)) {
		return
	}
	if len(negative) == 0 && !w.visit(r) {
		return
	}
	tried := min(probes, len(w.positive))
	if len(negative) == 0 {
		tried = len(w.positive) // every merge will be made, and its pattern tried on them all
	}
	open := w.feasible(r, tried)
	branches := len(open)
	if len(negative) > 0 && branches > 0 {
		branches = w.needed(r.pattern, open, negative[0])
	}
	for i, g := range open[:branches] {
		w.walk(region{g.apply(r.pattern, nil), g.remaining(open[i:], nil)}, negative, tried == len(w.positive))
	}
}

// dropUnmatched returns the part of negative that the loaded pattern may
// match. The first word of it does match.
func (w *walker) dropUnmatched(negative []Word) []Word {
	n := len(negative)
	for n > 0 && !w.pattern.Match(negative[0]) {
		n--
		negative[0], negative[n] = negative[n], negative[0]
	}
	return negative[:n]
}

// matchesAll reports whether m matches the first n words. A word that it does
// not match moves to the front.
func matchesAll(m *Matcher, words []Word, n int) bool {
	for i, word := range words[:n] {
		if !m.Match(word) {
			copy(words[1:], words[:i])
			words[0] = word
			return false
		}
	}
	return true
}

// feasible returns the open merges of r, less those that lose one of the first n positive words.
func (w *walker) feasible(r region, n int) []merge {
	open := make([]merge, 0, len(r.open))
	for _, g := range r.open {
		w.scratch[0] = g.apply(r.pattern, w.scratch[0])
		w.trial.Load(w.scratch[0])
		if matchesAll(&w.trial, w.positive, n) {
			open = append(open, g)
		}
	}
	return open
}

// needed moves to the front of open some merges of which a pattern must make
// one to exclude word, and returns their number. The others are those that can
// all be made together with word still matched.
func (w *walker) needed(p Pattern, open []merge, word Word) int {
	joined, next := w.scratch[0][:0], w.scratch[1]
	joined = append(joined, p...)
	needed := 0
	for i, g := range open {
		a, b := joined[g.variable.Position()], g.by
		if b.IsVariable() {
			b = joined[b.Position()]
		}
		if a == b {
			continue
		}
		if a.IsVariable() || b.IsVariable() {
			next = mergeOf(a, b).apply(joined, next)
			if w.trial.Load(next); w.trial.Match(word) {
				joined, next = next, joined
				continue
			}
		}
		open[needed], open[i] = g, open[needed]
		needed++
	}
	w.scratch = [2]Pattern{joined, next}
	return needed
}
