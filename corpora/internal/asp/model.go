package asp

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
)

// Fact is a ground atom with the place of the rule that first gave it.
type Fact struct {
	Atom     *herbrand.Term
	Position herbrand.Position
}

// Model is a growing set of facts. The zero value is empty and ready.
type Model struct {
	base  *Model
	facts map[herbrand.Symbol][]Fact
	known termSet
	steps int
}

const (
	// maxSteps ends rules that never stop deriving, within a second or so. The
	// largest real biases take a few thousand steps.
	maxSteps = 20_000_000
	// termCost is what making a term costs, in steps of one match.
	termCost = 20
)

// termSet is a set of terms, by hash.
type termSet map[uint32][]*herbrand.Term

func (s *termSet) add(t *herbrand.Term) (isNew bool) {
	if *s == nil {
		*s = termSet{}
	}
	alike := (*s)[t.Hash()]
	if slices.ContainsFunc(alike, t.Equal) {
		return false
	}
	(*s)[t.Hash()] = append(alike, t)
	return true
}

// Extend returns a model that has the facts of m and may gain other predicates.
// While m does not change, several goroutines may each extend it.
func (m *Model) Extend() *Model { return &Model{base: m} }

// Facts returns the facts of a predicate, in the order in which they were added.
func (m *Model) Facts(symbol herbrand.Symbol) []Fact {
	if facts := m.facts[symbol]; facts != nil || m.base == nil {
		return facts
	}
	return m.base.Facts(symbol)
}

// Add adds a fact and reports whether it is new.
func (m *Model) Add(fact Fact) bool {
	if !m.known.add(fact.Atom) {
		return false
	}
	if m.facts == nil {
		m.facts = map[herbrand.Symbol][]Fact{}
	}
	m.facts[fact.Atom.Symbol()] = append(m.facts[fact.Atom.Symbol()], fact)
	return true
}

func (m *Model) spend(steps int) bool {
	m.steps += steps
	return m.steps <= maxSteps
}

func (m *Model) exhausted(r *Rule) error {
	if m.steps > maxSteps {
		return r.Position.Errorf("the rule derives too much: evaluating the bias passed the limit of %d steps", maxSteps)
	}
	return nil
}

// Derive adds all that follows from the rules.
func (m *Model) Derive(strata []Stratum) error {
	for _, stratum := range strata {
		for again := true; again; {
			before := len(m.known)
			for _, r := range stratum.Rules {
				if err := m.fire(r); err != nil {
					return err
				}
			}
			again = stratum.recursive && len(m.known) > before
		}
	}
	return nil
}

func (m *Model) fire(r *Rule) error {
	m.spend(termCost)
	s := make(herbrand.Substitution, len(r.Variables))
	m.solve(r.body, s, func() bool {
		if head := s.Apply(r.Head); m.spend(termCost + head.Size()) {
			for _, atom := range m.values(head) {
				m.Add(Fact{atom, r.Position})
			}
		}
		return false
	})
	return m.exhausted(r)
}

// Breaks reports whether the body of a constraint holds.
func (m *Model) Breaks(constraint *Rule) (bool, error) {
	broken := m.solve(constraint.body, make(herbrand.Substitution, len(constraint.Variables)), func() bool { return true })
	return broken, m.exhausted(constraint)
}

// solve calls found for each way in which the body holds, until it returns true,
// and reports whether it did.
func (m *Model) solve(body []literal, s herbrand.Substitution, found func() bool) bool {
	if len(body) == 0 {
		return found()
	}
	l := &body[0]
	next := func() bool { return m.solve(body[1:], s, found) }
	switch {
	case l.atom != nil:
		return m.solveAtom(l, s, next)
	case l.function != "":
		return m.solveAggregate(l, s, next)
	}
	for _, right := range m.values(s.Apply(l.right)) {
		for _, left := range m.values(s.Apply(l.left)) {
			if l.binds == nil && m.spend(1) && related(l.relation, left, right) != l.negated && next() ||
				l.binds != nil && m.try(l, s, left, right, next) {
				return true
			}
		}
	}
	return false
}

// try calls next if the pattern matches t, and then takes the bindings back.
func (m *Model) try(l *literal, s herbrand.Substitution, pattern, t *herbrand.Term, next func() bool) bool {
	done := m.spend(1) && s.Match(pattern, t) && next()
	for _, index := range l.binds {
		s[index] = nil
	}
	return done
}

func (m *Model) solveAtom(l *literal, s herbrand.Substitution, next func() bool) bool {
	patterns := []*herbrand.Term{l.atom}
	if l.computed {
		patterns = m.values(s.Apply(l.atom))
	}
	matched := next
	if l.negated {
		matched = func() bool { return true }
	}
	for _, pattern := range patterns {
		done := m.spend(1) && slices.ContainsFunc(m.Facts(pattern.Symbol()), func(f Fact) bool { return m.try(l, s, pattern, f.Atom, matched) })
		if l.negated {
			done = !done && next()
		}
		if done {
			return true
		}
	}
	return false
}

func (m *Model) solveAggregate(l *literal, s herbrand.Substitution, next func() bool) bool {
	var tuples termSet
	var firsts []*herbrand.Term
	for _, e := range l.elements {
		pattern := herbrand.Compound(parser.Tuple, e.tuple...)
		m.solve(e.conditions, s, func() bool {
			for _, tuple := range m.values(s.Apply(pattern)) {
				if m.spend(termCost) && tuples.add(tuple) {
					firsts = append(firsts, tuple.Arg(0))
				}
			}
			return false
		})
	}
	value := reduce(l.function, firsts)
	if l.binds != nil {
		return value != nil && m.try(l, s, l.guards[0].bound, value, next)
	}
	holds := true
	for _, g := range l.guards {
		holds = holds && slices.ContainsFunc(m.values(s.Apply(g.bound)), func(bound *herbrand.Term) bool {
			if value == nil { // the least of none is above every term, and the greatest below
				return g.relation == "!=" || g.relation[0] == '>' && l.function == "#min" || g.relation[0] == '<' && l.function == "#max"
			}
			return related(g.relation, value, bound)
		})
	}
	return holds != l.negated && next()
}
