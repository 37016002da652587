package formula

import (
	"cmp"
	"context"
	"strings"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
)

// maxUnfolding bounds the nodes that a formula gains when the definition of an
// intermediate atom is copied to each of its uses, which can be exponential.
const maxUnfolding = 1 << 22

// readClauses reads the theory as a program without recursion. Its formula is the
// condition, on the atoms that have no clause, for its one unused head to hold.
func (t *Theory) readClauses(ctx context.Context) error {
	reader := parser.NewReader(t.source.file, strings.NewReader(t.source.text), parser.Prolog)
	err := reader.Each(func(sentence parser.Sentence) error {
		if goal, ok := sentence.Directive(); ok {
			if goal.Is("dynamic", 1) || goal.Is("discontiguous", 1) {
				return nil
			}
			return sentence.Position.Errorf("a theory cannot hold the directive %s", sentence.Excerpt(goal))
		}
		clause, err := sentence.Clause()
		if err != nil {
			return err
		}
		t.clauses = append(t.clauses, clause)
		return cmp.Or(ctx.Err(), checkPropositional(sentence, clause))
	})
	if err != nil {
		return err
	}
	if t.Head, err = t.findHead(); err != nil {
		return err
	}
	u := t.unfolder(t.clauses)
	if t.Formula, err = u.unfold(t.Head); err != nil {
		return err
	}
	for _, clause := range t.clauses {
		if !u.definitions[clause.Head.Text()].unfolded {
			return clause.Position.Errorf("%v is not used in the definition of %v", clause.Head, t.Head)
		}
	}
	return nil
}

func isNegation(goal *herbrand.Term) bool { return goal.Is(`\+`, 1) || goal.Is("not", 1) }
func isGate(goal *herbrand.Term) bool     { return goal.Is(",", 2) || goal.Is(";", 2) }
func isConstant(goal *herbrand.Term) bool {
	return goal.Is("true", 0) || goal.Is("false", 0) || goal.Is("fail", 0)
}

// atomsOf returns the goals of a body that are no connective.
func atomsOf(body []*herbrand.Term) (atoms []*herbrand.Term) {
	for pending := append([]*herbrand.Term(nil), body...); len(pending) > 0; pending = pending[1:] {
		if goal := pending[0]; isNegation(goal) || isGate(goal) {
			pending = append(pending, goal.Args()...)
		} else if !isConstant(goal) {
			atoms = append(atoms, goal)
		}
	}
	return atoms
}

// isSymbolic reports whether Prolog writes an atom as neither a word nor in quotes.
func isSymbolic(atom *herbrand.Term) bool {
	return nameLength(atom.Text()) < len(atom.Text()) && !strings.Contains(atom.String(), "'")
}

func checkPropositional(sentence parser.Sentence, clause herbrand.Clause) error {
	for _, atom := range append(atomsOf(clause.Body), clause.Head) {
		if !atom.IsCallable() || atom.Arity() > 0 || isConstant(atom) || isSymbolic(atom) {
			return clause.Position.Errorf("%s is not a propositional atom, which is a name such as small or 'has wings'",
				sentence.Excerpt(atom))
		}
	}
	return nil
}

// findHead returns the atom that has clauses and that no body uses.
func (t *Theory) findHead() (*herbrand.Term, error) {
	if len(t.clauses) == 0 {
		return nil, herbrand.Position{File: t.source.file}.Errorf("the file has no clause")
	}
	used := make(map[string]bool, len(t.clauses)) // of each head
	for _, clause := range t.clauses {
		used[clause.Head.Text()] = false
	}
	for _, clause := range t.clauses {
		for _, atom := range atomsOf(clause.Body) {
			if _, ok := used[atom.Text()]; ok {
				used[atom.Text()] = true
			}
		}
	}
	var head *herbrand.Term
	for _, clause := range t.clauses {
		if used[clause.Head.Text()] {
			continue
		}
		if head != nil && !head.Equal(clause.Head) {
			return nil, clause.Position.Errorf("a theory defines one concept, but neither %v nor %v is used in another clause", head, clause.Head)
		}
		head = clause.Head
	}
	if head == nil { // there is a cycle, which unfolding will name
		head = t.clauses[0].Head
	}
	return head, nil
}

// unfolder writes the formula of an atom, replacing each atom by its definition.
type unfolder struct {
	universe    *Universe
	definitions map[string]*definition
	meet        func(Variable, herbrand.Position) // if set, is told of each leaf
	cells       []cell
	maxCells    int
	depth       int
	clause      herbrand.Position // the one being unfolded
}

type definition struct {
	clauses        []herbrand.Clause
	open, unfolded bool
}

func (t *Theory) unfolder(clauses []herbrand.Clause) *unfolder {
	u := &unfolder{universe: t.universe, definitions: map[string]*definition{}, maxCells: len(t.source.text) + maxUnfolding}
	for _, clause := range clauses {
		name := clause.Head.Text()
		if u.definitions[name] == nil {
			u.definitions[name] = new(definition)
		}
		u.definitions[name].clauses = append(u.definitions[name].clauses, clause)
	}
	return u
}

func (u *unfolder) unfold(head *herbrand.Term) (Formula, error) {
	if u.definitions[head.Text()] == nil {
		return Constant(false), nil
	}
	if err := u.goal(head, true); err != nil {
		return Formula{}, err
	}
	return Formula{u.cells}.simplified(nil), nil
}

// goal writes the condition for goal to have the given value.
func (u *unfolder) goal(goal *herbrand.Term, value bool) error {
	for ; isNegation(goal); value = !value {
		goal = goal.Arg(0)
	}
	switch {
	case len(u.cells) > u.maxCells:
		return u.clause.Errorf("with its intermediate atoms written out, the theory grows by more than %d nodes, the limit", maxUnfolding)
	case u.depth > MaxDepth:
		return u.clause.Errorf("clauses are nested more than %d deep, the limit", MaxDepth)
	case isConstant(goal):
		return u.gate(goal.Is("true", 0), nil, value)
	case isGate(goal):
		return u.gate(goal.Is(",", 2), parser.Split(goal, goal.Text()), value)
	case u.definitions[goal.Text()] != nil:
		return u.defined(goal, value)
	}
	v, err := u.universe.intern(goal.Text())
	if err != nil {
		return u.clause.Errorf("%w", err)
	}
	if u.meet != nil {
		u.meet(v, u.clause)
	}
	u.cells = append(u.cells, leafCell(v.Is(value)))
	return nil
}

func (u *unfolder) gate(conjunction bool, goals []*herbrand.Term, value bool) error {
	gate := Node(len(u.cells))
	u.cells = append(u.cells, gateCell(gateWithNeutral(conjunction == value), 0))
	u.depth++
	for _, goal := range goals {
		if err := u.goal(goal, value); err != nil {
			return err
		}
	}
	u.depth--
	closeGate(u.cells, gate)
	return nil
}

func (u *unfolder) defined(atom *herbrand.Term, value bool) error {
	d, caller, gate := u.definitions[atom.Text()], u.clause, Node(len(u.cells))
	if d.open {
		return caller.Errorf("%v is defined through itself; a theory cannot be recursive", atom)
	}
	d.open, d.unfolded = true, true
	u.cells = append(u.cells, gateCell(gateWithNeutral(!value), 0))
	for _, clause := range d.clauses {
		u.clause = clause.Position
		if err := u.gate(true, clause.Body, value); err != nil {
			return err
		}
	}
	closeGate(u.cells, gate)
	d.open, u.clause = false, caller
	return nil
}
