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

var standard = sync.OnceValues(func() (eval.Library, error) {
	clauses, err := parser.Clauses("library.pl", source)
	return eval.NewLibrary(clauses), err
})

// Load returns the program of the given clauses with the library under it. A
// predicate that the clauses define hides the library's, but not from the library.
func Load(clauses []herbrand.Clause, declarations ...eval.Declaration) (*eval.Program, error) {
	library, err := standard()
	if err != nil {
		return nil, err
	}
	return eval.New(library, clauses, declarations...)
}
