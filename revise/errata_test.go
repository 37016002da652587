package revise_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/thicket/thicket/internal/revision"
	"github.com/thicket/thicket/revise"
	"github.com/thicket/thicket/revise/formula"
	"github.com/thicket/thicket/revise/teacher"
)

// scripted gives the first of the listed vectors that is a counterexample and has
// not been given yet, and failing that the least counterexample.
func scripted(in revision.Instance, vectors string) revise.Teacher {
	var script []formula.Set
	for vector := range strings.FieldsSeq(vectors) {
		var x formula.Set
		for v, bit := range vector {
			if bit == '1' {
				x = x.With(formula.Variable(v))
			}
		}
		script = append(script, x)
	}
	return tabulator{in, func(all []formula.Set) formula.Set {
		for i, x := range script {
			if slices.ContainsFunc(all, x.Equal) {
				script = slices.Delete(script, i, i+1)
				return x
			}
		}
		return all[0]
	}}
}

// The rows are those of the table of departures in docs/revision.md.
func TestErrata(t *testing.T) {
	for _, row := range []struct {
		name            string
		class           revise.Class
		n               int
		initial, target string
		distance        int
		counterexamples string
	}{
		{"M2", revise.MonotoneDNF, 3, "a&b | c", "a&b | a&c", 1, "101 110"},
		{"M3", revise.MonotoneDNF, 3, "a&b | c", "c | a&b", 0, ""},
		{"U1", revise.UnateDNF, 3, "a | b", "a | b&!c", 1, "100 010 011"},
		{"U2", revise.UnateDNF, 3, "a&b | a&c", "b | a&c", 1, "110 010 101"},
		{"U3", revise.UnateDNF, 3, "a | b", "a | b&c", 1, "011 110 110 110"},
		{"U4", revise.UnateDNF, 3, "a&b | a&c", "b | a&c", 1, "110 010 101 101"},
		{"U5", revise.UnateDNF, 4, "a | b", "!c | !d", 4, "0000 0011 0011 0011"},
		{"U6", revise.UnateDNF, 3, "a | b", "a&b | !c", 3, "000 111 011"},
		{"U6 within Lemma 8", revise.UnateDNF, 4, "a | b", "a&!c | a&b&!d", 3, "1000 1110 1111"},
		{"U6 with two negated outside variables", revise.UnateDNF, 4, "a | b", "a&b&!c | !c&!d", 5, ""},
		{"U7", revise.UnateDNF, 3, "a&b | a&c", "b | a&c", 1, "111 101 100 010"},
		{"R1", revise.ReadOnce, 2, "a & b", "a & true", 1, "10"},
		{"R2", revise.ReadOnce, 4, "a & (b & (c & d))", "a", 3, "1000"},
		{"R2 with gates that do not merge", revise.ReadOnce, 5, "a & (b | c & (d | e))", "a", 1, "10000"},
		{"R3 false", revise.ReadOnce, 1, "a", "false", 1, "1"},
		{"R3 true", revise.ReadOnce, 1, "a", "true", 1, "0"},
	} {
		t.Run(row.name, func(t *testing.T) {
			for _, in := range withAlgorithms(instance(row.class, row.n, row.initial, row.target)) {
				if got := check(t, in, scripted(in, row.counterexamples)).Distance(); got != row.distance {
					t.Errorf("%v: distance %d, want %d", in.Algorithm, got, row.distance)
				}
				switch {
				case in.Algorithm != revise.Reference || in.Class == revise.ReadOnce:
					everySequence(in, func(oracle revise.Teacher) { check(t, in, oracle) })
				case !revise.SucceedsWithin(t.Context(), in.Problem, scripted(in, row.counterexamples), row.distance):
					t.Error("the distance was not budget enough")
				case row.n == 3:
					checkBudget(t, in, row.distance)
				}
			}
		})
	}
}

// M1: if deletions were free, this teacher would force an equivalence query for
// each variable, by giving away one at a time.
func TestDeletionsAreCharged(t *testing.T) {
	for _, n := range []int{16, 256, 4096} {
		u := must(formula.Numbered(n))
		all := u.Names(u.All())
		in := revision.Instance{
			Problem: revise.Problem{Class: revise.MonotoneDNF, Initial: must(u.Parse(strings.Join(all, "&") + " | x1")), Universe: u},
			Target:  must(u.Parse("x1&x2&x3 | " + strings.Join(all[1:], "&"))),
		}
		for _, in.Algorithm = range []revise.Algorithm{revise.Default, revise.Reference} {
			if result := checkPolicy(t, in, teacher.Greatest, 0); result.Distance() != 3 || result.Queries.Equivalence > 12 {
				t.Errorf("n = %d, %v: %d edits, %+v", n, in.Algorithm, result.Distance(), result.Queries)
			}
		}
	}
}
