package corpora

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/thicket/thicket/thickness"
)

// informant makes the examples of a corpus.
type informant struct {
	// member draws a member of the target language, no larger than scale suggests.
	member func(r *rand.Rand, scale int) thickness.Object
	// nearMiss draws a member with one small change, which may still be a member.
	nearMiss func(r *rand.Rand, scale int) thickness.Object
	// holds asks the target.
	holds func(x thickness.Object) (bool, error)
	// members, if not 0, is the number of members that it has to show.
	members int
}

const (
	firstScale = 8
	// patience is how many repeats in a row make the scale grow. Draws with the wrong
	// label do not: in a larger list, a near miss of member is less often a miss.
	patience = 12
	// maxMisses is how many draws in a row may have the wrong label.
	maxMisses = 100_000
)

// examples returns n distinct examples, half of them positive if it has so many, in random order.
func (source informant) examples(ctx context.Context, seed uint64, n int) ([]thickness.Example, error) {
	r := rand.New(rand.NewPCG(seed, 0))
	var seen thickness.Sample
	for wasted, misses := 0, 0; seen.Len() < n; {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if wasted > patience*(n+10_000) || misses > maxMisses {
			return nil, fmt.Errorf("the corpus has only about %d distinct examples", seen.Len())
		}
		example := thickness.Example{Label: seen.Len()%2 == 0 && (source.members == 0 || seen.Positives() < source.members)}
		draw := source.nearMiss
		if example.Label {
			draw = source.member
		}
		example.Object = draw(r, firstScale+wasted/patience)
		holds, err := source.holds(example.Object)
		if err != nil {
			return nil, err
		}
		if misses++; holds != example.Label {
			continue
		}
		wasted, misses = wasted+1, 0
		if isNew, _ := seen.Add(example); isNew { // one target cannot contradict itself
			wasted -= 1 + (wasted-1)%patience
		}
	}
	examples := make([]thickness.Example, n)
	for i := range examples {
		examples[i] = seen.At(i) // these share their subterms
	}
	r.Shuffle(n, func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
	return examples, nil
}
