package efs

import (
	"context"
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
	// subgoalSteps prices making one and looking it up.
	subgoalSteps = 4
)

// A model decides membership in the least model of a program, from the goal down.
// A search loads one with a program after another, so it keeps its memory.
type model struct {
	*framework
	clauses      []loaded
	facts, rules int
	search       *thickness.Budget // that of the search which asks, or nil

	// The rest is about the question at hand.
	budget   *thickness.Budget
	symbols  []angluin.Symbol // holds the letters of the subgoals
	subgoals []atom
	known    map[string]bool
	err      error
}

// loaded is a clause whose head is ready to match.
type loaded struct {
	*clause
	matcher angluin.Matcher
}

func (f *framework) Language(p thickness.Program) thickness.Language {
	return (&model{framework: f}).load(nil, p)
}

func (m *model) load(search *thickness.Budget, p thickness.Program) *model {
	m.search, m.facts, m.rules = search, 0, 0
	m.clauses = slices.Grow(m.clauses[:0], len(p))[:len(p)]
	for i, rule := range p {
		c := &m.clauses[i]
		if c.clause != rule {
			c.clause = rule.(*clause)
			c.matcher.Load(c.head.pattern, c.observed(m.symbols[:0])...)
		}
		if len(c.body) == 0 {
			m.facts++
		} else {
			m.rules++
		}
	}
	return m
}

// observed appends the variables of the body to into.
func (c *clause) observed(into []angluin.Symbol) []angluin.Symbol {
	for _, a := range c.body {
		into = append(into, a.pattern...)
	}
	return slices.DeleteFunc(into, func(s angluin.Symbol) bool { return !s.IsVariable() })
}

// ask forgets the last question, and returns the goal of the next.
func (m *model) ask(ctx context.Context, x thickness.Object) atom {
	if m.budget = m.search; m.budget == nil {
		m.budget = thickness.NewBudget(ctx, thickness.Unlimited)
	}
	m.symbols, m.subgoals, m.known, m.err = m.alphabet.Append(m.symbols[:0], x.Args()...), m.subgoals[:0], nil, nil
	return atom{target, m.symbols}
}

func (m *model) Contains(ctx context.Context, x thickness.Object) (thickness.Verdict, error) {
	holds := m.holds(m.ask(ctx, x))
	if !holds && m.err != nil {
		return thickness.Unknown, fmt.Errorf("%v: %w", x, m.err)
	}
	return herbrand.Decided(holds), nil
}

func (m *model) isFact(goal atom) bool {
	for i := range m.clauses {
		if c := &m.clauses[i]; len(c.body) == 0 && c.head.predicate == goal.predicate && c.matcher.Each(goal.pattern, nil) {
			return true
		}
	}
	return false
}

// holds decides a ground atom. A body atom as long as the head is the whole body,
// so the goal holds exactly if such steps lead from it to an atom that is a fact
// or follows from shorter ones. Cycles thus need no fixpoint.
func (m *model) holds(goal atom) bool {
	if fact := m.isFact(goal); fact || m.facts == 0 || m.rules == 0 {
		return fact
	}
	if m.knows(goal) {
		return m.known[goal.key()]
	}
	reached := atomSet{atoms: append(make([]atom, 0, 4), goal)}
	for i := 0; i < len(reached.atoms); i++ {
		proved := m.anyBody(reached.atoms[i], func(body []atom) bool {
			if m.size(body[0]) == m.size(goal) && !m.isFact(body[0]) && !m.knows(body[0]) {
				reached.add(body[0])
				return false
			}
			return !slices.ContainsFunc(body, m.fails)
		})
		if proved {
			m.remember(goal, true)
			return true
		}
	}
	for _, a := range reached.atoms {
		m.remember(a, false)
	}
	return false
}

func (m *model) fails(goal atom) bool { return !m.holds(goal) }

func (m *model) knows(a atom) bool {
	if m.known == nil {
		return false
	}
	_, ok := m.known[a.key()]
	return ok
}

func (m *model) remember(a atom, holds bool) {
	if m.known == nil && len(m.subgoals) > fewAtoms {
		m.known = map[string]bool{}
	}
	if m.known != nil {
		m.known[a.key()] = holds
	}
}

// anyBody reports whether test accepts the body of some ground instance of a rule whose head is goal.
func (m *model) anyBody(goal atom, test func(body []atom) bool) bool {
	for i := range m.clauses {
		c := &m.clauses[i]
		if len(c.body) == 0 || c.head.predicate != goal.predicate || m.err != nil {
			continue
		}
		// The test may need the matcher, so the instances are all made first.
		first := len(m.subgoals)
		c.matcher.Each(goal.pattern, func() bool { return !m.instantiate(c) })
		for body := range slices.Chunk(m.subgoals[first:], len(c.body)) {
			if test(body) {
				return true
			}
		}
	}
	return false
}

// instantiate adds the body of c, as its head now matches, to the subgoals. It
// reports whether there is room for more.
func (m *model) instantiate(c *loaded) bool {
	for _, a := range c.body {
		first := len(m.symbols)
		m.symbols = c.matcher.AppendInstance(m.symbols, a.pattern)
		m.subgoals = append(m.subgoals, atom{a.predicate, m.symbols[first:]})
	}
	m.err = m.budget.Spend(c.matcher.TakeSteps() + subgoalSteps*len(c.body))
	if len(m.symbols)+atomOverhead*len(m.subgoals) > maxSubgoalSymbols {
		m.err = fmt.Errorf("its subgoals have more than the limit of %d symbols", maxSubgoalSymbols)
	}
	return m.err == nil
}

// wanted returns the false atoms that a proof of goal by the program's rules could
// pass through. A program with more clauses that proves goal uses a new one on one of them.
func (m *model) wanted(goal atom) []atom {
	reached := atomSet{atoms: []atom{goal}}
	for i := 0; i < len(reached.atoms); i++ {
		m.anyBody(reached.atoms[i], func(body []atom) bool {
			for _, a := range body {
				if m.fails(a) {
					reached.add(a)
				}
			}
			return false
		})
	}
	return reached.atoms
}
