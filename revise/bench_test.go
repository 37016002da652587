package revise_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/thicket/thicket/internal/revision"
	"github.com/thicket/thicket/revise"
	"github.com/thicket/thicket/revise/teacher"
)

type namedFamily struct {
	name string
	make revision.Family
}

func dnfFamily(class revise.Class, name string, terms, size, pool int, additions float64) namedFamily {
	d := revision.DNF{Class: class, Terms: terms, Size: size, Pool: pool, Additions: additions}
	return namedFamily{class.String() + "/" + name, d.Instance}
}

func treeFamily(name string, shape revision.Shape, alternation float64) namedFamily {
	return namedFamily{"read-once/" + name, revision.Tree{Shape: shape, Alternation: alternation}.Instance}
}

func families() []namedFamily {
	all := []namedFamily{
		dnfFamily(revise.MonotoneDNF, "four-terms", 4, 16, 0, 0.55),
		dnfFamily(revise.MonotoneDNF, "eight-terms", 8, 16, 32, 0.55),
	}
	for _, class := range []revise.Class{revise.MonotoneDNF, revise.UnateDNF} {
		all = append(all,
			dnfFamily(class, "one-term", 1, 16, 0, 0.55),
			dnfFamily(class, "disjoint", 2, 16, 0, 0.55),
			dnfFamily(class, "overlapping", 2, 16, 32, 0.55),
			dnfFamily(class, "short-terms", 2, 3, 0, 0.55),
			dnfFamily(class, "additions", 2, 8, 16, 1),
			dnfFamily(class, "deletions", 2, 24, 48, 0),
		)
	}
	return append(all,
		treeFamily("balanced", revision.Balanced, 1),
		treeFamily("ragged", revision.Ragged, 0.5),
		treeFamily("wide", revision.Ragged, 0.1),
		treeFamily("caterpillar", revision.Caterpillar, 1),
		treeFamily("uneven-caterpillar", revision.Caterpillar, 0.5),
		treeFamily("comb", revision.Comb, 0.7),
	)
}

// meanQueries is over instances of 1, 4 and 16 edits, each under every policy.
// Equal arguments give equal instances, so algorithms are compared on the same ones.
func meanQueries(t testing.TB, family revision.Family, n, seeds int, adjust func(*revision.Instance)) float64 {
	total, runs := 0, 0
	for seed := range uint64(seeds) {
		random := rand.New(rand.NewPCG(seed, uint64(n)))
		for _, edits := range []int{1, 4, 16} {
			in := family(random, n, edits)
			adjust(&in)
			for _, policy := range teacher.Policies() {
				total, runs = total+checkPolicy(t, in, policy, seed).Queries.Total(), runs+1
			}
		}
	}
	return float64(total) / float64(runs)
}

func using(algorithm revise.Algorithm) func(*revision.Instance) {
	return func(in *revision.Instance) { in.Algorithm = algorithm }
}

// BenchmarkQueries sets each default beside its reference. Run it with -benchtime 1x.
func BenchmarkQueries(b *testing.B) {
	for _, family := range families() {
		for _, size := range []struct{ n, seeds int }{{64, 40}, {1024, 20}, {16384, 4}} {
			b.Run(fmt.Sprintf("%s/n=%d", family.name, size.n), func(b *testing.B) {
				var fast, reference float64
				for b.Loop() {
					fast = meanQueries(b, family.make, size.n, size.seeds, using(revise.Default))
					reference = meanQueries(b, family.make, size.n, size.seeds, using(revise.Reference))
				}
				b.ReportMetric(fast, "default")
				b.ReportMetric(reference, "reference")
				b.ReportMetric(fast/reference, "ratio")
			})
		}
	}
}

// BenchmarkAngluin sets each default beside learning from scratch, at n = 1024. The
// instances are monotone DNFs, the only formulas that Angluin's learner takes. The
// unate reviser is not told so; the read-once one gets terms with no common variable.
func BenchmarkAngluin(b *testing.B) {
	const n, seeds = 1024, 10
	for _, c := range []struct {
		class       revise.Class
		terms, size int
		additions   float64
	}{
		{revise.MonotoneDNF, 1, 16, 0.55}, {revise.MonotoneDNF, 4, 16, 0.55}, {revise.MonotoneDNF, 8, 4, 1},
		{revise.UnateDNF, 2, 16, 0.55}, {revise.UnateDNF, 2, 4, 1}, {revise.ReadOnce, 4, 8, 0},
	} {
		family := func(random *rand.Rand, n, edits int) revision.Instance {
			for {
				in := revision.DNF{Class: revise.MonotoneDNF, Terms: c.terms, Size: c.size, Additions: c.additions}.Instance(random, n, edits)
				if c.class.Check(in.Initial, in.Universe) == nil {
					return in
				}
			}
		}
		b.Run(fmt.Sprintf("%v/m=%d,size=%d", c.class, c.terms, c.size), func(b *testing.B) {
			var fast, scratch float64
			for b.Loop() {
				fast = meanQueries(b, family, n, seeds, func(in *revision.Instance) { in.Class = c.class })
				scratch = meanQueries(b, family, n, seeds, using(revise.Angluin))
			}
			b.ReportMetric(fast, "default")
			b.ReportMetric(scratch, "angluin")
			b.ReportMetric(fast/scratch, "ratio")
		})
	}
}

// Query counts do not depend on the machine, so a test can hold them.
func TestDefaultsAskHalfAsMuch(t *testing.T) {
	for _, family := range []namedFamily{
		dnfFamily(revise.MonotoneDNF, "", 3, 10, 40, 0.5), dnfFamily(revise.UnateDNF, "", 2, 10, 40, 0.5),
		treeFamily("", revision.Ragged, 0.8), treeFamily("", revision.Caterpillar, 0.8),
	} {
		fast := meanQueries(t, family.make, 256, 4, using(revise.Default))
		if reference := meanQueries(t, family.make, 256, 4, using(revise.Reference)); 2*fast > reference {
			t.Errorf("%s: %.1f queries against %.1f", family.name, fast, reference)
		}
	}
}
