// Package library supplies the library predicates that background files expect:
// lists, between/3, bagof/3 and the like. They are written in Prolog, give the
// answers of their namesakes in SWI-Prolog in the same order, and have no side effects.
package library

import (
	_ "embed"
	"sync"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/parser"
)

//go:embed library.pl
var source string

var standard = sync.OnceValue(func() eval.Library {
	return eval.NewLibrary(func() []herbrand.Clause {
		clauses, err := parser.Clauses("library.pl", source)
		if err != nil {
			panic(err) // the text is part of this program
		}
		return clauses
	})
})

// Load returns the program of the given clauses with the library under it. A
// predicate that the clauses define hides the library's, but not from the library.
func Load(clauses []herbrand.Clause, declarations ...eval.Declaration) (*eval.Program, error) {
	return eval.New(standard(), clauses, declarations...)
}
