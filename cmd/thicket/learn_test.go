package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/thicket/thicket/internal/swipl"
)

func TestLearnedFilesRunAsTheyStand(t *testing.T) {
	var chain strings.Builder
	for i := range 2 * maxCopiedClauses {
		fmt.Fprintf(&chain, "parent(%d,%d).\n", i, i+1)
	}
	for name, c := range map[string]struct{ bias, background, examples, directive, goal string }{
		"no positives": {evenBias, "", "neg(even(0)).", ":- dynamic", `\+ even(0)`},
		"a cycle": {
			"class(linear). head_pred(p,2). max_clauses(2).", "",
			"pos(p(a,b)). pos(p(b,a)). pos(p(a,c)). pos(p(d,a)). neg(p(b,c)). neg(p(c,c)). pos(p(a,f(a))). pos(p(g(a),a)). neg(p(d,b)).",
			"p(", `p(e,a), \+ p(e,e)`,
		},
		"a long background": {
			familyBias, chain.String(), "pos(grandparent(1,3)). neg(grandparent(1,2)). neg(grandparent(1,4)). neg(grandparent(3,1)).",
			":- ensure_loaded", "grandparent(7,9)",
		},
		"constraints and accents": {
			"head_pred(été,2). body_pred(up,2). direction(été,(in,out)). direction(up,(in,out)).",
			":- use_module(library(clpfd)).\nup(X,Y) :- Y #= X+1.", "pos(été(1,3)). neg(été(1,2)).", "clpfd", `current_predicate(up/2), up(1,2)`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			run := thicket(t, "", "learn", taskFolder(t, c.bias, c.examples, c.background))
			run.expect(t, statusDone, c.directive)
			swipl.Run(t, run.stdout, c.goal)
		})
	}
}

func TestBareLeavesOutTheBackground(t *testing.T) {
	if run := thicket(t, "", "learn", "reverse", "--bare"); run.status != statusDone || strings.Contains(run.stdout, "\nappend(") {
		t.Errorf("status %d:\n%s", run.status, run.stdout)
	}
	thicket(t, "", "learn", "reverse").expect(t, statusDone, "\nappend(")
}

func TestMaxClausesWithoutRecursionIsReadAsPopperReadsIt(t *testing.T) {
	dir := folder(t, map[string]string{
		"bias.pl": "head_pred(p,1). body_pred(a,1). body_pred(b,1). max_clauses(1).",
		"bk.pl":   "a(1). b(2).",
		"exs.pl":  "pos(p(1)). pos(p(2)). neg(p(3)).",
	})
	thicket(t, "", "learn", dir).expect(t, statusDone, "2 rules", "max_clauses 64")
	thicket(t, "", "learn", dir, "--order", "clauses").expect(t, statusNoProgram, "max_clauses 1")
	thicket(t, "", "learn", dir, "--max-clauses", "1").expect(t, statusNoProgram, "max_clauses 1")
}
