// Package asp evaluates the part of clingo's language that bias files use:
// facts, rules and constraints with stratified negation, comparisons, integer
// arithmetic, intervals, pools and aggregates. Such a program has one answer
// set, which is computed bottom up. Anything else is refused with its position.
package asp

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
)

// Rule is a fact, a rule or, with no head, a constraint.
type Rule struct {
	parser.Sentence
	Head *herbrand.Term
	// Goals are the literals of the body as written.
	Goals []*herbrand.Term
	// body has them in an order in which each is ready when it is reached.
	body []literal
}

// literal is an atom, a comparison, or an aggregate with its guards.
type literal struct {
	negated bool
	atom    *herbrand.Term
	// computed says that the atom holds arithmetic, an interval or a pool.
	computed bool

	relation    string
	left, right *herbrand.Term

	function string
	elements []element
	guards   []guard

	// binds lists the variables that get their values here.
	binds []int
}

// element is one Tuple : Conditions of an aggregate.
type element struct {
	tuple      []*herbrand.Term
	conditions []literal
}

// guard requires "aggregate relation bound".
type guard struct {
	relation string
	bound    *herbrand.Term
}

// maxSize bounds the symbols of a fact or rule, which is compiled in quadratic time.
const maxSize = 10_000

// NewRule compiles a sentence of the [parser.Bias] dialect.
func NewRule(s parser.Sentence) (*Rule, error) {
	if s.Term.Size() > maxSize {
		return nil, s.Position.Errorf("this has more than the limit of %d symbols", maxSize)
	}
	r := &Rule{Sentence: s, Head: s.Term}
	if s.Term.Is(":-", 1) {
		r.Head, r.Goals = nil, goals(s.Term.Arg(0))
	} else if s.Term.Is(":-", 2) {
		r.Head, r.Goals = s.Term.Arg(0), goals(s.Term.Arg(1))
	}
	if r.Head != nil && !isAtom(r.Head) {
		return nil, r.unsupported(r.Head)
	}
	if r.Goals == nil && r.Head.Ground() {
		return r, nil
	}
	bound := make([]bool, len(s.Variables))
	body, err := r.literals(r.Goals)
	if err == nil {
		r.body, err = r.order(body, bound, r.globals(body))
	}
	if err == nil && r.Head != nil {
		err = r.requireBound(bound, r.Head)
	}
	return r, err
}

func goals(body *herbrand.Term) []*herbrand.Term {
	var all []*herbrand.Term
	for _, part := range parser.Split(body, ";") {
		all = append(all, parser.Split(part, ",")...)
	}
	return all
}

func (r *Rule) unsupported(part *herbrand.Term) error {
	return r.Position.Errorf("%s is outside the part of clingo's language that a bias may use here: "+
		"atoms, not, comparisons, #count, #sum, #min and #max", r.Excerpt(part))
}

func isAtom(t *herbrand.Term) bool {
	if isPool(t) {
		return !slices.ContainsFunc(t.Args(), func(a *herbrand.Term) bool { return !isAtom(a) || a.Text() != t.Arg(0).Text() })
	}
	return t.IsCallable() && t.Text() != "" && t.Text() != "not" && !slices.Contains([]byte(`#({[,;:|\<>=!+-*/.`), t.Text()[0])
}

func isPool(t *herbrand.Term) bool { return t.IsCallable() && t.Text() == parser.Pool }

// symbols returns the predicate of an atom, or of each alternative of a pool.
func symbols(atom *herbrand.Term) []herbrand.Symbol {
	if !isPool(atom) {
		return []herbrand.Symbol{atom.Symbol()}
	}
	var all []herbrand.Symbol
	for _, alternative := range atom.Args() {
		all = append(all, symbols(alternative)...)
	}
	return all
}

// Defines returns the predicates of the head.
func (r *Rule) Defines() []herbrand.Symbol {
	if r.Head == nil {
		return nil
	}
	return symbols(r.Head)
}

func (r *Rule) literals(goals []*herbrand.Term) ([]literal, error) {
	body := make([]literal, len(goals))
	for i, goal := range goals {
		l := &body[i]
		if goal.Is("not", 1) {
			l.negated, goal = true, goal.Arg(0)
		}
		switch {
		case isAtom(goal):
			l.atom, l.computed = goal, isComputed(goal)
		case !isComparison(goal):
			return nil, r.unsupported(goal)
		default:
			if err := r.comparison(l, goal); err != nil {
				return nil, err
			}
		}
	}
	return body, nil
}

func isAggregate(t *herbrand.Term) bool {
	return t.Is("#count", 1) || t.Is("#sum", 1) || t.Is("#min", 1) || t.Is("#max", 1)
}

func (r *Rule) comparison(l *literal, goal *herbrand.Term) error {
	left, right := goal.Arg(0), goal.Arg(1)
	switch {
	case isAggregate(left):
		return r.aggregate(l, left, guard{goal.Text(), right})
	case isAggregate(right):
		return r.aggregate(l, right, guard{converse(goal.Text()), left})
	case isComparison(left) && isAggregate(left.Arg(1)):
		return r.aggregate(l, left.Arg(1), guard{converse(left.Text()), left.Arg(0)}, guard{goal.Text(), right})
	case isComparison(left):
		return r.unsupported(goal)
	}
	l.relation, l.left, l.right = goal.Text(), left, right
	return nil
}

func (r *Rule) aggregate(l *literal, aggregate *herbrand.Term, guards ...guard) error {
	l.function, l.guards = aggregate.Text(), guards
	for _, part := range parser.Split(aggregate.Arg(0), ";") {
		if !part.Is(":", 2) {
			return r.unsupported(aggregate)
		}
		conditions, err := r.literals(parser.Split(part.Arg(1), ","))
		if err != nil {
			return err
		}
		if slices.ContainsFunc(conditions, func(c literal) bool { return c.function != "" }) {
			return r.unsupported(aggregate)
		}
		l.elements = append(l.elements, element{parser.Split(part.Arg(0), ","), conditions})
	}
	return nil
}

// terms returns the terms of a literal that lie outside braces.
func (l *literal) terms() []*herbrand.Term {
	switch {
	case l.atom != nil:
		return []*herbrand.Term{l.atom}
	case l.function == "":
		return []*herbrand.Term{l.left, l.right}
	}
	var bounds []*herbrand.Term
	for _, g := range l.guards {
		bounds = append(bounds, g.bound)
	}
	return bounds
}

// Use is an occurrence of a predicate in a body.
type Use struct {
	Symbol herbrand.Symbol
	// Complete says that the rule must wait for all of the predicate's atoms.
	Complete bool
	// Monotone says that a body that holds still does with more of those atoms.
	Monotone bool
}

// Uses returns the occurrences of predicates in the body.
func (r *Rule) Uses() []Use { return uses(r.body) }

func uses(body []literal) []Use {
	var all []Use
	for _, l := range body {
		if l.atom != nil {
			for _, symbol := range symbols(l.atom) {
				all = append(all, Use{symbol, l.negated, !l.negated})
			}
		}
		atLeast := l.function == "#count" && !l.negated &&
			!slices.ContainsFunc(l.guards, func(g guard) bool { return g.relation != ">" && g.relation != ">=" })
		for _, e := range l.elements {
			for _, use := range uses(e.conditions) {
				all = append(all, Use{use.Symbol, true, use.Monotone && atLeast})
			}
		}
	}
	return all
}
