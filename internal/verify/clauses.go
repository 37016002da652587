package verify

import (
	"errors"
	"fmt"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/classes"
	"github.com/thicket/thicket/internal/brute"
	"github.com/thicket/thicket/internal/fixpoint"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
)

func clauseClaims(p parts) []Claim {
	return []Claim{
		{"theorem-2", "the evaluator agrees with the naive fixpoint on linear programs", p.onTasks(often(linearSubjects()), bench.evaluates)},
		{"theorem-3", "Min is finite for linear programs: larger clauses add no member", p.finiteThickness(often(linearSubjects()))},
		{"theorem-4", "the evaluator agrees with the naive fixpoint on linearly-moded programs", p.onTasks(often(modedSubjects()), bench.evaluates)},
		{"theorem-5", "Min is finite for linearly-moded programs with a bound on the body", p.finiteThickness(often(modedSubjects()))},
		{"body-bound", "Min gains a chain of each length as the bound on the body is raised", p.bodyBound},
		{"covering-inclusion", "linearly-covering clauses are linearly-moded, and not conversely", p.coveringInclusion},
	}
}

// randomPrograms is how many programs of any rules at all, cycles among them, go with each target.
const randomPrograms = 8

// evaluates compares membership with the least model over the terms of the
// universe, which in these classes hold every term that a proof needs.
func (b bench) evaluates() error {
	var domain []*herbrand.Term
	for _, x := range b.Universe {
		domain = append(domain, x.Args()...)
	}
	domain = slices.CompactFunc(slices.SortedFunc(slices.Values(domain), herbrand.Compare), (*herbrand.Term).Equal)
	within := func(atom *herbrand.Term) bool {
		return !slices.ContainsFunc(atom.Args(), func(t *herbrand.Term) bool { return !slices.ContainsFunc(domain, t.Equal) })
	}
	p := b.Target(b.random)
	for range randomPrograms {
		clauses, _ := definite.Clauses(p)
		model, language := fixpoint.Model(slices.Concat(b.Background, clauses), domain, within), b.Framework.Language(p)
		for _, x := range b.Universe {
			if err := b.count(); err != nil {
				return err
			}
			if verdict, err := language.Contains(b.ctx, x); verdict != herbrand.Decided(model.Contains(x)) {
				return errors.Join(fmt.Errorf("in {%v}, %v is %v, but %v in the naive fixpoint", p, x, verdict, model.Contains(x)), err)
			}
		}
		rule := b.Oracle.Rules[b.random.IntN(len(b.Oracle.Rules))]
		p = thickness.NewProgram(append(p[max(len(p)-2, 0):], rule)...)
	}
	return nil
}

// finiteThickness lists Min three times: by the search, which knows no bound on
// sizes, and by brute force over the rules up to the size of the objects and past it.
func (p parts) finiteThickness(subjects []subject) func(*run) error {
	return func(r *run) error {
		for _, s := range r.within(subjects) {
			b, raised := p.bench(r, s.build(s.size-1)), p.bench(r, s.build(s.size))
			for range r.depth * (s.tasks + 1) / 2 {
				if err := b.sameMin(raised); err != nil {
					return fmt.Errorf("in %v: %w", b.Specimen, err)
				}
			}
		}
		return nil
	}
}

func (b bench) sameMin(raised bench) error {
	x := brute.Positives(b.Informant(b.random, taskLength))
	if len(x) == 0 {
		return nil
	}
	if err := b.count(); err != nil {
		return err
	}
	listed, err := b.min(x)
	if err != nil {
		return err
	}
	for _, naive := range []bench{b, raised} {
		if err := brute.SameSet(listed, naive.naiveMin(x)); err != nil {
			return fmt.Errorf("for Min of %v among %d rules, %w", x, len(naive.Oracle.Rules), err)
		}
	}
	return nil
}

// longestChain is the greatest k tried: brute force lists every body of k atoms.
const longestChain = 4

// bodyBound finds p(X;Y) :- q(X;A), q(A;B), ..., q(Z;Y) in Min of one atom, for each length up to k.
func (p parts) bodyBound(r *run) error {
	x := []thickness.Example{{Object: terms("p(a,a)")[0], Label: true}}
	previous := 0
	for k := 1; k <= min(2+r.depth, longestChain); k++ {
		b := p.bench(r, clauseClass{classes.LinearlyModed, "p(in,out)", "q(in,out)", "a", "q(X,X).", 1, k, 0, 0}.specimen(1))
		members, err := b.min(x)
		if err != nil {
			return err
		}
		r.cases += len(members)
		if err := brute.SameSet(members, b.naiveMin(x)); err != nil {
			return fmt.Errorf("for Min of %v with k = %d, %w", x, k, err)
		}
		want := chain(k)
		found := slices.ContainsFunc(members, func(p thickness.Program) bool {
			clauses, _ := definite.Clauses(p)
			return clauses[0].Canonical().String() == want.String()
		})
		if !found || len(members) <= previous {
			return fmt.Errorf("with k = %d, Min of %v should grow past %d members and have %v", k, x, previous, want)
		}
		previous = len(members)
	}
	return nil
}

func chain(k int) herbrand.Clause {
	c := herbrand.Clause{Head: herbrand.Compound("p", herbrand.Var(0), herbrand.Var(k))}
	for i := range k {
		c.Body = append(c.Body, herbrand.Compound("q", herbrand.Var(i), herbrand.Var(i+1)))
	}
	return c.Canonical()
}
