package bias

import (
	"fmt"
	"slices"

	"github.com/thicket/thicket/corpora/internal/asp"
	"github.com/thicket/thicket/corpora/internal/consult"
	"github.com/thicket/thicket/corpora/internal/spelling"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness/definite"
)

// Limit returns override if that is set, and otherwise the declaration name(N).
func (f *File) Limit(name string, override definite.Limit) (definite.Limit, error) {
	fact, err := f.only(name)
	if fact.Atom == nil || err != nil {
		return override, err
	}
	least := 0
	if name == "max_vars" {
		least = 1
	}
	switch value := fact.Atom.Arg(0); {
	case name == "max_clauses" && (value.Kind() != herbrand.KindInteger || value.Int() < 1):
		return override, malformed(fact, "the limit is a whole number from 1")
	case !value.Is("inf", 0) && (value.Kind() != herbrand.KindInteger || value.Int() < int64(least)):
		return override, malformed(fact, fmt.Sprintf("the limit is a whole number from %d, or inf", least))
	case override.IsSet():
		return override, nil
	case value.IsNumber():
		return definite.AtMost(int(min(value.Int(), definite.Infinite))), nil
	}
	return definite.AtMost(definite.Infinite), nil
}

// limits fills in the named limits that are not set yet.
func (f *File) limits(names []string, limits ...*definite.Limit) (err error) {
	for i, name := range names {
		if *limits[i], err = f.Limit(name, *limits[i]); err != nil {
			return err
		}
	}
	return nil
}

// Alphabet returns the letters of alphabet("..."), or "" if there is none.
func (f *File) Alphabet() (string, error) {
	fact, err := f.only("alphabet")
	if fact.Atom == nil || err != nil {
		return "", err
	}
	if letters := fact.Atom.Arg(0); letters.Kind() != herbrand.KindString || letters.Text() == "" {
		return "", malformed(fact, "the alphabet is a string of one or more letters")
	}
	return fact.Atom.Arg(0).Text(), nil
}

// predicates returns the declarations head_pred or body_pred.
func (f *File) predicates(name string) ([]definite.Predicate, error) {
	var predicates []definite.Predicate
	for _, fact := range f.facts(name, 2) {
		symbol, ok := consult.Symbol(fact.Atom.Arg(0), fact.Atom.Arg(1))
		if fact.Atom.Arg(0).Is("-", 2) {
			return nil, fact.Position.Errorf("%s: a name with a hyphen needs single quotes", show(fact.Atom))
		}
		if !ok {
			return nil, malformed(fact, fmt.Sprintf("expected a name and an arity from 0 to %d", consult.MaxArity))
		}
		predicates = append(predicates, definite.Predicate{Symbol: symbol, Position: fact.Position})
	}
	return predicates, nil
}

// Heads returns the predicates to learn. If the bias names none, that is the
// predicate of the first example.
func (f *File) Heads(examples Examples) ([]definite.Predicate, error) {
	heads, err := f.predicates("head_pred")
	if heads != nil || err != nil {
		return heads, err
	}
	for object, position := range examples {
		if !object.IsCallable() {
			return nil, position.Errorf("%s is not an atom", show(object))
		}
		return []definite.Predicate{{Symbol: object.Symbol(), Position: position}}, nil
	}
	return nil, f.Position.Errorf("the bias names no predicate to learn; add one, as in %s", exampleOf("head_pred"))
}

// tuple is a declaration type(P, Tuple) or direction(P, Tuple).
type tuple struct {
	asp.Fact
	members []*herbrand.Term
}

// tuples returns the declarations of one kind in order, and by predicate.
func (f *File) tuples(kind string) ([]tuple, map[herbrand.Symbol][]tuple, error) {
	var all []tuple
	bySymbol := map[herbrand.Symbol][]tuple{}
	for _, fact := range f.facts(kind, 2) {
		t := tuple{fact, fact.Atom.Args()[1:]}
		if given := fact.Atom.Arg(1); given.IsCallable() && given.Text() == parser.Tuple {
			t.members = given.Args()
		} else if elements, tail := given.Elements(); tail.IsNil() {
			t.members = elements
		}
		if fact.Atom.Arg(0).Kind() != herbrand.KindName {
			return nil, nil, malformed(fact, "expected the name of a predicate and a tuple")
		}
		all, bySymbol[t.symbol()] = append(all, t), append(bySymbol[t.symbol()], t)
	}
	return all, bySymbol, nil
}

func (t tuple) symbol() herbrand.Symbol {
	return herbrand.NewSymbol(t.Atom.Arg(0).Text(), len(t.members))
}

// tuplesFor returns the tuple of one kind for each predicate, or nil if none has
// one. A predicate without arguments needs none.
func (f *File) tuplesFor(kind string, predicates []definite.Predicate) ([]tuple, error) {
	all, bySymbol, err := f.tuples(kind)
	if all == nil {
		return nil, err
	}
	found := make([]tuple, len(predicates))
	var missing []definite.Predicate
	for i, p := range predicates {
		switch given := bySymbol[p.Symbol]; {
		case len(given) == 1:
			found[i] = given[0]
		case len(given) > 1:
			return nil, given[1].Position.Errorf("%v has a second %s: %s disagrees with %s on line %d",
				p.Symbol, kind, show(given[1].Atom), show(given[0].Atom), given[0].Position.Line)
		case p.Symbol.Arity() > 0:
			missing = append(missing, p)
		}
	}
	if missing != nil {
		return nil, missingTuples(kind, missing, all, predicates)
	}
	return found, nil
}

func missingTuples(kind string, missing []definite.Predicate, all []tuple, declared []definite.Predicate) error {
	var spare, names []string
	first := missing[0]
	for _, t := range all {
		if slices.ContainsFunc(declared, func(p definite.Predicate) bool { return p.Symbol == t.symbol() }) {
			continue
		}
		if spare = append(spare, t.symbol().Name()); t.symbol().Name() == first.Symbol.Name() {
			return wrongLength(t, first)
		}
	}
	for _, p := range missing {
		names = append(names, p.Symbol.String())
	}
	return first.Position.Errorf("no %s is declared for %s; once one predicate has a %[1]s, as on line %[3]d, all need one%s",
		kind, spelling.List(names), all[0].Position.Line, spelling.Hint(first.Symbol.Name(), spare...))
}

func wrongLength(t tuple, p definite.Predicate) error {
	return t.Position.Errorf("%s has a tuple of length %d, but line %d declares %v", show(t.Atom), len(t.members), p.Position.Line, p.Symbol)
}

// addTypes gives the predicates their types, and reports whether the bias has any.
func (f *File) addTypes(predicates []definite.Predicate) (bool, error) {
	tuples, err := f.tuplesFor("type", predicates)
	for i, t := range tuples {
		predicates[i].Types = make([]definite.Type, len(t.members))
		for place, member := range t.members {
			predicates[i].Types[place] = typeOf(member)
		}
	}
	return tuples != nil, err
}

func typeOf(t *herbrand.Term) definite.Type { return definite.Type(t.String()) }

func (t tuple) modes() ([]herbrand.Mode, error) {
	modes := make([]herbrand.Mode, len(t.members))
	for i, member := range t.members {
		var ok bool
		if modes[i], ok = consult.Mode(member); !ok {
			return nil, malformed(t.Fact, "each direction is in or out")
		}
	}
	return modes, nil
}
