package main

import (
	"path/filepath"
	"strings"
	"testing"
)

const holdsProgram = `:- op(700, xfx, before).
X before Y :- X before Z, next(Z, Y).
X before Y :- next(X, Y).
next(1, 2). next(2, 3).
up(X) :- up(s(X)).
half(X, Y) :- Y is X / 2.
:- dynamic never/1.
:- shell('touch ran').
`

func holdsOn(t *testing.T, program, stdin string, args ...string) outcome {
	t.Helper()
	t.Chdir(folder(t, map[string]string{"p.pl": program, "atoms.pl": "1 before 3.\n% a comment\nnext(3,1). never(X).\n"}))
	return thicket(t, stdin, append([]string{"holds", "p.pl"}, args...)...)
}

func TestHoldsOutput(t *testing.T) {
	for _, c := range []struct {
		args []string
		want string
	}{
		{[]string{"1 before 3", "before(3,1)."}, "true    before(1,3)\nfalse   before(3,1)\n"},
		{[]string{"--atoms", "atoms.pl", "--json"}, `{"atom":"before(1,3)","holds":true}
{"atom":"next(3,1)","holds":false}
{"atom":"never(X)","holds":false,"answers":[],"complete":true}
`},
		{[]string{"--atoms", "-"}, "true    next(1,2)\n"},
		{[]string{"next(X,Y)"}, "true    next(X,Y)\n        next(1,2)\n        next(2,3)\n"},
		{[]string{"between(1,inf,X)", "--max-answers", "1"}, "true    between(1,inf,X)\n        between(1,inf,1)\n        ... and perhaps more\n"},
		{[]string{"up(0)", "--max-steps", "500", "--json"},
			`{"atom":"up(0)","holds":null,"reason":"resource limit reached: the query needs more than 500 steps"}` + "\n"},
		{[]string{"1 before 3", "--proof"}, `true    before(1,3)
        before(1,3)  % rule at p.pl:2
        ├─ before(1,2)  % rule at p.pl:3
        │  └─ next(1,2)  % fact at p.pl:4
        └─ next(2,3)  % fact at p.pl:4
`},
		{[]string{"half(4,2)", "--proof", "--json"}, `{"atom":"half(4,2)","holds":true,"proof":[` +
			`{"atom":"half(4,2)","clause":"p.pl:6:1","premises":[1]},{"atom":"2 is 4/2","premises":[]}]}` + "\n"},
	} {
		got := holdsOn(t, holdsProgram, "?- next(1,2).", c.args...)
		if got.expect(t, statusDone); got.stdout != c.want {
			t.Errorf("%q printed\n%s\nwant\n%s", c.args, got.stdout, c.want)
		}
		if ran, _ := filepath.Glob("ran"); ran != nil {
			t.Error("a directive was run")
		}
	}
}

func TestHoldsFaults(t *testing.T) {
	holdsOn(t, holdsProgram, "", "half(a,1)", "next(1,2)").
		expect(t, statusFailed, "unknown half(a,1)", "p.pl:6:1: type error: 1 is a/2", "true    next(1,2)", "1 atom met an error")
	holdsOn(t, holdsProgram, "", "nest(1,2)").expect(t, statusFailed, "undefined predicate nest/2")
	holdsOn(t, holdsProgram, "", "next(1,").expect(t, statusFailed, "atom 1:1:")
	holdsOn(t, holdsProgram, "next(1,2).\nnext(1 2).", "--atoms", "-").expect(t, statusFailed, "true    next(1,2)", "<stdin>:2:")
	holdsOn(t, holdsProgram, "", "--atoms", "missing.pl").expect(t, statusFailed, "missing.pl")
	holdsOn(t, holdsProgram, "").expect(t, statusUsage, "--atoms")
	holdsOn(t, holdsProgram, "", "up(0)", "--max-steps", "-1").expect(t, statusUsage, "positive")
	holdsOn(t, "p :- !, p.", "", "p", "--max-steps", "1000000000000", "--timeout", "0.05").expect(t, statusStopped, "unknown p", "time limit")
}

func TestHoldsPrintsTheProofOfALongListInLinearSpace(t *testing.T) {
	const length = 20_000
	list := "[" + strings.Repeat("a,", length-1) + "a]"
	got := holdsOn(t, "all([]). all([_|T]) :- all(T).", "all("+list+").", "--atoms", "-", "--proof")
	if got.expect(t, statusDone, list, "(level 20000) all([])"); len(got.stdout) > 250*length {
		t.Errorf("printed %d bytes", len(got.stdout))
	}
}

func TestHoldsPrintsASharedProofOnce(t *testing.T) {
	holdsOn(t, "p(0). p(s(X)) :- p(X), p(X).", "", "p("+strings.Repeat("s(", 80)+"0"+strings.Repeat(")", 81), "--proof").
		expect(t, statusDone, "proved above")
}
