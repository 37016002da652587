package specimen

import (
	"math/big"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/thicket/thicket/internal/brute"
	"github.com/thicket/thicket/thickness"
)

// BenchmarkCounting counts Min_X^m, for X eight members of a random target, with
// the search and by brute force, and reports how many times faster the search
// is. Each class is about the largest that brute force gets through in some seconds.
// Its time hardly depends on X, so it gets one X; the search's does, so it gets many.
func BenchmarkCounting(b *testing.B) {
	for _, c := range []struct {
		name  string
		build func() Specimen
	}{
		{"coinit", func() Specimen { return Coinit(1, 200_000) }},
		{"dnf", func() Specimen { return MonotoneDNF(2, 12) }},
		{"pattern", func() Specimen { return Patterns("ab", "", 1, 9) }},
		{"pattern_union", func() Specimen { return Patterns("ab", "", 2, 6) }},
		{"efs_two_letters", func() Specimen { return EFS("ab", 2, 1, 3, 1) }},
		{"efs_one_letter", func() Specimen { return EFS("a", 2, 2, 4, 1) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := c.build()
			random, sets := rand.New(rand.NewPCG(1, 0)), make([][]thickness.Example, 16)
			for i := 0; i < len(sets); {
				if sets[i] = brute.Positives(s.Informant(random, 16)); len(sets[i]) > 0 {
					i++
				}
			}
			start, want := time.Now(), 0
			for j := 1; j <= s.Oracle.MaxRules; j++ {
				want += len(s.Oracle.Min(sets[0], j))
			}
			naive := time.Since(start)
			if got := countMin(b, s.Framework, sets[0]); got.Int64() != int64(want) {
				b.Fatalf("counted %v, want %d", got, want)
			}
			for b.Loop() {
				for _, x := range sets {
					countMin(b, s.Framework, x)
				}
			}
			b.ReportMetric(naive.Seconds(), "brute-s")
			b.ReportMetric(naive.Seconds()*float64(b.N*len(sets))/b.Elapsed().Seconds(), "times-faster")
		})
	}
}

func countMin(b *testing.B, f thickness.Framework, x []thickness.Example) *big.Int {
	sample, _ := thickness.NewSample(x...)
	search, total := f.NewSearch(sample, thickness.Options{}), new(big.Int)
	for j := 1; j <= f.Class().MaxRules; j++ {
		n, err := search.Count(thickness.NewBudget(b.Context(), thickness.Unlimited), j)
		if err != nil {
			b.Fatal(err)
		}
		total.Add(total, n)
	}
	return total
}
