package library

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/parser"
)

// Borrowed returns the library's clauses for the predicates that a program calls
// without defining them, and for the others given, where those clauses are
// definite. Whether the program lies in a class of definite programs depends on them.
func Borrowed(program []herbrand.Clause, others ...herbrand.Symbol) ([]herbrand.Clause, error) {
	defined := map[herbrand.Symbol]bool{}
	missing := slices.Clone(others)
	for _, clause := range program {
		defined[clause.Head.Symbol()] = true
		for _, goal := range clause.Body {
			if goal.IsCallable() {
				missing = append(missing, goal.Symbol())
			}
		}
	}
	if missing = slices.DeleteFunc(missing, func(p herbrand.Symbol) bool { return defined[p] }); len(missing) == 0 {
		return nil, nil
	}
	clauses, err := parser.Clauses("library.pl", source)
	if err != nil {
		return nil, err
	}
	all, err := eval.New(eval.Library{}, clauses)
	if err != nil {
		return nil, err
	}
	missing = slices.DeleteFunc(missing, func(p herbrand.Symbol) bool { return !all.Defines(p) || !all.Pure(p) })
	borrowed, err := all.Reachable(missing...)
	return slices.DeleteFunc(borrowed, func(c herbrand.Clause) bool { return defined[c.Head.Symbol()] }), err
}
