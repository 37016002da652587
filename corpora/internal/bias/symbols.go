package bias

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/thicket/thicket/corpora/internal/asp"
	"github.com/thicket/thicket/corpora/internal/consult"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/definite"
)

// symbols returns the constants and function symbols that rules may use: those
// declared, or else those in the examples.
func (f *File) symbols(predicates []definite.Predicate, examples Examples) ([]definite.Constructor, error) {
	plain, withTypes := f.facts("symbols", 1), f.facts("symbols", 2)
	typed := predicates[0].Types != nil
	switch {
	case withTypes != nil && !typed:
		return nil, withTypes[0].Position.Errorf("these symbols have a type, so the predicates need theirs, as in %s", exampleOf("type"))
	case withTypes != nil:
		return typedSymbols(withTypes, plain)
	}
	symbols, err := declaredSymbols(plain)
	if err != nil {
		return nil, err
	}
	if plain == nil {
		symbols = f.symbolsOf(examples)
	}
	if typed {
		return f.inferTypes(symbols, predicates, examples)
	}
	return symbols, nil
}

// root returns a constant itself, and a compound's symbol over distinct variables.
func root(t *herbrand.Term) *herbrand.Term {
	if t.Arity() == 0 {
		return t
	}
	return t.Symbol().MostGeneral()
}

func declaredSymbols(facts []asp.Fact) ([]definite.Constructor, error) {
	var symbols []definite.Constructor
	for _, fact := range facts {
		elements, tail := fact.Atom.Arg(fact.Atom.Arity() - 1).Elements()
		if !tail.IsNil() {
			return nil, malformed(fact, "the symbols stand in a list")
		}
		for _, element := range elements {
			symbol, err := constructor(fact, element)
			if err != nil {
				return nil, err
			}
			symbols = append(symbols, symbol)
		}
	}
	return distinct(symbols), nil
}

func constructor(fact asp.Fact, t *herbrand.Term) (definite.Constructor, error) {
	c := definite.Constructor{Term: root(t)}
	if fact.Atom.Arity() == 2 {
		c.Type = typeOf(fact.Atom.Arg(0))
		for _, arg := range t.Args() {
			c.ArgTypes = append(c.ArgTypes, typeOf(arg))
		}
		if !t.Ground() || !fact.Atom.Arg(0).Ground() {
			return c, fact.Position.Errorf("with a type, each argument of a symbol is a type too, as in symbols(list, [[], [element|list]])")
		}
		return c, nil
	}
	if symbol, ok := consult.Indicated(t); ok {
		c.Term = symbol.MostGeneral()
	} else if t.IsVar() || slices.ContainsFunc(t.Args(), func(arg *herbrand.Term) bool { return !arg.IsVar() }) {
		return c, malformed(fact, "a symbol is a constant, or has _ for each argument")
	}
	return c, nil
}

// distinct drops repeats and keeps the order.
func distinct(symbols []definite.Constructor) []definite.Constructor {
	seen := map[string]bool{}
	return slices.DeleteFunc(symbols, func(c definite.Constructor) bool {
		key := fmt.Sprint(c)
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// typedSymbols also accepts plain declarations that add no symbol.
func typedSymbols(withTypes, plain []asp.Fact) ([]definite.Constructor, error) {
	symbols, err := declaredSymbols(withTypes)
	if err != nil {
		return nil, err
	}
	untyped, err := declaredSymbols(plain)
	for _, u := range untyped {
		if !slices.ContainsFunc(symbols, func(c definite.Constructor) bool { return c.Term.Equal(u.Term) }) {
			return nil, plain[0].Position.Errorf("%s has no type, but other symbols have; declare it as on line %d", show(u.Term), withTypes[0].Position.Line)
		}
	}
	return symbols, err
}

// symbolsOf returns the symbols in the examples, in an order that does not depend on theirs.
func (f *File) symbolsOf(examples Examples) []definite.Constructor {
	var store herbrand.Store
	var symbols []definite.Constructor
	count := 0
	for atom := range examples {
		count++
		for _, arg := range atom.Args() {
			for t := range arg.Subterms() {
				if int(store.RootOf(t)) == len(symbols) {
					symbols = append(symbols, definite.Constructor{Term: root(t)})
				}
			}
		}
	}
	if count == 0 {
		f.warn(f.Position, "with no examples to take them from, rules can use no constant or function symbol; declare them, as in %s", exampleOf("symbols"))
	}
	slices.SortFunc(symbols, byTermAndType)
	return symbols
}

func byTermAndType(a, b definite.Constructor) int {
	return cmp.Or(herbrand.Compare(a.Term, b.Term), cmp.Compare(a.Type, b.Type))
}
