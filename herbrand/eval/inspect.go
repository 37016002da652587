package eval

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// Defines reports whether symbol is a predicate of the program or its library, or a built-in.
func (p *Program) Defines(symbol herbrand.Symbol) bool {
	return p.layer.find(symbol) != nil || isBuiltIn(symbol)
}

// Facts returns the atoms of a predicate that consists of ground facts, in order
// and with any repeats. It compiles nothing.
func (p *Program) Facts(symbol herbrand.Symbol) ([]*herbrand.Term, bool) {
	found := p.layer.find(symbol)
	if found == nil || found.hasRules {
		return nil, false
	}
	atoms := make([]*herbrand.Term, len(found.source))
	for i, fact := range found.source {
		if atoms[i] = fact.Head; !fact.Head.Ground() {
			return nil, false
		}
	}
	return atoms, true
}

// Pure reports whether the predicate reaches only definite clauses, ;/2 and =/2, so
// that its answers are those of the least model whichever arguments are bound.
func (p *Program) Pure(symbol herbrand.Symbol) bool {
	p.layer.link()
	if found := p.layer.find(symbol); found != nil {
		return found.purity == definite
	}
	b := findBuiltin(symbol)
	return b != nil && b.purity == definite
}

// Reachable returns the clauses of the given predicates and of all that they
// call, by predicate in the program's order, without those of the library. It
// follows a goal passed as an argument wherever the clause spells it out. Reaching
// an undefined predicate is a [*CallError].
func (p *Program) Reachable(symbols ...herbrand.Symbol) ([]herbrand.Clause, error) {
	p.layer.link()
	r := reacher{layer: p.layer, reached: map[*predicate]bool{}}
	for _, symbol := range symbols {
		if !p.Defines(symbol) {
			return nil, &CallError{Kind: Undefined, Call: symbol.MostGeneral()}
		}
		r.add(p.layer.find(symbol))
	}
	for i := 0; i < len(r.queue); i++ {
		for _, c := range r.queue[i].clauses {
			if err := r.follow(c); err != nil {
				return nil, err
			}
		}
	}
	var clauses []herbrand.Clause
	for _, found := range p.layer.ownPredicates() {
		if r.reached[found] {
			clauses = slices.Grow(clauses, len(found.source))
			for _, c := range found.source {
				clauses = append(clauses, *c)
			}
		}
	}
	return clauses, nil
}

// ownPredicates returns the predicates above the library, in the program's order.
func (l *layer) ownPredicates() (predicates []*predicate) {
	layers, _ := l.upward()
	for _, lower := range layers {
		predicates = append(predicates, lower.predicates...)
	}
	return predicates
}

type reacher struct {
	layer   *layer
	reached map[*predicate]bool
	queue   []*predicate // those reached that have rules
}

func (r *reacher) add(p *predicate) {
	if p != nil && !p.library && !r.reached[p] {
		r.reached[p] = true
		if p.hasRules {
			r.queue = append(r.queue, p)
		}
	}
}

func (r *reacher) follow(c *clause) error {
	for _, g := range slices.Backward(c.goals) {
		switch {
		case g.op == opUndefined:
			return &CallError{Kind: Undefined, Clause: c.source, Call: g.term}
		case g.op == opMetaCall || g.callee != nil && g.callee.library && g.callee.purity == procedural:
			r.followNames(g.args)
		default:
			r.add(g.callee)
		}
	}
	return nil
}

// followNames reaches every predicate that a part of args could call, with or
// without further arguments.
func (r *reacher) followNames(args []*herbrand.Term) {
	const mostAdded = 4 // by any library predicate
	for _, arg := range args {
		for t := range arg.Subterms() {
			for added := 0; added <= mostAdded && t.IsCallable(); added++ {
				r.add(r.layer.find(herbrand.NewSymbol(t.Text(), t.Arity()+added)))
			}
		}
	}
}
