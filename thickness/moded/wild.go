package moded

import (
	"iter"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// Without a symbols declaration, each constant of the data can stand wherever one can. Cores,
// guards and guesses write a wildcard instead, which matches any writable constant but [], each
// time anew. Most are dropped before it matters which one it is.

// wildcardTerm has a name that is not UTF-8, and so is in no program or example.
var wildcardTerm = herbrand.Name("\xffwildcard")

// wild reports whether a term has a wildcard.
func (t *terms) wild(x id) bool { return t.measures[x].wild }

// wildcardMatches reports whether a wildcard may stand for a term.
func (t *terms) wildcardMatches(x id) bool {
	return t.depth(x) == 0 && t.measures[x].supply == supply{writable: 1}
}

// symbolsToWrite returns the symbols of a sort, with a wildcard in the place of many constants.
func (e *engine) symbolsToWrite(sort lattice.Sort) []*lattice.Symbol {
	symbols, known := e.toWrite[sort]
	if !known {
		all := e.signature.Symbols(sort)
		symbols = append(slices.DeleteFunc(slices.Clone(all), e.isConstant), &lattice.Symbol{Root: e.Root(e.wildcard)})
		if len(all)-len(symbols)+1 < e.framework.manyConstants {
			symbols = all
		}
		e.toWrite[sort] = symbols
	}
	return symbols
}

func (e *engine) isConstant(symbol *lattice.Symbol) bool {
	return len(symbol.Args) == 0 && e.wildcardMatches(e.build(symbol.Root))
}

// tamed yields a wild atom with each constant in the place of its first wildcard.
func (e *engine) tamed(atom id) iter.Seq[id] {
	var tame func(x id, sort lattice.Sort, yield func(id) bool)
	tame = func(x id, sort lattice.Sort, yield func(id) bool) {
		if x == e.wildcard {
			for _, symbol := range e.signature.Symbols(sort) {
				if e.isConstant(symbol) && !yield(e.build(symbol.Root)) {
					return
				}
			}
			return
		}
		root, args := e.Root(x), slices.Clone(e.Args(x))
		i := slices.IndexFunc(args, e.wild)
		tame(args[i], e.signature.Declared(sort, root).Args[i], func(arg id) bool {
			args[i] = arg
			return e.budget.Spend(1) == nil && yield(e.build(root, args...))
		})
	}
	return func(yield func(id) bool) { tame(atom, lattice.Atoms, yield) }
}

// padsAlways reports whether a wild call is padding whatever its constants are.
func (e *engine) padsAlways(call id) bool {
	always, known := e.paddings[call]
	if !known {
		for tame := range e.tamed(call) {
			if always = e.padding(tame); !always {
				break
			}
		}
		e.paddings[call] = always
	}
	return always
}

// needsTaming reports whether a draft is not to keep its wildcards through some steps. A fact
// cannot be widened to one, and a guess learns little from the tests that one passes.
func (w *walk) needsTaming(d draft, steps, toGuess []factStep) bool {
	tested := func(atom id) bool { return w.wild(atom) && w.predicate(atom).discerning }
	return slices.ContainsFunc(steps, func(step factStep) bool { return w.wild(step.atom) }) ||
		len(toGuess) > 0 && slices.ContainsFunc(d.rules, func(r draftRule) bool { return slices.ContainsFunc(r.body, tested) })
}

// tame branches on the first wildcard in a draft's rules, and reports false if there is none.
func (w *walk) tame(d draft) bool {
	for i, r := range d.rules {
		if k := slices.IndexFunc(r.body, w.wild); k >= 0 {
			for atom := range w.tamed(r.body[k]) {
				if w.admits(d) && (!w.least || !w.padding(atom)) {
					w.specialise(d, i, r, replaced(r.atoms(), 1+k, atom))
				}
			}
			return true
		}
	}
	return false
}
