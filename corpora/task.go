// Package corpora provides tasks: the embedded ones with their informants, and
// those read from Popper folders and Aleph files.
package corpora

import (
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
)

// Task is a class of programs with examples to learn from.
type Task struct {
	// Name is the corpus's name, or the path that the task was read from.
	Name      string
	Framework thickness.Framework
	// Examples are in the order of presentation.
	Examples []Example
	// Background holds the background clauses.
	Background []herbrand.Clause
	// BackgroundFile is a Prolog file on disk that holds them, if there is one.
	BackgroundFile string
	// Definition holds the texts that define the class: the bias and the background.
	Definition []string
	// Warnings are about input that was accepted but is probably not meant.
	Warnings []error
	// Queries holds the query(Atom) lines of the example file.
	Queries []Query

	operators []herbrand.Operator
	// frame builds the framework over another background. It is nil for a class that has none.
	frame func(background []herbrand.Clause) (thickness.Framework, error)
}

// Query asks for a prediction without giving a label.
type Query struct {
	Object   thickness.Object
	Position herbrand.Position
	// After is the number of examples that come before it.
	After int
}

// Example is a labelled object with the place where it was read.
type Example struct {
	thickness.Example
	Position herbrand.Position
}

// Options change how a task is read. The zero value changes nothing.
type Options struct {
	// Each limit that is set overrides the one in the bias.
	MaxClauses, MaxBody, MaxVars, MaxDepth, MaxBuild definite.Limit
	// Order is the one in which the task will be searched. By size and without
	// recursion, a bias's max_clauses bounds nothing, as in Popper.
	Order thickness.Order
	// ExampleFile, if not empty, is read in place of the task's own examples.
	ExampleFile string
	// Streamed says that the examples will come later, so the task need have none.
	// Those that it has still give the default symbols.
	Streamed bool
}
