package datalog

import (
	"fmt"
	"strings"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/popper/space"
)

func TestSprawlEndsTheSearchUnlessClausesAreBounded(t *testing.T) {
	// Each positive needs a clause of its own.
	listing := &task{bias: space.Bias{Heads: []space.Mode{space.NewMode("f", space.Place{})}}}
	for i := range sprawlClauses {
		name := fmt.Sprint("p", i)
		listing.bias.Body = append(listing.bias.Body, space.NewMode(name, space.Place{}))
		listing.bias.Background = append(listing.bias.Background, herbrand.Clause{Head: groundAtom(name, []int{i})})
		listing.examples = append(listing.examples, thickness.Example{Object: groundAtom("f", []int{i}), Label: true})
	}
	sample, _ := thickness.NewSample(listing.examples...)
	impatient := defaultTuning()
	impatient.patchSteps, impatient.sprawlSteps = 0, 0
	for _, limit := range []definite.Limit{{}, definite.AtMost(space.DefaultClauses)} {
		listing.bias.MaxClauses = limit
		s := newSearch(t, listing, sample, thickness.Options{Order: thickness.BySize}, impatient)
		result, err := s.Least(thickness.NewBudget(t.Context(), thickness.Unlimited))
		if err != nil || len(result.Program) != sprawlClauses || strings.Contains(result.Doubt, "gave up") == limit.IsSet() {
			t.Errorf("with the limit %v: got %+v, %v", limit, result, err)
		}
	}
}
