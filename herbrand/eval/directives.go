package eval

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// NeedTables returns the predicates that a Prolog without automatic tabling should
// table, for ground queries to end without exponential work. It leaves out
// structural recursion whose other calls have one proof each, and errs on the side
// of a table. It takes a goal that succeeds to ground its arguments.
func (p *Program) NeedTables() []herbrand.Symbol {
	p.layer.link()
	own := p.layer.ownPredicates()
	modes := inferGround(own)
	var symbols []herbrand.Symbol
	for _, found := range own {
		if found.declaredTabled || found.tablable && !modes.structural(found) {
			symbols = append(symbols, found.symbol)
		}
	}
	return symbols
}

// groundModes gives each predicate the set of arguments that some call leaves
// unbound, when every query is ground.
type groundModes map[*predicate]uint64

func inferGround(predicates []*predicate) groundModes {
	modes := groundModes{}
	for pending := slices.Clone(predicates); len(pending) > 0; {
		if p := pop(&pending); p.hasRules {
			for _, c := range p.clauses {
				pending = append(pending, modes.follow(c)...)
			}
		}
	}
	return modes
}

func (modes groundModes) isGround(p *predicate, k int) bool { return k < 64 && modes[p]>>k&1 == 0 }

// follow adds the calls of a clause, and returns the predicates whose modes changed.
func (modes groundModes) follow(c *clause) (changed []*predicate) {
	bound := make([]bool, c.slots)
	bind := func(t *herbrand.Term) (wasBound bool) {
		wasBound = true
		for v := range t.Variables() {
			wasBound, bound[v.Index()] = wasBound && bound[v.Index()], true
		}
		return wasBound
	}
	for k, arg := range c.head {
		if modes.isGround(c.owner, k) {
			bind(arg)
		}
	}
	for _, g := range slices.Backward(c.goals) {
		for k, arg := range g.args {
			if !bind(arg) && g.callee != nil && modes.isGround(g.callee, k) {
				modes[g.callee] |= 1 << k
				changed = append(changed, g.callee)
			}
		}
	}
	return changed
}

// exclusive reports whether no call matches both of two clauses of a predicate.
func (modes groundModes) exclusive(a, b *clause) bool {
	for k := range a.head {
		if modes.isGround(a.owner, k) && clash(a.head[k], b.head[k]) {
			return true
		}
	}
	return false
}

func (modes groundModes) structural(p *predicate) bool {
	for g := range p.goals() {
		if g.recurses() && g.callee != p || !g.recurses() && g.clause.recurses() && !modes.determinate(g) {
			return false
		}
	}
	for k := range p.symbol.Arity() {
		if p.recursive && modes.isGround(p, k) && descends(p, k, modes.exclusive) {
			return true
		}
	}
	return false
}

// determinate reports whether a goal is sure to have at most one proof.
func (modes groundModes) determinate(start *goal) bool {
	seen := map[*predicate]bool{}
	for pending := []*goal{start}; len(pending) > 0; {
		g := pop(&pending)
		p := g.callee
		switch {
		case g.builtin != nil || seen[p]:
			continue
		case p == nil || len(p.source) > maxDescentClauses:
			return false
		}
		if p.compileFacts(); !allExclusive(p.clauses, modes.exclusive) {
			return false
		}
		seen[p], pending = true, slices.AppendSeq(pending, p.goals())
	}
	return true
}
