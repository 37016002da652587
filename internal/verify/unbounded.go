package verify

import (
	"fmt"
	"strings"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/internal/specimen"
	"github.com/thicket/thicket/thickness"
)

// mostForced is the greatest n tried: the oracle lists every pattern of n+1 symbols.
const mostForced = 8

// noFiniteBound gives the adversary, for each n, objects that are enough against
// any predictor: for COINIT an interval that can be cut to a third n times, and
// for patterns n+1 strings that some pattern labels in each possible way.
func (p parts) noFiniteBound(r *run) error {
	for n := 1; n <= min(4+r.depth, mostForced); n++ {
		interval := 1
		for range n {
			interval *= 3
		}
		numbers := specimen.Coinit(1, interval)
		if err := p.bench(r, numbers).forcesMoreThan(n, numbers.Universe); err != nil {
			return err
		}
		var shattered []thickness.Object
		for i := range n + 1 {
			shattered = append(shattered, herbrand.String(strings.Repeat("a", i)+"b"+strings.Repeat("a", n-i)))
		}
		if err := p.bench(r, specimen.Patterns("ab", "", 1, n+1)).forcesMoreThan(n, shattered); err != nil {
			return err
		}
	}
	return nil
}

func (b bench) forcesMoreThan(n int, objects []thickness.Object) error {
	for _, options := range strategies() {
		mistakes, err := b.force(options, objects)
		if err == nil && mistakes <= n {
			err = fmt.Errorf("the strategy %v makes only %d mistakes, not more than %d", options.Strategy, mistakes, n)
		}
		if err != nil {
			return fmt.Errorf("in %v: %w", b.Specimen, err)
		}
	}
	return nil
}
