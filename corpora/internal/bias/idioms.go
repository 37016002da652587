package bias

import (
	"fmt"
	"slices"
	"strings"

	"github.com/thicket/thicket/corpora/internal/asp"
	"github.com/thicket/thicket/corpora/internal/consult"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness/popper/space"
)

// idioms recognises the common constraints that test one clause, which a search
// can apply as it builds clauses. Each is matched up to the names of variables
// and the order of literals.
type idioms struct {
	file   *File
	bias   *space.Bias
	syntax *parser.Reader
}

func newIdioms(f *File, b *space.Bias) *idioms {
	return &idioms{f, b, parser.NewReader("", strings.NewReader(""), parser.Bias)}
}

// constraint reports whether it has put the constraint into the bias.
func (i *idioms) constraint(r *asp.Rule) bool { return i.single(r) || i.required(r) || i.once(r) }

// single is "exactly one variable of type T".
func (i *idioms) single(r *asp.Rule) bool {
	for _, conditions := range []string{"var_type(C,V,Hole)", "clause_var(C,V), var_type(C,V,Hole)", "var_type(C,V,Hole), clause_var(C,V)"} {
		// An invented predicate has no declared types for the test to go by.
		if t, ok := i.match(r.Goals, "clause(C), #count{V : "+conditions+"} != 1"); ok && t.Ground() && !i.bias.Invention {
			i.bias.Single = append(i.bias.Single, typeOf(t))
			return true
		}
	}
	return false
}

// required is "head argument K occurs in the body".
func (i *idioms) required(r *asp.Rule) bool {
	place, ok := i.match(r.Goals, "clause(C), not body_var(C,Hole)")
	if !ok && !i.bias.Recursion {
		// Under recursion this asks for one such clause in the program, not for all.
		place, ok = i.match(r.Goals, "not body_var(_,Hole)")
		ok = ok && slices.Equal(r.Variables, []string{"_"})
	}
	if ok = ok && i.isHeadPlace(place); ok {
		i.bias.Required = append(i.bias.Required, int(place.Int()))
	}
	return ok
}

func (i *idioms) isHeadPlace(t *herbrand.Term) bool {
	return !i.bias.Invention && t.Kind() == herbrand.KindInteger && t.Int() >= 0 && t.Int() < int64(i.bias.Heads[0].Atom.Arity())
}

// once is "each of these predicates occurs at most once in a body".
func (i *idioms) once(r *asp.Rule) bool {
	const count = "clause(C), #count{Vars : body_literal(C,Hole,A,Vars)} > 1"
	var names []*herbrand.Term
	if name, ok := i.match(r.Goals, count); ok && name.Ground() {
		names = append(names, name)
	}
	for at, guard := range r.Goals {
		facts := i.file.rules[guard.Symbol()]
		name, ok := i.match(slices.Delete(slices.Clone(r.Goals), at, at+1), count)
		if !ok || !name.IsVar() || guard.Arity() != 1 || !guard.Arg(0).Equal(name) ||
			slices.ContainsFunc(facts, func(fact *asp.Rule) bool { return fact.Goals != nil }) {
			continue
		}
		for _, fact := range facts {
			names = append(names, fact.Head.Arg(0))
		}
		i.file.used[guard.Symbol()] = true
	}
	var symbols []herbrand.Symbol
	for _, name := range names {
		found := i.named(name)
		if name.Kind() != herbrand.KindName || len(found) > 1 || i.bias.Invention && len(found) == 0 {
			return false
		}
		symbols = append(symbols, found...)
	}
	i.bias.Once = append(i.bias.Once, symbols...)
	return names != nil
}

// named returns the predicates of the bias that have the given name.
func (i *idioms) named(name *herbrand.Term) []herbrand.Symbol {
	var symbols []herbrand.Symbol
	for _, mode := range slices.Concat(i.bias.Heads, i.bias.Body) {
		if name.Is(mode.Atom.Text(), 0) {
			symbols = append(symbols, mode.Atom.Symbol())
		}
	}
	return symbols
}

// pin is a rule for bad_body that says "this argument of P is head argument K".
// It reports whether it has put the rule into the bias.
func (i *idioms) pin(r *asp.Rule) bool {
	tuple := slices.IndexFunc(r.Goals, func(g *herbrand.Term) bool {
		return g.Is("=", 2) && g.Arg(1).Arity() > 0 && g.Arg(1).Text() == parser.Tuple
	})
	if tuple < 0 || !r.Head.Is("bad_body", 2) || r.Head.Arg(0).Kind() != herbrand.KindName || !r.Head.Arg(1).Equal(r.Goals[tuple].Arg(0)) {
		return false
	}
	arity := r.Goals[tuple].Arg(1).Arity()
	if arity > consult.MaxArity {
		return false
	}
	for place := range arity {
		members := strings.Repeat("_,", place) + "V," + strings.Repeat("_,", arity-1-place)
		target, ok := i.match(r.Goals, "vars(_,Vars), Vars = ("+members+"), V != Hole")
		if !ok {
			target, ok = i.match(r.Goals, fmt.Sprintf("vars(%d,Vars), Vars = (%s), V != Hole", arity, members))
		}
		if ok && i.isHeadPlace(target) {
			symbol := herbrand.NewSymbol(r.Head.Arg(0).Text(), arity)
			i.bias.Pins = append(i.bias.Pins, space.Pin{Predicate: symbol, Place: place, HeadPlace: int(target.Int())})
			return true
		}
	}
	return false
}

// match returns what Hole stands for, if some order of the goals is the pattern
// with its other variables renamed apart from each other and from that.
func (i *idioms) match(goals []*herbrand.Term, pattern string) (*herbrand.Term, bool) {
	const longestPattern = 3
	if len(goals) > longestPattern {
		return nil, false
	}
	sentence, err := i.syntax.Sentence("", pattern)
	if err != nil {
		return nil, false
	}
	wanted, hole := parser.Split(sentence.Term, ","), slices.Index(sentence.Variables, "Hole")
	if len(wanted) != len(goals) {
		return nil, false
	}
	for order := range permutations(len(goals)) {
		s, matches := make(herbrand.Substitution, len(sentence.Variables)), true
		for at, goal := range order {
			matches = matches && s.Match(wanted[at], goals[goal])
		}
		for v := 0; matches && v < len(s); v++ {
			matches = (v == hole || s[v].IsVar()) && slices.IndexFunc(s, s[v].Equal) == v
		}
		if matches {
			return s[hole], true
		}
	}
	return nil, false
}
