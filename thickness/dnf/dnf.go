// Package dnf is the framework of monotone DNF formulas. An object is an
// assignment, written as the list of its true variables, such as [x1,x3]. A rule
// is a term, such as x1 & x3 or the empty term true, and a program of m terms is
// their disjunction.
//
// The search is complete. Counting lists neither programs nor terms: it groups
// the terms by the examples that they cover, a variable at a time.
package dnf

import (
	"fmt"
	"slices"
	"strings"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/internal/union"
)

// defaultTerms is m if none is given. Levels above the least cost nothing.
const defaultTerms = 3

type framework struct{ maxRules int }

// New returns the monotone DNF formulas of at most m terms, by default three.
func New(m definite.Limit) (thickness.Framework, error) {
	f := framework{m.Or(defaultTerms)}
	return f, thickness.CheckMaxRules(f.maxRules)
}

func (f framework) Class() thickness.Class { return thickness.NewClass("monotone_dnf", f.maxRules) }

func (framework) Check(x thickness.Object) error {
	elements, tail := x.Elements()
	if !tail.IsNil() {
		return fmt.Errorf("%v is not a list of true variables, such as [x1,x3]", x)
	}
	for _, v := range elements {
		if v.Kind() != herbrand.KindName && v.Kind() != herbrand.KindInteger || v.Is(emptyTerm, 0) {
			return fmt.Errorf("%v cannot be a variable: use an integer, or a name other than %s", v, emptyTerm)
		}
	}
	return nil
}

func (framework) Language(p thickness.Program) thickness.Language {
	return thickness.Decidable(func(x thickness.Object) bool {
		assignment := variablesOf(x)
		return slices.ContainsFunc(p, func(r thickness.Rule) bool { return assignment.includes(r.(term).variables) })
	})
}

func (f framework) NewSearch(sample *thickness.Sample, options thickness.Options) thickness.Search {
	return union.NewSearch(space{}, f.maxRules, sample, options)
}

// variables is a set of variables, as their sorted texts.
type variables []string

func variablesOf(x thickness.Object) variables {
	elements, _ := x.Elements()
	set := make(variables, len(elements))
	for i, v := range elements {
		set[i] = v.String()
	}
	slices.Sort(set)
	return slices.Compact(set)
}

func (s variables) has(v string) bool {
	_, found := slices.BinarySearch(s, v)
	return found
}

func (s variables) includes(t variables) bool {
	return !slices.ContainsFunc(t, func(v string) bool { return !s.has(v) })
}

const emptyTerm = "true"

// A term is the conjunction of its variables. Among terms of one size, the order
// of the texts is that of the lists of variables.
type term struct{ variables variables }

func (t term) String() string {
	if len(t.variables) == 0 {
		return emptyTerm
	}
	return strings.Join(t.variables, " & ")
}

func (t term) Size() thickness.Size { return thickness.Size{Literals: 1, Symbols: len(t.variables)} }
