package moded

// unfolds reports whether the walk can look for a first program without large guesses
// for new facts.
//
// Take a program whose only rule has one atom. A fact that proves no example by itself is
// used only under that rule, and their resolvent is a fact of the class that can take its
// place. So if any such program fits, one fits in which each fact matches a positive example.
// It need not be the least, but it bounds the guesses that are then made up for.
func (w *walk) unfolds() bool {
	return w.least && w.best == nil && w.literals == w.clauses+1 && !w.framework.background.anyOpen
}

// openFactAtExamples branches on the positive examples that a new fact may match.
func (w *walk) openFactAtExamples(d draft) {
	w.postpone(w.floor(d)+w.framework.smallFact(), func() {
		for _, place := range w.positives {
			if !w.unfolds() || !w.admits(d) {
				return
			}
			d = w.takeFactStep(d, factStep{len(d.facts), w.atoms[place]})
		}
	})
}
