package thickness_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thicket/thicket/internal/specimen"
	"github.com/thicket/thicket/thickness"
)

func TestShrunkConflictsAreMinimal(t *testing.T) {
	s := specimen.Patterns("ab", "", 2, 4)
	r := rand.New(rand.NewPCG(5, 5))
	conflicts := 0
	for range 8 {
		var examples []thickness.Example
		for _, i := range r.Perm(len(s.Universe))[:14] {
			examples = append(examples, thickness.Example{Object: s.Universe[i], Label: r.IntN(2) == 0})
		}
		sample, _ := thickness.NewSample(examples...)
		result, err := thickness.Learn(t.Context(), s.Framework, sample, thickness.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if result.Program != nil {
			continue
		}
		conflicts++
		var core []thickness.Example
		for _, place := range thickness.ShrinkConflict(t.Context(), s.Framework, sample, result, thickness.Options{}) {
			core = append(core, examples[place])
		}
		if p := s.Oracle.Least(core, thickness.ByRules); p != nil {
			t.Fatalf("%v fits the conflict %v", p, core)
		}
		for i := range core {
			if level, _ := s.Oracle.Level(slices.Delete(slices.Clone(core), i, i+1)); level > s.Oracle.MaxRules {
				t.Fatalf("the conflict %v does not need %v", core, core[i])
			}
		}
	}
	if conflicts == 0 {
		t.Fatal("no sample was outside the class")
	}
}
