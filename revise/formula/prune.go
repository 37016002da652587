package formula

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
)

// pruner does to clauses what [Formula.Only] does to a formula.
type pruner struct {
	universe    *Universe
	kept        Set
	definitions map[string]*definition
	survives    map[string]bool // of the intermediate atoms looked at so far
}

// pruned returns the clauses of t without the variables that are not in kept, and
// without the clauses and intermediate atoms that have nothing else.
func (t *Theory) pruned(kept Set) []herbrand.Clause {
	p := pruner{t.universe, kept, t.unfolder(t.clauses).definitions, map[string]bool{}}
	var clauses []herbrand.Clause
	for _, clause := range t.clauses {
		if body := p.goals(clause.Body); len(body) > 0 || clause.IsFact() {
			clause.Body = body
			clauses = append(clauses, clause)
		}
	}
	return clauses
}

func (p pruner) goals(goals []*herbrand.Term) (left []*herbrand.Term) {
	for _, goal := range goals {
		switch {
		case isNegation(goal):
			if inner := p.goals(goal.Args()); len(inner) > 0 {
				left = append(left, herbrand.Compound(goal.Text(), inner...))
			}
		case isGate(goal):
			if inner := p.goals(parser.Split(goal, goal.Text())); len(inner) > 0 {
				left = append(left, chain(goal.Text(), inner))
			}
		case isConstant(goal) || p.keeps(goal.Text()):
			left = append(left, goal)
		}
	}
	return left
}

func (p pruner) keeps(name string) bool {
	d := p.definitions[name]
	if d == nil {
		v, ok := p.universe.lookup(name)
		return ok && p.kept.Has(v)
	}
	survives, known := p.survives[name]
	if !known {
		survives = slices.ContainsFunc(d.clauses, func(c herbrand.Clause) bool { return c.IsFact() || len(p.goals(c.Body)) > 0 })
		p.survives[name] = survives
	}
	return survives
}
