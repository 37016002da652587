package revise

import (
	"context"
	"fmt"

	"github.com/thicket/thicket/revise/formula"
)

// Teacher answers queries about a target formula.
type Teacher interface {
	// Membership reports whether the assignment x satisfies the target.
	Membership(ctx context.Context, x formula.Set) (bool, error)
	// Equivalence reports whether h is equivalent to the target. If it is not, the
	// counterexample is an assignment that satisfies just one of the two.
	Equivalence(ctx context.Context, h formula.Formula) (equal bool, counterexample formula.Set, err error)
}

// Algorithm selects a reviser.
type Algorithm uint8

const (
	// Default asks the fewest queries: it is the best-first reviser for the DNF
	// classes, and FindFast for read-once formulas.
	Default Algorithm = iota
	// Reference follows the paper. For unate DNF it takes two terms at most.
	Reference
	// Angluin learns a monotone DNF from scratch, as a baseline. It takes from the
	// initial formula only its number of terms.
	Angluin
)

// Algorithms returns all the algorithms.
func Algorithms() []Algorithm { return []Algorithm{Default, Reference, Angluin} }

// String returns the algorithm's name on the command line.
func (a Algorithm) String() string { return [...]string{"default", "reference", "angluin"}[a] }

// Problem is a formula to revise.
type Problem struct {
	Class     Class
	Algorithm Algorithm
	Initial   formula.Formula
	// Universe has every variable that the initial formula or the target may use.
	Universe *formula.Universe
}

// Queries counts the queries put to a teacher.
type Queries struct{ Membership, Equivalence int }

// Total returns the number of queries of both kinds.
func (q Queries) Total() int { return q.Membership + q.Equivalence }

// Result is what a run established.
type Result struct {
	// Revision leads to the target. It is nil if the run ended with an error.
	*Revision
	Queries Queries
	// Hypothesis is the last formula put to the teacher, or nil if there was none.
	Hypothesis *formula.Formula
}

// Revise finds the teacher's target. The error is a [*ClassError] if the initial
// formula is not in the class, a [*Conflict] if the answers fit no formula that
// edits can reach, or else that of the teacher or of ctx.
func Revise(ctx context.Context, p Problem, teacher Teacher) (Result, error) {
	reviser, err := p.reviser()
	if err != nil {
		return Result{}, err
	}
	d := newDialogue(ctx, p, teacher)
	revised, err := d.run(reviser)
	result := Result{Queries: d.queries, Hypothesis: d.last}
	if err == nil {
		result.Revision, err = p.RevisionTo(revised)
	}
	return result, err
}

// reviser returns the hypothesis that the teacher has accepted. It is not ok if
// the answers show that the target is outside the class.
type reviser func(d *dialogue, initial formula.Formula) (accepted formula.Formula, ok bool)

// Check returns the error with which [Revise] would refuse p before any query.
func (p Problem) Check() error {
	_, err := p.reviser()
	return err
}

func (p Problem) reviser() (reviser, error) {
	if err := p.Class.Check(p.Initial, p.Universe); err != nil {
		return nil, err
	}
	switch {
	case p.Algorithm == Angluin && p.Class != MonotoneDNF:
		return nil, fmt.Errorf("the algorithm %v is only for %v", Angluin, MonotoneDNF)
	case p.Algorithm == Angluin:
		return learnFromScratch, nil
	case p.Algorithm == Default && p.Class == ReadOnce:
		return reviseReadOnce(findFast), nil
	case p.Algorithm == Default:
		return reviseBestFirst, nil
	case p.Class == ReadOnce:
		return reviseReadOnce(findPaper), nil
	case p.Class == MonotoneDNF:
		return reviseMonotone, nil
	case p.terms() > 2:
		return nil, fmt.Errorf("the reference reviser for %v takes at most 2 terms, and the formula has %d; the default takes more",
			p.Class, p.terms())
	}
	return reviseUnate, nil
}

// terms returns m.
func (p Problem) terms() int { return countTerms(p.Initial) }

func countTerms(f formula.Formula) int {
	m := 0
	for range f.Operands(formula.Or) {
		m++
	}
	return m
}
