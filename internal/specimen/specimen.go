// Package specimen pairs small classes of each framework with their brute-force
// oracles, and draws seeded tasks in them, for the tests and for verify.
package specimen

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/internal/brute"
	"github.com/thicket/thicket/thickness"
)

// Specimen is one class, twice over.
type Specimen struct {
	Framework thickness.Framework
	// Oracle has every rule that can take part in deriving an object of Universe.
	Oracle brute.Oracle
	// Universe holds all objects up to some size.
	Universe []thickness.Object
	// Background belongs to every program of a class of clauses.
	Background []herbrand.Clause
}

// String returns the class and its settings.
func (s Specimen) String() string {
	return s.Framework.Class().String()
}

// draws is how often Target tries for a program that is worth learning.
const draws = 100

// Target returns a random program of the class. It prefers one that needs each of
// its rules, and whose language has some objects of the universe but not all.
func (s Specimen) Target(random *rand.Rand) thickness.Program {
	var p thickness.Program
	j := 1 + max(random.IntN(s.Oracle.MaxRules), random.IntN(s.Oracle.MaxRules))
	for range draws {
		rules := make([]thickness.Rule, j)
		for i := range rules {
			// The lesser of two draws favours the small rules, which cover more.
			rules[i] = s.Oracle.Rules[min(random.IntN(len(s.Oracle.Rules)), random.IntN(len(s.Oracle.Rules)))]
		}
		p = thickness.NewProgram(rules...)
		positives := brute.Positives(s.Label(p, s.Universe))
		if len(positives) > 1 && len(positives) < len(s.Universe) && s.Oracle.Minimal(p, positives) {
			break
		}
	}
	return p
}

// Label returns the objects with the labels that the oracle gives them under p.
func (s Specimen) Label(p thickness.Program, objects []thickness.Object) []thickness.Example {
	contains := s.Oracle.Language(p)
	examples := make([]thickness.Example, len(objects))
	for i, x := range objects {
		examples[i] = thickness.Example{Object: x, Label: contains(x)}
	}
	return examples
}

// Informant returns at most n examples of a random target, in random order, up to half of them positive.
func (s Specimen) Informant(random *rand.Rand, n int) []thickness.Example {
	all := shuffled(random, s.Label(s.Target(random), s.Universe))
	positives := brute.Positives(all)
	positives = positives[:min(len(positives), (n+1)/2)]
	negatives := slices.DeleteFunc(all, func(e thickness.Example) bool { return e.Label })
	return shuffled(random, slices.Concat(positives, negatives[:min(len(negatives), n-len(positives))]))
}

// Task is like Informant, but one time in three has a wrong label, so that it may leave the class.
func (s Specimen) Task(random *rand.Rand, n int) []thickness.Example {
	examples := s.Informant(random, n)
	if i := random.IntN(3 * len(examples)); i < len(examples) {
		examples[i].Label = !examples[i].Label
	}
	return examples
}

func shuffled(random *rand.Rand, examples []thickness.Example) []thickness.Example {
	random.Shuffle(len(examples), func(i, k int) { examples[i], examples[k] = examples[k], examples[i] })
	return examples
}

// taskLength is enough examples to pass through the levels of a small class.
const taskLength = 8

// Agrees compares the framework's search with the oracle on seeded tasks, online and in one batch.
func (s Specimen) Agrees(ctx context.Context, seed uint64, tasks int) error {
	random := rand.New(rand.NewPCG(seed, 0))
	for range tasks {
		examples := s.Task(random, taskLength)
		if err := errors.Join(s.Oracle.CheckOnline(ctx, s.Framework, examples), s.Oracle.CheckBatch(ctx, s.Framework, examples)); err != nil {
			return err
		}
	}
	return nil
}
