package recursive_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
)

var sweep = flag.Int("sweep", 1, "multiplies the number of tasks that are compared with brute force")

// Brute force goes up to these sizes. The search must agree that there is nothing
// within them before it may return anything larger.
const (
	bruteLiterals          = 9
	bruteInventionLiterals = 8
	bruteClauses           = 2
)

func TestAgreesWithBruteForce(t *testing.T) {
	for _, kind := range []struct {
		name      string
		invention bool
		order     thickness.Order
		tasks     int
	}{
		{"recursion by size", false, thickness.BySize, 150},
		{"recursion by clauses", false, thickness.ByRules, 150},
		{"invention by size", true, thickness.BySize, 50},
		{"invention by clauses", true, thickness.ByRules, 50},
	} {
		t.Run(kind.name, func(t *testing.T) {
			calling := 0
			for seed := range kind.tasks * *sweep {
				random := rand.New(rand.NewPCG(uint64(seed), uint64(kind.order)))
				if compareWithBruteForce(t, newTinyTask(random, kind.invention), random, kind.order) {
					calling++
				}
			}
			t.Logf("%d of %d optima call a learned predicate", calling, kind.tasks**sweep)
			if calling == 0 {
				t.Error("the tasks do not exercise the search")
			}
		})
	}
}

// compareWithBruteForce reports whether the optimum calls a learned predicate.
func compareWithBruteForce(t *testing.T, tiny *tinyTask, random *rand.Rand, order thickness.Order) bool {
	t.Helper()
	bias, background, examples := tiny.files(random)
	task := load(t, bias, background, examples)
	maxClauses, maxLiterals := bruteLiterals, bruteLiterals
	if order == thickness.ByRules {
		maxClauses = bruteClauses
	} else if tiny.invented != nil {
		maxLiterals = bruteInventionLiterals
	}
	want, found := tiny.optimum(order == thickness.ByRules, maxClauses, maxLiterals)

	got, err := learnWithin(t, task, order, maxClauses, maxLiterals)
	if err != nil && !errors.Is(err, errBeyond) || got.Doubt != "" {
		t.Fatalf("error %v, doubt %q on\n%s%s%s", err, got.Doubt, bias, background, examples)
	}
	if err != nil {
		got.Program = nil
	}
	want.left = 0 // it has done its part in choosing among ties
	if have := costOf(got.Program); have != want {
		t.Fatalf("{%v} costs %+v, but brute force finds %+v on\n%s%s%s", got.Program, have, want, bias, background, examples)
	}
	if !found {
		return false
	}
	mustFit(t, task, got.Program)
	if online := learnOnline(t, task, order); online.String() != got.Program.String() {
		t.Fatalf("online gives {%v} and batch {%v} on\n%s%s%s", online, got.Program, bias, background, examples)
	}
	return callsLearned(got.Program)
}

func costOf(program thickness.Program) cost {
	c := cost{clauses: len(program), literals: program.Size().Literals}
	clauses, _ := definite.Clauses(program)
	for _, clause := range clauses {
		counts := make([]int, clause.CountVariables())
		for _, atom := range clause.Atoms() {
			for _, v := range atom.Args() {
				counts[v.Index()]++
			}
		}
		c.singletons += len(slices.DeleteFunc(counts, func(n int) bool { return n != 1 }))
	}
	return c
}

func callsLearned(program thickness.Program) bool {
	clauses, _ := definite.Clauses(program)
	for _, caller := range clauses {
		for _, called := range clauses {
			if slices.ContainsFunc(caller.Body, called.Head.SameRoot) {
				return true
			}
		}
	}
	return false
}
