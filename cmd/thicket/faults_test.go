package main

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// The tests here are the kinds of fault that users of similar tools have reported.

func TestReportedFaultsInPrograms(t *testing.T) {
	successors := ""
	for i := range 9 {
		successors += fmt.Sprintf("next(%d,%d). ", i, i+1)
	}
	for _, c := range []struct {
		kind, program string
		queries, want []string
	}{
		{
			"a comment swallows clauses", "/* note **/ ok. /***/ a. /*/ x */ b. % /*\nc('/*'). d.",
			[]string{"ok", "a", "b", "d"}, []string{"true    ok", "true    a", "true    b", "true    d"},
		},
		{
			"an operator written as a functor", "a(+(x,y)). b(+((x,y))).\nn(P,N) :- call(P,T), functor(T,_,N).",
			[]string{"n(a,2)", "n(b,1)", "a(X)", "b(X)", "a(x+y)", "b(+ (x,y))"},
			[]string{"true    n(a,2)", "true    n(b,1)", "true    a(x+y)", "true    b(+ (x,y))", "        a(x+y)", "        b(+ (x,y))"},
		},
		{
			"left recursion overflows the stack", "lt(X,Y) :- lt(X,Z), next(Z,Y). lt(X,Y) :- next(X,Y).\n" + successors,
			[]string{"lt(1,4)", "lt(4,1)"}, []string{"true    lt(1,4)", "false   lt(4,1)"},
		},
		{
			"a hyphenated name", "ok.\ncap-shape(1,s).",
			[]string{"-(cap,shape(1,s))"}, []string{"true ", "program.pl:2:1: cap-shape(1,s) defines (-)/2, which is probably not meant"},
		},
	} {
		t.Run(c.kind, func(t *testing.T) {
			path := filepath.Join(folder(t, map[string]string{"program.pl": c.program}), "program.pl")
			thicket(t, "", append([]string{"holds", path, "--"}, c.queries...)...).expect(t, statusDone, c.want...)
		})
	}
}

