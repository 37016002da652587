package brute

import (
	"slices"
	"strings"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
)

type stringAtom struct {
	predicate herbrand.Symbol
	arguments []text
}

type stringClause struct {
	named
	head stringAtom
	body []stringAtom
}

// EFS returns the length-bounded elementary formal systems of at most m clauses
// with at most k body atoms, for atoms of at most n letters.
func EFS(alphabet string, predicates []herbrand.Symbol, m, k, n int) Oracle {
	o := Oracle{MaxRules: m, Language: func(p thickness.Program) func(thickness.Object) bool {
		return func(x thickness.Object) bool { return derives(p, x, nil) }
	}}
	for _, head := range atomsOver(predicates, patterns(alphabet, n)) {
		symbols := head.symbols()
		atoms := atomsOver(predicates, texts(slices.Concat([]rune(alphabet), variablesUpTo(symbols.variables())), len(symbols)))
		var extend func(body, rest []stringAtom)
		extend = func(body, rest []stringAtom) {
			if !lengthBounded(symbols, body) {
				return
			}
			o.Rules = append(o.Rules, newStringClause(head, body))
			for i := 0; i < len(rest) && len(body) < k; i++ {
				extend(append(slices.Clone(body), rest[i]), rest[i+1:])
			}
		}
		extend(nil, atoms)
	}
	return o
}

// atomsOver returns each way to cut one of the texts into a predicate's arguments.
func atomsOver(predicates []herbrand.Symbol, all []text) (atoms []stringAtom) {
	var cut func(a stringAtom, t text)
	cut = func(a stringAtom, t text) {
		if len(a.arguments) == a.predicate.Arity() && len(t) == 0 {
			atoms = append(atoms, a)
		}
		for n := 1; n <= len(t) && len(a.arguments) < a.predicate.Arity(); n++ {
			cut(stringAtom{a.predicate, append(slices.Clone(a.arguments), t[:n])}, t[n:])
		}
	}
	for _, predicate := range predicates {
		for _, t := range all {
			cut(stringAtom{predicate: predicate}, t)
		}
	}
	return atoms
}

// StringAtoms returns every atom of a predicate with at most n letters in all.
func StringAtoms(alphabet string, predicate herbrand.Symbol, n int) (objects []thickness.Object) {
	for _, a := range atomsOver([]herbrand.Symbol{predicate}, texts([]rune(alphabet), n)) {
		objects = append(objects, a.term())
	}
	return objects
}

func (a stringAtom) symbols() text { return slices.Concat(a.arguments...) }

func (a stringAtom) term() *herbrand.Term {
	arguments := make([]*herbrand.Term, len(a.arguments))
	for i, t := range a.arguments {
		arguments[i] = t.term()
	}
	return herbrand.Apply(a.predicate, arguments...)
}

// lengthBounded reports whether the body atoms together are ≼ the head.
func lengthBounded(head text, body []stringAtom) bool {
	left, length := slices.Clone(head), 0
	for _, a := range body {
		for _, s := range a.symbols() {
			if length++; s >= 0 {
				continue
			}
			i := slices.Index(left, s)
			if i < 0 {
				return false
			}
			left = slices.Delete(left, i, i+1)
		}
	}
	return length <= len(head)
}

func newStringClause(head stringAtom, body []stringAtom) stringClause {
	size := thickness.Size{Literals: 1 + len(body), Symbols: len(head.symbols()), Variables: head.symbols().variables()}
	var calls []string
	for _, a := range body {
		calls = append(calls, a.term().String())
		size.Symbols += len(a.symbols())
	}
	slices.Sort(calls)
	written := strings.TrimSuffix(head.term().String()+" :- "+strings.Join(calls, ", "), " :- ") + "."
	return stringClause{named{written, size}, head, body}
}

// derives looks for a proof of goal in which no atom is its own ancestor. A
// smallest proof is of that kind, and there are finitely many.
func derives(p thickness.Program, goal *herbrand.Term, ancestors []*herbrand.Term) bool {
	if slices.ContainsFunc(ancestors, goal.Equal) {
		return false
	}
	return slices.ContainsFunc(p, func(r thickness.Rule) bool {
		c := r.(stringClause)
		values := make([]string, c.size.Variables)
		var match func(i int) bool
		match = func(i int) bool {
			if i < goal.Arity() {
				return c.head.arguments[i].match(goal.Arg(i).Text(), values, func() bool { return match(i + 1) })
			}
			return !slices.ContainsFunc(c.body, func(a stringAtom) bool {
				return !derives(p, a.ground(values), append(ancestors, goal))
			})
		}
		return c.head.predicate == goal.Symbol() && match(0)
	})
}

func (a stringAtom) ground(values []string) *herbrand.Term {
	arguments := make([]*herbrand.Term, len(a.arguments))
	for i, t := range a.arguments {
		var word strings.Builder
		for _, s := range t {
			if s < 0 {
				word.WriteString(values[-1-s])
			} else {
				word.WriteRune(s)
			}
		}
		arguments[i] = herbrand.String(word.String())
	}
	return herbrand.Apply(a.predicate, arguments...)
}
