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
		g := generation{framework: f.framework, budget: budget, need: need, yield: yield}
		facts := need.Wants(1) && need.Admits(thickness.Size{Literals: 1, Symbols: 1})
		rules := (need.Room > 1 || m.facts > 0) && need.Admits(thickness.Size{Literals: 2, Symbols: 2})
		if !facts && !rules {
			return
		}
		missing := need.Missing[:1]
		if need.Room == 1 {
			missing = need.Missing // the last clause must serve them all
		}
		for _, x := range missing {
			g.wanted = append(g.wanted, g.waitedFor(m, x))
		}
		if facts && !g.facts(m) || !rules {
			return
		}
		for head := range g.heads(1, make(words, len(f.predicates))) {
			if !g.rulesOf(head) {
				return
			}
		}
	}
}

// words holds ground atoms by predicate.
type words [][]angluin.Word

// A generation is one pass over the candidates for a need.
type generation struct {
	*framework
	budget  *thickness.Budget
	need    *thickness.Need
	yield   func(thickness.Rule) bool
	wanted  []words // by missing example
	matcher angluin.Matcher

	head   atom
	body   []atom
	unused map[angluin.Symbol]int // how often the body may still use each variable
}

// waitedFor returns the atoms that a proof of one of the objects is waiting for.
func (g *generation) waitedFor(m *model, objects ...thickness.Object) words {
	all := make(words, len(g.predicates))
	for _, x := range objects {
		for _, a := range m.wanted(m.ask(g.budget.Context(), x)) {
			all[a.predicate] = append(all[a.predicate], g.alphabet.Word(slices.Clone(a.pattern)))
		}
		if m.err != nil {
			g.need.Fail(m.err)
		}
	}
	return all
}

// facts yields the candidates that are facts, and reports whether to go on. If no
// rule has two body atoms, any one atom that a negative example waits for proves it.
func (g *generation) facts(m *model) bool {
	if slices.ContainsFunc(m.clauses, func(c loaded) bool { return len(c.body) > 1 }) {
		m.load(g.budget, nil)
	}
	for head := range g.heads(0, g.waitedFor(m, g.need.Excluded...)) {
		if !g.yield(g.newClause(head)) {
			return false
		}
	}
	return true
}

// heads yields the heads that match none of the forbidden atoms, and some wanted
// one of each missing example, for clauses with at least so many body atoms.
func (g *generation) heads(calls int, forbidden words) iter.Seq[atom] {
	return func(yield func(atom) bool) {
		for predicate, wanted := range g.wanted[0] {
			arity, required := g.predicates[predicate].Arity(), g.required(predicate)
			for i, w := range wanted {
				// A head that matches an earlier word has been seen.
				positive, negative := slices.Concat(required, wanted[i:i+1]), slices.Concat(wanted[:i], forbidden[predicate])
				for n := arity; n <= g.size(atom{predicate, w.Letters}); n++ {
					if !g.need.Admits(thickness.Size{Literals: 1 + calls, Symbols: n + calls}) {
						break
					}
					for p := range angluin.Patterns(g.budget, g.alphabet, n, arity, positive, negative) {
						if head := (atom{predicate, p}); g.servesAll(head) && !yield(head) {
							return
						}
					}
				}
			}
		}
	}
}

// required returns the atoms that are all that some later example wants of a predicate.
func (g *generation) required(predicate int) (required []angluin.Word) {
	for _, wanted := range g.wanted[1:] {
		if len(wanted[predicate]) == 1 {
			required = append(required, wanted[predicate][0])
		}
	}
	return required
}

func (g *generation) servesAll(head atom) bool {
	g.matcher.Load(head.pattern)
	return !slices.ContainsFunc(g.wanted[1:], func(wanted words) bool {
		return !slices.ContainsFunc(wanted[head.predicate], g.matcher.Match)
	})
}
