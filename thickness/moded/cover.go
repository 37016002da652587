package moded

import "slices"

// cover branches on the first step in the proof of a goal that the draft, which
// must be loaded, cannot make: it is made by one of its facts, by a new fact, or
// by a new rule. The result is that of tryToAdvance.
func (w *walk) cover(d draft, goal id) bool {
	room := d.clauses() < w.clauses
	if !room && len(d.facts) == 0 {
		return true
	}
	goal = w.strandedOr(d, goal)
	calls := w.reached(goal)
	// All branches are found before any is taken, while the draft is still loaded.
	steps, toGuess := w.widenings(d, goal, calls)
	for _, call := range calls {
		switch {
		case !room || !w.roomForFact(d):
		case !w.Ground(call):
			toGuess = append(toGuess, factStep{len(d.facts), call})
		case w.useful(goal, call, call):
			steps = append(steps, factStep{len(d.facts), call})
		}
	}
	var heads []head
	if room {
		heads = w.newHeads(d, goal, calls)
	}
	if w.tired {
		return false
	}
	// A guess or a new rule is worth many drafts.
	effort := len(heads)
	for _, step := range toGuess {
		effort += 2 * w.Size(step.atom)
	}
	if w.tighten(d, effort) || w.needsTaming(d, steps, toGuess) && w.tame(d) {
		return true
	}
	for _, step := range steps {
		d = w.takeFactStep(d, step)
	}
	anyHeld, split := false, new(bool)
	for _, step := range toGuess {
		var held bool
		d, held = w.guessFacts(d, step, goal, split)
		anyHeld = anyHeld || held
	}
	if *split {
		return true
	}
	if anyHeld {
		w.openFactAtExamples(d)
	}
	w.openRules(d, calls, heads)
	return true
}

// smallPositives is how many of the smallest positive examples strandedOr looks at.
const smallPositives = 4

// strandedOr prefers a stranded example to a goal, since it leads to no further calls.
func (w *walk) strandedOr(d draft, goal id) id {
	if len(d.rules) == 0 {
		return goal
	}
	places := w.positives
	if large := w.largePositives(); len(places) > smallPositives+len(large) {
		places = slices.Concat(places[:smallPositives], large[:])
	}
	for _, place := range places {
		if w.stranded(d, w.atoms[place]) {
			w.focus.used[place] = true
			return w.atoms[place]
		}
	}
	return goal
}

// stranded reports whether no clause of a draft or of the background can give an atom,
// whatever its calls answer.
func (w *walk) stranded(d draft, atom id) bool {
	return len(w.predicate(atom).given) == 0 &&
		!slices.ContainsFunc(d.facts, func(f draftFact) bool { return w.matches(&f.clause, atom) }) &&
		!slices.ContainsFunc(d.rules, func(r draftRule) bool { return w.mayAnswer(&r.clause, atom) })
}
