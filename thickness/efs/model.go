package efs

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/internal/angluin"
)

const (
	// maxSubgoalSymbols bounds the subgoals of one question, to some hundred
	// megabytes. Clauses that rewrite a string can reach every string of its length.
	maxSubgoalSymbols = 1 << 25
	// atomOverhead is what keeping a subgoal costs besides its letters, in symbols.
	atomOverhead = 16
	// subgoalSteps prices making, looking up and remembering one.
	subgoalSteps = 12
)

// A model decides membership in the least model of a program, from the goal down.
type model struct {
	*framework
	facts, rules []*loaded
	search       *thickness.Budget // that of the search which asks, or nil

	budget *thickness.Budget // of the question at hand
	known  map[string]bool
	room   int // what is left of maxSubgoalSymbols
	err    error
}

// loaded is a clause whose head is ready to match.
type loaded struct {
	*clause
	matcher angluin.Matcher
}

func (f *framework) Language(p thickness.Program) thickness.Language { return f.model(nil, p) }

// Metered implements [thickness.Generator].
func (f *framework) Metered(budget *thickness.Budget, p thickness.Program) thickness.Language {
	return f.model(budget, p)
}

func (f *framework) model(budget *thickness.Budget, p thickness.Program) *model {
	m := &model{framework: f, search: budget}
	for _, rule := range p {
		c := &loaded{clause: rule.(*clause)}
		var observed []angluin.Symbol
		for _, a := range c.body {
			observed = append(observed, a.pattern...)
		}
		c.matcher.Load(c.head.pattern, slices.DeleteFunc(observed, func(s angluin.Symbol) bool { return !s.IsVariable() })...)
		if len(c.body) == 0 {
			m.facts = append(m.facts, c)
		} else {
			m.rules = append(m.rules, c)
		}
	}
	return m
}

// begin forgets the last question.
func (m *model) begin(ctx context.Context) {
	m.budget, m.room, m.err = m.search, maxSubgoalSymbols, nil
	if m.budget == nil {
		m.budget = thickness.NewBudget(ctx, thickness.Unlimited)
	}
	clear(m.known)
}

func (m *model) Contains(ctx context.Context, x thickness.Object) (thickness.Verdict, error) {
	m.begin(ctx)
	holds := m.holds(atom{target, m.letters(x)})
	if !holds && m.err != nil {
		return thickness.Unknown, fmt.Errorf("%v: %w", x, m.err)
	}
	return herbrand.Decided(holds), nil
}

func (m *model) isFact(goal atom) bool {
	return slices.ContainsFunc(m.facts, func(c *loaded) bool {
		return c.head.predicate == goal.predicate && c.matcher.Each(goal.pattern, nil)
	})
}

// holds decides a ground atom. A body atom as long as the head is the whole body,
// so the goal holds exactly if such steps lead from it to an atom that is a fact
// or follows from shorter ones. Cycles thus need no fixpoint.
func (m *model) holds(goal atom) bool {
	if fact := m.isFact(goal); fact || len(m.facts) == 0 || len(m.rules) == 0 {
		return fact
	}
	if holds, ok := m.known[goal.key()]; ok {
		return holds
	}
	var reached atomSet
	reached.add(goal)
	for i := 0; i < len(reached.atoms); i++ {
		for _, body := range m.bodies(reached.atoms[i]) {
			if m.size(body[0]) == m.size(goal) && !m.isFact(body[0]) {
				reached.add(body[0])
			} else if !slices.ContainsFunc(body, m.fails) {
				m.remember(goal, true)
				return true
			}
		}
	}
	for _, a := range reached.atoms {
		m.remember(a, false)
	}
	return false
}

func (m *model) fails(goal atom) bool { return !m.holds(goal) }

func (m *model) remember(a atom, holds bool) {
	if m.known == nil {
		m.known = map[string]bool{}
	}
	m.known[a.key()] = holds
}

// bodies returns the bodies of the ground instances of the rules whose head is goal.
func (m *model) bodies(goal atom) [][]atom {
	var bodies [][]atom
	for _, c := range m.rules {
		if c.head.predicate != goal.predicate || m.err != nil {
			continue
		}
		c.matcher.Each(goal.pattern, func() bool {
			body := make([]atom, len(c.body))
			for i, a := range c.body {
				body[i] = atom{a.predicate, c.matcher.Substitute(a.pattern)}
				m.room -= atomOverhead + len(body[i].pattern)
			}
			bodies = append(bodies, body)
			if m.err = m.budget.Spend(c.matcher.TakeSteps() + subgoalSteps*len(body)); m.room < 0 {
				m.err = fmt.Errorf("its subgoals have more than the limit of %d symbols", maxSubgoalSymbols)
			}
			return m.err != nil
		})
	}
	return bodies
}

// wanted returns the false atoms that a proof of goal by the program's rules could
// pass through. A program with more clauses that proves goal uses a new one on one of them.
func (m *model) wanted(goal atom) []atom {
	var reached atomSet
	reached.add(goal)
	for i := 0; i < len(reached.atoms); i++ {
		for _, a := range slices.Concat(m.bodies(reached.atoms[i])...) {
			if m.fails(a) {
				reached.add(a)
			}
		}
	}
	return reached.atoms
}

func (a atom) key() string {
	key := binary.AppendUvarint(make([]byte, 0, 32), uint64(a.predicate))
	for _, s := range a.pattern {
		key = binary.AppendUvarint(key, uint64(s))
	}
	return string(key)
}

// atomSet holds ground atoms in their order of arrival. Most never get a second.
type atomSet struct {
	atoms []atom
	later map[string]bool // all but the first
}

func (s *atomSet) add(a atom) {
	if len(s.atoms) > 0 {
		if compareAtoms(a, s.atoms[0]) == 0 || s.later[a.key()] {
			return
		}
		if s.later == nil {
			s.later = map[string]bool{}
		}
		s.later[a.key()] = true
	}
	s.atoms = append(s.atoms, a)
}

func compareAtoms(a, b atom) int {
	if a.predicate != b.predicate {
		return a.predicate - b.predicate
	}
	return slices.Compare(a.pattern, b.pattern)
}
