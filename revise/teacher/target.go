// Package teacher has the three teachers of package revise: a target formula,
// an outside command and a person. A [Memory] around any of them saves its answers.
package teacher

import (
	"context"
	"math/rand/v2"

	"github.com/thicket/thicket/revise"
	"github.com/thicket/thicket/revise/formula"
)

// Policy chooses among counterexamples. Each names an assignment, and the
// counterexample departs from it only where it must.
type Policy uint8

const (
	// Random starts from a new random assignment each time.
	Random Policy = iota
	// Least starts with every variable false.
	Least
	// Greatest starts with every variable true.
	Greatest
	// Stingy starts with every literal of both formulas true, so it gives little
	// away: it satisfies many terms, and breaks each that it must in just one place.
	Stingy
)

// Policies returns all the policies.
func Policies() []Policy { return []Policy{Random, Least, Greatest, Stingy} }

// String returns the policy's name on the command line.
func (p Policy) String() string { return [...]string{"random", "least", "greatest", "stingy"}[p] }

// Target is a teacher that knows its formula. It answers in polynomial time, for
// hypotheses in the class, and equal seeds give equal answers.
type Target struct {
	problem revise.Problem
	formula formula.Formula
	policy  Policy
	random  *rand.Rand
	compare func(h formula.Formula) (equal bool, counterexample formula.Set, err error)
}

// NewTarget returns the teacher of a target that is written as the problem's class
// has it. A read-once target must also be within reach of the initial formula.
func NewTarget(p revise.Problem, target formula.Formula, policy Policy, seed uint64) (*Target, error) {
	t := &Target{problem: p, formula: target, policy: policy, random: rand.New(rand.NewPCG(seed, 0))}
	if p.Class != revise.ReadOnce {
		t.compare = t.compareDNF
		return t, p.Class.Check(target, p.Universe)
	}
	revision, err := p.RevisionTo(target)
	if err != nil {
		return nil, err
	}
	t.formula = revision.Formula // in the order of the initial formula, like the hypotheses
	t.compare = newPairing(t).compare
	return t, nil
}

// Membership implements [revise.Teacher].
func (t *Target) Membership(_ context.Context, x formula.Set) (bool, error) {
	return t.formula.Holds(x), nil
}

// Equivalence implements [revise.Teacher].
func (t *Target) Equivalence(_ context.Context, h formula.Formula) (bool, formula.Set, error) {
	return t.compare(h)
}

// preferred returns the assignment that the policy starts from.
func (t *Target) preferred(h formula.Formula) formula.Set {
	switch t.policy {
	case Random:
		return formula.SetFromWords(t.problem.Universe.Len(), t.random.Uint64)
	case Greatest:
		return t.problem.Universe.All()
	case Stingy:
		return t.formula.Filled(true).Union(h.Filled(true))
	}
	return formula.Set{}
}

// choose returns one of n alternatives: the first, unless the policy is random.
func (t *Target) choose(n int) int {
	if t.policy == Random {
		return t.random.IntN(n)
	}
	return 0
}
