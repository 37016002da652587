package moded

import "slices"

// A program is blind if it has no way to tell a foreign constant from any other term. With
// each atom it then proves all that come from putting terms in the place of those constants.
// Where that turns a positive example into a negative one, no blind program fits.

// findDiscerning marks the predicates that may reach a built-in or a foreign symbol.
func (e *engine) findDiscerning() {
	discerns := func(atom id) bool {
		return e.predicate(atom).discerning || slices.ContainsFunc(e.Args(atom), func(arg id) bool { return e.measures[arg].foreign != 0 })
	}
	for changed := true; changed; {
		changed = false
		for _, q := range e.predicates {
			if q != nil && !q.discerning {
				q.discerning = q.builtIn || slices.ContainsFunc(q.given, func(c *clause) bool { return slices.ContainsFunc(c.atoms(), discerns) })
				changed = changed || q.discerning
			}
		}
	}
}

// maxCompared bounds the examples that are compared in pairs.
const maxCompared = 1 << 9

// compareExamples sets noneBlind if a pair of examples rules out every blind program.
func (e *engine) compareExamples() {
	for place := len(e.generic); place < min(len(e.atoms), maxCompared) && !e.noneBlind && !e.predicate(e.atoms[place]).discerning; place++ {
		variables := map[id]id{}
		head := e.generalise(e.atoms[place], variables)
		e.generic = append(e.generic, clause{head: head, variables: len(variables)})
		_ = e.budget.Spend(e.Size(head) + place/4)
		for other := 0; other < place && !e.noneBlind; other++ {
			positive, negative := place, other
			if e.sample.Label(other) {
				positive, negative = other, place
			}
			if e.sample.Label(positive) && !e.sample.Label(negative) && e.matches(&e.generic[positive], e.atoms[negative]) {
				e.noneBlind, e.focus.used[positive], e.focus.used[negative] = true, true, true
			}
		}
	}
}

// generalise puts a variable in the place of each foreign constant of a term.
func (e *engine) generalise(x id, variables map[id]id) id {
	switch {
	case e.measures[x].foreign == 0:
		return x
	case e.depth(x) == 0:
		if variables[x] == unknown {
			variables[x] = e.variable(len(variables))
		}
		return variables[x]
	}
	first := len(e.scratch)
	for _, arg := range e.Args(x) {
		general := e.generalise(arg, variables)
		e.scratch = append(e.scratch, general)
	}
	return e.buildFrom(e.Root(x), first)
}

// mayDiscern reports whether a draft has a discerning atom, or can still get one.
func (w *walk) mayDiscern(d draft) bool {
	if w.lackingCalls(d) > 0 {
		return slices.ContainsFunc(w.callable, func(q *predicate) bool { return q.discerning })
	}
	return slices.ContainsFunc(d.rules, func(r draftRule) bool {
		return slices.ContainsFunc(r.body, func(atom id) bool { return w.predicate(atom).discerning })
	})
}