func TestReportedFaultsInTasks(t *testing.T) {
	const (
		sameAndDiff = "same(X,Y) :- X = Y. diff(X,Y) :- X \\= Y."
		sevens      = "pos(f(7,7,2)). neg(f(7,7,7))."
		compare     = "head_pred(f,3). body_pred(same,2). body_pred(diff,2). "
		grandparent = "head_pred(g,2). body_pred(par,2). "
		parents     = "par(a,b). par(b,c). par(c,d). par(e,f). par(f,h). par(i,j). par(j,k)."
	)
	for _, c := range []struct {
		kind, bias, examples, background string
		status                           status
		want                             []string
	}{
		{"a capital in Popper's bias", "body_pred(q,1).\nhead_pred(Halt,1).", "pos(p(a)).", "q(a).", statusFailed, []string{"bias.pl:2:1: Halt is a variable"}},
		{"a capital in a class's bias", "class(linear).\nhead_pred(Halt,1).", "pos(p(a)).", "", statusFailed, []string{"bias.pl:2:1: Halt is a variable"}},
		{"a capital in a type", "head_pred(p,1).\nbody_pred(q,1).\ntype(p,(T,)).", "pos(p(a)).", "q(a).", statusFailed, []string{"bias.pl:3:1: T is a variable"}},
		{"a second target", "head_pred(p,1).\nhead_pred(q,1).", "pos(p(a)).", "", statusFailed, []string{"bias.pl:2:1", "q/1", "line 1 declares p/1"}},
		{
			"partial directions", "head_pred(p,1). body_pred(q,1). body_pred(r,1). body_pred(s,1). direction(q,(in,)).",
			"pos(p(a)).", "q(a). r(a). s(a).", statusFailed, []string{"no direction is declared for p/1, r/1, s/1"},
		},
		{"a limit that suffices", compare + "max_vars(5).", sevens, sameAndDiff, statusDone, []string{"proven (1 rule, 3 literals)"}},
		{"the same limit raised", compare + "max_vars(6).", sevens, sameAndDiff, statusDone, []string{"proven (1 rule, 3 literals)"}},
		{
			"an ill-typed call", "head_pred(f,2). body_pred(last,2). body_pred(succ,2).", "pos(f(6,[1,5])). neg(f(2,[1,5])).", "",
			statusDone, []string{"f(A,B) :- last(B,C), succ(C,A)."},
		},
		{
			"a division by zero", "head_pred(f,2). body_pred(share,2). body_pred(succ,2).", "pos(f(2,7)). pos(f(3,5)). neg(f(0,1)). neg(f(2,6)).",
			"share(X,Y) :- Y is 12 // X.", statusDone, []string{"f(A,B) :- share(A,C), succ(C,B)."},
		},
		{
			"no solution, with the reason", grandparent + "max_vars(2).", "pos(g(a,c)).\nneg(g(a,b)).", parents,
			statusNoProgram, []string{"no program fits", "max_vars 2", "exs.pl:1:1: pos(g(a,c))", "with max_vars 3, a program fits"},
		},
		{
			"one bad label", grandparent, "pos(g(e,h)).\nneg(g(a,b)).\nneg(g(i,k)).", parents,
			statusNoProgram, []string{"exs.pl:1:1: pos(g(e,h))", "exs.pl:3:1: neg(g(i,k))"},
		},
		{"both labels", grandparent, "pos(g(a,c)).\n\nneg(g(a,c)).", parents, statusFailed, []string{"exs.pl:3:1: g(a,c) is labelled both ways", "exs.pl:1:1"}},
	} {
		for _, command := range []string{"learn", "predict"} {
			t.Run(c.kind+"/"+command, func(t *testing.T) {
				thicket(t, "", command, taskFolder(t, c.bias, c.examples, c.background)).expect(t, c.status, c.want...)
			})
		}
	}
}

func TestARepeatedAlephDirectiveKeepsTheModes(t *testing.T) {
	dir := folder(t, map[string]string{"task.pl": `:- aleph.
:- modeh(*, p(+t)).
:- modeb(*, q(+t)).
:- aleph.
q(a).
:- begin_in_pos.
p(a).
:- end_in_pos.
:- begin_in_neg.
p(b).
:- end_in_neg.
`})
	thicket(t, "", "learn", filepath.Join(dir, "task.pl")).expect(t, statusDone, "p(A) :- q(A).")
}

func TestTiesFallTheSameWayOnAnyCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, bias := range []string{"", "enable_recursion.", "class(linear). symbols([])."} {
		task := taskFolder(t, bias+" head_pred(p,1). body_pred(q,1). body_pred(r,1).", "pos(p(a)). pos(p(b)). neg(p(c)).", "q(a). q(b). r(b). r(a).")
		first := thicket(t, "", "predict", task, "--json")
		first.expect(t, statusDone, `"literals":2`)
		for run := range 10 {
			runtime.GOMAXPROCS(1 + run%2*7)
			if again := thicket(t, "", "predict", task, "--json"); again != first {
				t.Fatalf("with %q, run %d printed\n%s\nand the first\n%s", bias, run, again.stdout, first.stdout)
			}
		}
	}
}

func TestTheClassIsLeftAtTheBadLabel(t *testing.T) {
	examples := strings.Join([]string{"pos(g(a,c)).", "pos(g(e,h)).", "neg(g(a,b)).", "neg(g(i,k)).", "neg(g(c,a))."}, "\n")
	task := taskFolder(t, "head_pred(g,2). body_pred(par,2).", examples, "par(a,b). par(b,c). par(e,f). par(f,h). par(i,j). par(j,k).")
	thicket(t, "", "predict", task).expect(t, statusNoProgram, "no program fits at example 4, neg(g(i,k))")
}
