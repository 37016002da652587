package efs

import (
	"slices"

	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/internal/angluin"
)

// rulesOf yields the clauses with the given head and a body, and reports whether to go on.
func (g *generation) rulesOf(head atom) bool {
	g.head, g.unused = head, map[angluin.Symbol]int{}
	for _, s := range head.pattern {
		if s.IsVariable() {
			g.unused[s]++
		}
	}
	return g.extendBody(0)
}

// extendBody yields the clause at hand, whose body has the given size, and those
// with further body atoms.
func (g *generation) extendBody(size int) bool {
	literals, headSize := 1+len(g.body), g.size(g.head)
	if literals > 1 && g.need.Wants(literals) && !g.yield(g.newClause(g.head, g.body...)) {
		return false
	}
	for n := 1; len(g.body) < g.maxBody && size+n <= headSize; n++ {
		if !g.need.Admits(thickness.Size{Literals: literals + 1, Symbols: headSize + size + n}) {
			break
		}
		for predicate, symbol := range g.predicates {
			more := g.atoms(nil, n, symbol.Arity()-1, func(p angluin.Pattern) bool {
				return g.tryAtom(atom{predicate, p}, size+n)
			})
			if !more {
				return false
			}
		}
	}
	return true
}

// tryAtom goes on with a at the end of the body. Taking atoms in increasing order
// makes each set once, and a clause whose body is its head derives nothing.
func (g *generation) tryAtom(a atom, size int) bool {
	n := len(g.body)
	if n > 0 && a.compare(g.body[n-1]) <= 0 || a.compare(g.head) == 0 {
		return true
	}
	g.body = append(g.body, atom{a.predicate, slices.Clone(a.pattern)})
	more := g.extendBody(size)
	g.body = g.body[:n]
	return more
}

// atoms visits each way to continue p with n letters and unused variables and
// some separators, leaving no argument empty.
func (g *generation) atoms(p angluin.Pattern, n, separators int, visit func(angluin.Pattern) bool) bool {
	if g.budget.Spend(1) != nil {
		return false
	}
	if n == 0 {
		return separators > 0 || visit(p)
	}
	if separators > 0 && len(p) > 0 && p[len(p)-1] != angluin.Separator &&
		!g.atoms(append(p, angluin.Separator), n, separators-1, visit) {
		return false
	}
	for _, letter := range g.alphabet.Symbols() {
		if !g.atoms(append(p, letter), n-1, separators, visit) {
			return false
		}
	}
	for i := range g.head.pattern {
		if v := angluin.Variable(i); g.unused[v] > 0 {
			g.unused[v]--
			more := g.atoms(append(p, v), n-1, separators, visit)
			g.unused[v]++
			if !more {
				return false
			}
		}
	}
	return true
}
