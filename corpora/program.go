package corpora

import (
	"path/filepath"

	"github.com/thicket/thicket/corpora/internal/consult"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
)

// Program is a Prolog file with what its directives declare.
type Program struct {
	Clauses []herbrand.Clause
	// Modes holds the declarations :- mode(append(+, +, -)).
	Modes herbrand.Modes
	// Dynamic and Tabled hold the predicates so declared.
	Dynamic, Tabled []herbrand.Symbol
	// Syntax has the file's operators, for reading queries about it.
	Syntax *parser.Reader
	// Warnings are about input that was accepted but is probably not meant.
	Warnings []error
}

// ReadProgram reads a Prolog file and those that it includes. No directive is run.
func ReadProgram(path string) (*Program, error) {
	loader := consult.NewLoader(consult.Disk{}, parser.Prolog)
	if err := loader.Load(filepath.ToSlash(path)); err != nil {
		return nil, err
	}
	return &Program{loader.Clauses, loader.Modes, loader.Dynamic, loader.Tabled, loader.Syntax(), loader.Warnings}, nil
}
