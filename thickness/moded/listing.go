package moded

import (
	"slices"

	"github.com/thicket/thicket/thickness"
)

// listing holds the members that Count has met, for the next count or for Members.
type listing struct {
	engine            *engine
	clauses, examples int
	// least means that no program had fewer clauses, so that more examples add no member.
	least bool
	// groups holds the members by their meanings.
	groups [][][]*rule
	places map[id]int // in groups, while they are filled
}

func (l *listing) add(e *engine, rules []*rule) bool {
	if l.engine == nil {
		l.engine, l.places = e, map[id]int{}
	}
	meaning := e.meaning(rules)
	place, known := l.places[meaning]
	if !known {
		place = len(l.groups)
		l.places[meaning], l.groups = place, append(l.groups, nil)
	}
	l.groups[place] = append(l.groups[place], rules)
	return true
}

// recall returns the latest listing, brought up to date, or nil if it does not serve.
func (s *search) recall(budget *thickness.Budget, j int) (*listing, error) {
	l := s.counted
	if l == nil || l.clauses != j || l.examples < s.sample.Len() && !l.least || l.engine.failure() != nil {
		s.counted = nil
		return nil, nil
	}
	e := l.engine
	e.budget = budget
	e.readSample()
	l.groups = slices.DeleteFunc(l.groups, func(group [][]*rule) bool {
		e.loadRules(group[0])
		for place := l.examples; place < len(e.atoms); place++ {
			if e.proves(e.atoms[place]) != s.sample.Label(place) {
				return true
			}
		}
		return false
	})
	if err := e.failure(); err != nil {
		s.counted, s.engine = nil, nil
		return nil, err
	}
	l.examples = len(e.atoms)
	return l, nil
}

func (l *listing) each(visit func(e *engine, rules []*rule) bool) error {
	for _, rules := range slices.Concat(l.groups...) {
		if l.engine.budget.Spend(l.clauses) != nil || !visit(l.engine, rules) {
			break
		}
	}
	return l.engine.failure()
}

// meaning is the same for programs of the class that differ only in padding, as most
// members of Z_j do. One of them can then stand trial for all.
func (e *engine) meaning(rules []*rule) id { return e.setOf(rules, e.unpadded) }

// unpadded returns a rule without the calls of the background that are the same in
// every proof and have one answer, which is put in their place.
func (e *engine) unpadded(r *rule) *rule {
	if r.unpadded != nil {
		return r.unpadded
	}
	r.unpadded = r
	for i, atom := range r.body {
		if q := e.predicate(atom); q.open || !e.groundAt(atom, q.inputs) {
			continue
		}
		bindings := make([]id, r.variables)
		answers := e.closed.solve(e.call(atom, bindings))
		if len(answers) != 1 || !e.matchOutputs(atom, answers[0], bindings) {
			continue
		}
		for number, value := range bindings {
			if value == unknown {
				bindings[number] = e.variable(number)
			}
		}
		atoms := slices.Delete(r.atoms(), i+1, i+2)
		for k := range atoms {
			atoms[k] = e.substitute(atoms[k], bindings)
		}
		r.unpadded = e.unpadded(e.newRule(atoms))
		break
	}
	return r.unpadded
}

// setOf returns one term for the set of the forms of some rules.
func (e *engine) setOf(rules []*rule, form func(*rule) *rule) id {
	keys := make([]id, len(rules))
	for i, r := range rules {
		keys[i] = form(r).key
	}
	slices.Sort(keys)
	set := unknown
	for _, key := range keys {
		set = e.build(e.link, set, key)
	}
	return set
}
