package revise_test

import (
	"strings"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/herbrand/library"
	"github.com/thicket/thicket/internal/revision"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/revise"
	"github.com/thicket/thicket/revise/formula"
	"github.com/thicket/thicket/revise/teacher"
)

// With the true variables added as facts, the least model of the clauses that come
// back has their head exactly when the target holds.
func TestRevisedClausesHaveTheTargetAsLeastModel(t *testing.T) {
	const cup = "cup :- stable, liftable. stable :- flat. liftable :- light, grasp. grasp :- handle. grasp :- small, \\+ hot."
	for _, row := range []struct {
		class           revise.Class
		initial, target string
	}{
		{revise.MonotoneDNF, "ok :- a, b. ok :- c. ok :- d.", "a & e | c & b"},
		{revise.MonotoneDNF, "ok :- base, c. ok :- base, d. base :- a, b.", "a & c | a & d"},
		{revise.MonotoneDNF, "ok :- a.", "false"},
		{revise.UnateDNF, "ok :- a, \\+ b. ok :- c.", "!b & !d | c & a"},
		{revise.UnateDNF, "ok :- a ; b.", "true"},
		{revise.ReadOnce, cup, "flat & light & (handle | !hot)"},
		{revise.ReadOnce, cup, "light & small"},
		{revise.ReadOnce, "ok :- a, \\+ p. p :- b, (c ; d).", "a & (!b | !d)"},
	} {
		u := new(formula.Universe)
		theory := must(u.Read(t.Context(), "theory", strings.NewReader(row.initial)))
		in := revision.Instance{Problem: revise.Problem{Class: row.class, Initial: theory.Formula, Universe: u}, Target: must(u.Parse(row.target))}
		revised := strings.Join(theory.Lines(checkPolicy(t, in, teacher.Random, 1).Formula), "\n")
		for _, x := range revision.Assignments(u.Len()) {
			if proves(t, row.initial, theory, x) != in.Initial.Holds(x) || proves(t, revised, theory, x) != in.Target.Holds(x) {
				t.Errorf("%s, revised to\n%s\ndisagrees with its formula on {%s}", row.initial, revised, u.List(x))
			}
		}
	}
}

func proves(t *testing.T, program string, theory *formula.Theory, x formula.Set) bool {
	u, clauses := theory.Universe(), must(parser.Clauses("program", program))
	var variables []herbrand.Symbol
	for _, name := range u.Names(u.All()) {
		variables = append(variables, herbrand.NewSymbol(name, 0))
	}
	for _, name := range u.Names(x) {
		clauses = append(clauses, herbrand.Clause{Head: herbrand.Name(name)})
	}
	return must(must(library.Load(clauses, eval.Dynamic(variables...))).Holds(t.Context(), theory.Head)) == herbrand.Holds
}
