package eval_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/eval"
)

// replay checks a proof from definite clauses by matching alone: each step must
// be an instance of a clause of the program, and none may rest on itself.
func replay(program []herbrand.Clause, proof *eval.Proof, finished map[*eval.Proof]bool) error {
	if done, seen := finished[proof]; done {
		return nil
	} else if seen {
		return fmt.Errorf("%v rests on itself", proof.Atom)
	}
	finished[proof] = false
	instance := []*herbrand.Term{proof.Atom}
	for _, premise := range proof.Premises {
		if err := replay(program, premise, finished); err != nil {
			return err
		}
		instance = append(instance, premise.Atom)
	}
	finished[proof] = slices.ContainsFunc(program, func(c herbrand.Clause) bool {
		return proof.Clause != nil && c.Position == proof.Clause.Position &&
			herbrand.Subsumes(herbrand.List(c.Atoms()...), herbrand.List(instance...))
	})
	if !finished[proof] {
		return fmt.Errorf("%v is no instance of the clause that it cites", instance)
	}
	return nil
}

func TestProofsReplay(t *testing.T) {
	proved := 0
	for _, f := range families(t) {
		for seed := range 80 * *sweep {
			text := f.program(rand.New(rand.NewPCG(uint64(seed), 7)))
			source, program := clauses(t, text), load(t, text)
			for _, atom := range f.base {
				proof, err := program.Prove(t.Context(), atom)
				expect(t, program, atom, proof != nil)
				if err == nil && proof != nil && proof.Atom.Equal(atom) {
					proved++
					err = replay(source, proof, map[*eval.Proof]bool{})
				} else if proof != nil {
					err = fmt.Errorf("the proof is of %v", proof.Atom)
				}
				if err != nil || t.Failed() {
					t.Fatalf("%v: %v\n%s", atom, err, text)
				}
			}
		}
	}
	if proved < 1000 {
		t.Errorf("only %d atoms were proved", proved)
	}
}

func TestReplayRefusesAWrongProof(t *testing.T) {
	proof, _ := load(t, lists).Prove(t.Context(), term(t, "rev([a,b],[b,a])"))
	proof.Premises[1].Atom = term(t, "app([b],[c],[b,c])")
	if replay(clauses(t, lists), proof, map[*eval.Proof]bool{}) == nil {
		t.Error("a changed proof was accepted")
	}
}

func outline(proof *eval.Proof) string {
	var premises []string
	for _, premise := range proof.Premises {
		premises = append(premises, outline(premise))
	}
	if proof.Clause == nil && premises == nil {
		return proof.Atom.String()
	}
	return fmt.Sprintf("%v {%s}", proof.Atom, strings.Join(premises, " "))
}

func TestProofsShowTheBranchTaken(t *testing.T) {
	program := load(t, `q(1). q(2). p(X, Y) :- ( q(X) -> once(q(Y)) ; member(Y, [a]) ), !, \+ q(3).`)
	for goal, want := range map[string]string{
		"p(2,Y)":      `p(2,1) {q(2) {} q(1) {} \+q(3)}`,
		"p(5,Y)":      `p(5,a) {member(a,[a]) \+q(3)}`,
		"q(X), X > 1": "q(2),2>1 {q(2) {} 2>1}",
	} {
		if proof, err := program.Prove(t.Context(), term(t, goal)); err != nil || outline(proof) != want {
			t.Errorf("%s: got %s, %v", goal, outline(proof), err)
		}
	}
}
