package efs

import (
	"iter"
	"math/big"
	"slices"

	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/internal/angluin"
)

// A generator serves one search.
type generator struct {
	*framework
	tested, chosen model
}

func newGenerator(f *framework) *generator {
	return &generator{f, model{framework: f}, model{framework: f}}
}

// Metered implements [thickness.Meter].
func (f *generator) Metered(budget *thickness.Budget, p thickness.Program) thickness.Language {
	return f.tested.load(budget, p)
}

// Relevant implements [thickness.Generator]. No atom in a proof of x is longer
// than x. Before each symbol of a head stands a separator or nothing, and before
// each symbol of a body also a predicate.
func (f *generator) Relevant(x thickness.Object) *big.Int {
	n := f.size(atom{target, f.letters(x)})
	perBodySymbol := (len(f.alphabet.Symbols())+n)*(len(f.predicates)+2) + 1
	bound := new(big.Int).Exp(big.NewInt(int64(perBodySymbol)), big.NewInt(int64(n)), nil)
	bound.Mul(bound, f.alphabet.BoundPatterns(n))
	bound.Mul(bound, big.NewInt(int64(len(f.predicates))))
	return bound.Lsh(bound, uint(n-1))
}

// Candidates implements [thickness.Generator]. It yields the clauses whose head
// matches an atom that a proof of the first missing example is waiting for.
func (f *generator) Candidates(budget *thickness.Budget, need *thickness.Need) iter.Seq[thickness.Rule] {
	return func(yield func(thickness.Rule) bool) {
		m := f.chosen.load(budget, need.Chosen)
		g := generation{framework: f.framework, budget: budget, need: need, yield: yield, maxBody: f.maxBody}
		missing := need.Missing[:1]
		switch {
		case need.Room == 1 && m.facts == 0:
			g.maxBody = 0
		case need.Room == 1:
			missing = need.Missing // the last clause must serve them all
		}
		if !g.admitsHead(1) {
			return
		}
		for _, x := range missing {
			wanted := make([][]angluin.Word, len(f.predicates))
			for _, a := range m.wanted(m.ask(budget.Context(), x)) {
				wanted[a.predicate] = append(wanted[a.predicate], f.alphabet.Word(slices.Clone(a.pattern)))
			}
			if m.err != nil {
				need.Fail(m.err)
				return
			}
			g.wanted = append(g.wanted, wanted)
		}
		g.all()
	}
}

// A generation is one pass over the candidates for a need.
type generation struct {
	*framework
	budget  *thickness.Budget
	need    *thickness.Need
	yield   func(thickness.Rule) bool
	maxBody int
	// wanted holds, by missing example and predicate, the atoms waited for.
	wanted  [][][]angluin.Word
	matcher angluin.Matcher

	head   atom
	body   []atom
	unused map[angluin.Symbol]int // how often the body may still use each variable
}

func (g *generation) all() {
	for predicate, words := range g.wanted[0] {
		arity := g.predicates[predicate].Arity()
		for i, w := range words {
			for n := arity; n <= g.size(atom{predicate, w.Letters}) && g.admitsHead(n); n++ {
				// A head that matches an earlier word has been seen.
				for p := range angluin.Patterns(g.budget, g.alphabet, n, arity, words[i:i+1], words[:i]) {
					if head := (atom{predicate, p}); g.servesAll(head) && !g.clausesOf(head) {
						return
					}
				}
			}
		}
	}
}

// admitsHead reports whether some clause with a head of n symbols is small enough.
func (g *generation) admitsHead(n int) bool {
	if g.need.Wants(1) {
		return g.need.Admits(thickness.Size{Literals: 1, Symbols: n})
	}
	return g.maxBody > 0 && g.need.Admits(thickness.Size{Literals: 2, Symbols: n + 1})
}

func (g *generation) servesAll(head atom) bool {
	g.matcher.Load(head.pattern)
	return !slices.ContainsFunc(g.wanted[1:], func(wanted [][]angluin.Word) bool {
		return !slices.ContainsFunc(wanted[head.predicate], g.matcher.Match)
	})
}

// clausesOf yields the clauses with the given head, and reports whether to go on.
func (g *generation) clausesOf(head atom) bool {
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
	if g.need.Wants(literals) && !g.yield(g.newClause(g.head, g.body...)) {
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
