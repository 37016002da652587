package main

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/classes"
	"github.com/thicket/thicket/herbrand/library"
)

func newClassifyCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use:   "classify PROGRAM",
		Short: "Say which of the five clause classes hold a Prolog program",
		Long: `Say whether a Prolog file is linear, hereditary, reductive, linearly-covering and
linearly-moded. A linearly-moded program comes with its witness J, and each "no"
with a clause and what is wrong with it.

Declare modes as in  :- mode(append(+, +, -)).  The others are inferred from the
order in which the bodies are written, and the last two answers are for those modes.`,
		Example: "  thicket classify qsort.pl\n  thicket classify qsort.pl --json",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			file, err := s.readProgram(command.Context(), args[0])
			if err != nil {
				return err
			}
			s.progress.setf("classifying %s", args[0])
			c, err := classify(command.Context(), file)
			if s.json {
				return errors.Join(s.emit(c.asJSON()), err)
			}
			c.print(s)
			return err
		},
	}
}

type classification struct {
	declared, modes herbrand.Modes
	witness         classes.Witness // for linearly_moded, or nil
	// rejections has nil for a class that holds the program, and lacks an undecided one.
	rejections map[classes.Class]*classes.Rejection
}

// classify stops at the first class that it cannot decide. The moded ones come last.
func classify(ctx context.Context, file *corpora.Program) (classification, error) {
	c := classification{declared: file.Modes, rejections: map[classes.Class]*classes.Rejection{}}
	borrowed, err := library.Borrowed(file.Clauses)
	if err != nil {
		return c, err
	}
	clauses := slices.Concat(file.Clauses, borrowed)
	var noModes error
	c.modes, noModes = classes.InferModes(ctx, clauses, file.Modes)
	if _, rejected := errors.AsType[*classes.Rejection](noModes); rejected {
		noModes = nil // each class gives its own rejection
	}
	for _, class := range classes.All() {
		if class.IsModed() && noModes != nil {
			return c, noModes
		}
		witness, err := class.Check(ctx, clauses, c.modes)
		rejection, rejected := errors.AsType[*classes.Rejection](err)
		if err != nil && !rejected {
			return c, err
		}
		c.rejections[class] = rejection
		if class == classes.LinearlyModed {
			c.witness = witness
		}
	}
	return c, nil
}

// predicates returns those that have arguments, and so modes, by name.
func (c classification) predicates() []herbrand.Symbol {
	all := slices.SortedFunc(maps.Keys(c.modes), func(p, q herbrand.Symbol) int {
		return cmp.Or(strings.Compare(p.Name(), q.Name()), p.Arity()-q.Arity())
	})
	return slices.DeleteFunc(all, func(p herbrand.Symbol) bool { return p.Arity() == 0 })
}

func (c classification) signs(p herbrand.Symbol) []string {
	signs := make([]string, p.Arity())
	for i, mode := range c.modes[p] {
		signs[i] = [...]string{herbrand.In: "+", herbrand.Out: "-"}[mode]
	}
	return signs
}

func (c classification) print(s *session) {
	for _, class := range classes.All() {
		switch r, decided := c.rejections[class]; {
		case !decided:
			s.printf("%-18v unknown\n", class)
		case r != nil:
			s.printf("%-18v no\n  %v: %v\n  %s\n", class, r.Clause.Position, r.Clause, r.Reason)
		default:
			s.printf("%-18v yes\n", class)
		}
	}
	for i, p := range c.predicates() {
		if i == 0 {
			s.printf("\n")
		}
		s.printf("%v has modes (%s)", p, strings.Join(c.signs(p), ","))
		if c.declared[p] == nil {
			s.printf(", inferred")
		}
		if _, ok := c.witness[p]; ok {
			s.printf("; %s", c.witness.FormatJ(p))
		}
		s.printf("\n")
	}
}

type classificationJSON struct {
	Linear           *bool `json:"linear"`
	Hereditary       *bool `json:"hereditary"`
	Reductive        *bool `json:"reductive"`
	LinearlyCovering *bool `json:"linearly_covering"`
	LinearlyModed    *bool `json:"linearly_moded"`

	Modes    map[string][]string `json:"modes"`
	Inferred []string            `json:"inferred"`
	// J counts positions from 1, and is null unless the program is linearly-moded.
	J       map[string][]int         `json:"j"`
	Reasons map[string]rejectionJSON `json:"reasons"`
}

type rejectionJSON struct {
	Position string `json:"position"`
	Clause   string `json:"clause"`
	Reason   string `json:"reason"`
}

func (c classification) asJSON() classificationJSON {
	in := func(class classes.Class) *bool {
		if r, decided := c.rejections[class]; decided {
			return new(r == nil)
		}
		return nil
	}
	result := classificationJSON{
		Linear: in(classes.Linear), Hereditary: in(classes.Hereditary), Reductive: in(classes.Reductive),
		LinearlyCovering: in(classes.LinearlyCovering), LinearlyModed: in(classes.LinearlyModed),
		Modes: map[string][]string{}, Inferred: []string{}, Reasons: map[string]rejectionJSON{},
	}
	if c.witness != nil {
		result.J = map[string][]int{}
	}
	for _, p := range c.predicates() {
		if result.Modes[p.String()] = c.signs(p); c.declared[p] == nil {
			result.Inferred = append(result.Inferred, p.String())
		}
		if moding, ok := c.witness[p]; ok {
			result.J[p.String()] = moding.Positions()
		}
	}
	for class, r := range c.rejections {
		if r != nil {
			result.Reasons[class.String()] = rejectionJSON{r.Clause.Position.String(), r.Clause.String(), r.Reason}
		}
	}
	return result
}
