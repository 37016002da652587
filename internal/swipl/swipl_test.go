package swipl

import (
	"slices"
	"testing"

	"github.com/thicket/thicket/herbrand"
)

func TestHoldsTellsThreeVerdictsApart(t *testing.T) {
	var atoms []*herbrand.Term
	for _, name := range []string{"été", "no", "error"} {
		atoms = append(atoms, herbrand.Compound("p", herbrand.Name(name)))
	}
	got := Holds(t, "p(été). succ(a,b). p(error) :- 1 < a.", atoms)
	if want := []herbrand.Verdict{herbrand.Holds, herbrand.Fails, herbrand.Unknown}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRunReturnsTheOutput(t *testing.T) {
	if got := Run(t, "p(1). p(2).", "forall(p(X), write(X))"); got != "12" {
		t.Errorf("got %q", got)
	}
}
