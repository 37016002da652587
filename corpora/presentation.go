package corpora

import (
	"math/rand/v2"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
)

// Shuffled returns the task's examples in an order that depends only on the seed.
func (t *Task) Shuffled(seed uint64) []Example {
	examples := slices.Clone(t.Examples)
	rand.New(rand.NewPCG(seed, 1)).Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
	return examples
}

// SortedByLabel reports whether all examples of one label come before all of the
// other, in a task of more than a few.
func (t *Task) SortedByLabel() bool {
	const fewest = 4
	turn := 0
	for i := 1; i < len(t.Examples); i++ {
		if t.Examples[i].Label != t.Examples[i-1].Label {
			if turn != 0 {
				return false
			}
			turn = i
		}
	}
	return turn > 0 && len(t.Examples) >= fewest
}

// Sample returns the distinct examples, and where each was first read.
func (t *Task) Sample() (*thickness.Sample, func(place int) herbrand.Position, error) {
	sample := new(thickness.Sample)
	firsts := make([]int32, 0, len(t.Examples))
	for i, example := range t.Examples {
		isNew, err := sample.Add(example.Example)
		if err != nil {
			return nil, nil, positioned(err, example.Position)
		}
		if isNew {
			firsts = append(firsts, int32(i))
		}
	}
	return sample, func(place int) herbrand.Position { return t.Examples[firsts[place]].Position }, nil
}

// OverClauses reports whether the task's rules are Prolog clauses over a background.
func (t *Task) OverClauses() bool { return t.frame != nil }
