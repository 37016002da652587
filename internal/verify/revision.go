package verify

import (
	"fmt"

	"github.com/thicket/thicket/internal/revision"
	"github.com/thicket/thicket/revise"
	"github.com/thicket/thicket/revise/teacher"
)

// revisionClaims returns the claims of Goldsmith, Sloan, Szörényi and Turán's paper.
func revisionClaims(reviser revision.Reviser) []Claim {
	claim := func(name string, class revise.Class, statement string) Claim {
		c := revisionCheck{reviser, class}
		return Claim{Name: name, Statement: statement + ", for n from 2^6 to 2^20, and queries grow as log n", check: c.check}
	}
	return []Claim{
		claim("revision-theorem-6", revise.MonotoneDNF, "a monotone DNF is revised exactly in O(m³e log n) queries"),
		claim("revision-theorem-9", revise.UnateDNF, "a two-term unate DNF is revised exactly in O(e² log n) queries"),
		claim("revision-theorem-10", revise.ReadOnce, "a read-once formula is revised exactly in O(e log n) queries"),
	}
}

// revisionCheck runs the reference and the default reviser of a class. The constants
// in the bounds are those of [revise.Problem.Bound].
type revisionCheck struct {
	reviser revision.Reviser
	class   revise.Class
}

// cost is what each algorithm spent on some instances.
type cost map[revise.Algorithm]struct{ queries, edits int }

func (c cost) perEdit(a revise.Algorithm) float64 {
	return float64(c[a].queries) / float64(max(1, c[a].edits))
}

func (c revisionCheck) check(r *run) error {
	for range 100 * r.depth { // small enough for truth tables, and dense
		in := c.family(r, true)(r.random, 1+r.random.IntN(8), r.random.IntN(8))
		if err := c.revise(r, in, teacher.Policies(), cost{}); err != nil {
			return err
		}
	}
	return c.checkGrowth(r)
}

// checkGrowth compares the mean queries for each edit with those at the least n.
func (c revisionCheck) checkGrowth(r *run) error {
	// Sampling noise stays under this factor, and growth as log² n would exceed it.
	const slack, least = 2.5, 6
	var first cost
	for _, l := range []int{least, 10, 14, 20} {
		instances, policies := 8*r.depth, teacher.Policies()
		if c.class == revise.ReadOnce && l > 10 { // all n variables are in the formula
			instances, policies = r.depth, policies[r.random.IntN(len(policies)):][:1]
		}
		spent := cost{}
		for range instances {
			if err := c.revise(r, c.family(r, false)(r.random, 1<<l, 3), policies, spent); err != nil {
				return err
			}
		}
		if first == nil {
			first = spent
		}
		for _, a := range []revise.Algorithm{revise.Reference, revise.Default} {
			if spent.perEdit(a) > slack*float64(l)/least*first.perEdit(a) {
				return fmt.Errorf("%v, %v algorithm: %.1f queries for each edit at n = 2^%d, and %.1f at n = 2^%d",
					c.class, a, first.perEdit(a), least, spent.perEdit(a), l)
			}
		}
	}
	return nil
}

// family returns varied instances, or ones in which every edit needs a search.
func (c revisionCheck) family(r *run, varied bool) revision.Family {
	if c.class == revise.ReadOnce {
		if varied {
			return revision.Tree{Shape: revision.Ragged, Alternation: r.random.Float64()}.Instance
		}
		return revision.Tree{Shape: revision.Balanced, Alternation: 1}.Instance
	}
	d := revision.DNF{Class: c.class, Terms: 2, Size: 6, Additions: 1}
	if varied {
		d.Size, d.Additions = 1+r.random.IntN(4), r.random.Float64()
	}
	if varied && c.class == revise.MonotoneDNF {
		d.Terms = 1 + r.random.IntN(4)
	}
	return d.Instance
}

func (c revisionCheck) revise(r *run, in revision.Instance, policies []teacher.Policy, spent cost) error {
	for _, policy := range policies {
		t, err := teacher.NewTarget(in.Problem, in.Target, policy, r.random.Uint64())
		if err != nil {
			return err
		}
		for _, in.Algorithm = range []revise.Algorithm{revise.Reference, revise.Default} {
			if err := r.count(); err != nil {
				return err
			}
			result, err := in.Check(r.ctx, c.reviser, t)
			if err != nil {
				return fmt.Errorf("%v counterexamples, %w", policy, err)
			}
			sum := spent[in.Algorithm]
			sum.queries, sum.edits = sum.queries+result.Queries.Total(), sum.edits+result.Distance()
			spent[in.Algorithm] = sum
		}
	}
	return nil
}
