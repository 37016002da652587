package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/thicket/thicket/revise"
	"github.com/thicket/thicket/revise/formula"
	"github.com/thicket/thicket/revise/teacher"
)

// revisedJSON is the result of a run that found the target.
type revisedJSON struct {
	Formula string   `json:"formula"`
	Clauses []string `json:"clauses,omitzero"`
	runJSON
	Distance int        `json:"distance"`
	Bound    int        `json:"bound"`
	Edits    []editJSON `json:"edits"`
}

// runJSON is what every run has. One that fails has no "formula".
type runJSON struct {
	Membership  int    `json:"membership_queries"`
	Equivalence int    `json:"equivalence_queries"`
	Status      string `json:"status"`
}

type editJSON struct {
	Edit     string `json:"edit"`
	Term     int    `json:"term,omitzero"`
	Variable string `json:"variable,omitzero"`
	Value    *bool  `json:"value,omitzero"` // the one that satisfies the literal
}

type unrevisedJSON struct {
	runJSON
	Hypothesis string       `json:"hypothesis,omitzero"`
	Conflict   []answerJSON `json:"conflict,omitzero"`
}

type answerJSON struct {
	Query          int      `json:"query"`
	True           []string `json:"true"`
	Value          bool     `json:"value"`
	Counterexample bool     `json:"counterexample"`
}

// report prints a theory that can be read again, after comments that tell how it came about.
func (r *reviseRun) report(result revise.Result) error {
	if r.json {
		return r.emit(r.revisedJSON(result))
	}
	e, p := result.Distance(), r.problem
	r.printf("%% Revision distance: %s.\n", plural(e, "edit"))
	for _, change := range result.Changes {
		r.printChange(change)
	}
	if r.theory.Head != nil && p.Class == revise.ReadOnce {
		r.printClauseDiff(result.Formula)
	}
	r.printf("%% Queries: %d (%d membership, %d equivalence). Bound: %s.\n",
		result.Queries.Total(), result.Queries.Membership, result.Queries.Equivalence, p.ExplainBound(e))
	for _, line := range r.theory.Lines(result.Formula) {
		r.printf("%s\n", line)
	}
	return nil
}

func (r *reviseRun) printChange(change revise.Change) {
	u := r.problem.Universe
	var edits []string
	for _, edit := range change.Edits {
		edits = append(edits, describeEdit(u, edit))
	}
	heading := strings.Join(edits, ", ")
	if len(edits) == 0 {
		heading = "dropped as redundant, which takes no edit"
	}
	if change.Term > 0 {
		heading = fmt.Sprintf("term %d: %s", change.Term, heading)
	}
	r.printf("%% %s\n", heading)
	switch {
	case change.Term > 0:
		r.printDiff("-", r.theory.Disjuncts(change.Before))
		r.printDiff("+", r.theory.Disjuncts(change.After))
	case r.theory.Head == nil:
		r.printDiff("-", r.theory.Lines(change.Before))
		r.printDiff("+", r.theory.Lines(change.After))
	}
}

func describeEdit(u *formula.Universe, edit revise.Edit) string {
	switch edit.Kind {
	case revise.AddLiteral:
		return "add " + u.Write(edit.Literal.Formula())
	case revise.DeleteLiteral:
		return "delete " + u.Write(edit.Literal.Formula())
	case revise.Fix:
		return fmt.Sprintf("fix %s to %t", u.Spell(edit.Literal.Variable()), !edit.Literal.Negated())
	}
	return "delete it"
}

// printClauseDiff shows the clauses that are gone, then those that are new.
func (r *reviseRun) printClauseDiff(revised formula.Formula) {
	without := func(lines, others []string) []string {
		sorted := slices.Sorted(slices.Values(others))
		return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
			_, found := slices.BinarySearch(sorted, line)
			return found
		})
	}
	before, after := r.theory.Lines(r.theory.Formula), r.theory.Lines(revised)
	r.printDiff("-", without(before, after))
	r.printDiff("+", without(after, before))
}

func (r *reviseRun) printDiff(mark string, lines []string) {
	for _, line := range lines {
		r.printf("%%   %s %s\n", mark, formula.Abridge(line))
	}
}

func (r *reviseRun) revisedJSON(result revise.Result) revisedJSON {
	u := r.problem.Universe
	out := revisedJSON{
		Formula:  u.Write(result.Formula),
		runJSON:  runJSON{result.Queries.Membership, result.Queries.Equivalence, "ok"},
		Distance: result.Distance(),
		Bound:    r.problem.Bound(result.Distance()),
		Edits:    []editJSON{},
	}
	if r.theory.Head != nil {
		out.Clauses = r.theory.Lines(result.Formula)
	}
	for _, change := range result.Changes {
		for _, edit := range change.Edits {
			e := editJSON{Edit: edit.Kind.String(), Term: change.Term}
			if edit.Kind != revise.DeleteTerm {
				e.Variable, e.Value = u.Name(edit.Literal.Variable()), new(!edit.Literal.Negated())
			}
			out.Edits = append(out.Edits, e)
		}
	}
	return out
}

// reportFailure prints what a run that stopped or met a conflict had established,
// and returns its error.
func (r *reviseRun) reportFailure(ctx context.Context, result revise.Result, err error) error {
	u := r.problem.Universe
	out := unrevisedJSON{runJSON: runJSON{Membership: result.Queries.Membership, Equivalence: result.Queries.Equivalence}}
	switch {
	case errors.Is(err, revise.ErrOutsideClass):
		out.Status = "outside_class"
	case errors.Is(err, revise.ErrContradiction):
		out.Status = "contradiction"
	case errors.Is(err, teacher.ErrStopped) || ctx.Err() != nil:
		out.Status = "stopped"
	default:
		return err
	}
	if out.Status == "stopped" && result.Hypothesis != nil {
		out.Hypothesis = u.Write(*result.Hypothesis)
	}
	if !r.json {
		if out.Hypothesis != "" {
			r.printf("%% Stopped. Queries answered: %d. The last hypothesis, not accepted:\n", result.Queries.Total())
			r.printDiff("?", r.theory.Lines(*result.Hypothesis))
		}
		return err
	}
	if conflict, ok := errors.AsType[*revise.Conflict](err); ok {
		for _, a := range conflict.Answers {
			out.Conflict = append(out.Conflict, answerJSON{a.Query, u.Names(a.Assignment), a.Value, a.Counterexample})
		}
	}
	return errors.Join(err, r.emit(out))
}
