package datalog

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/thicket/thicket/herbrand/library"
	"github.com/thicket/thicket/thickness"
)

var (
	taskCount = flag.Int("tasks", 400, "how many random tasks to compare with brute force")
	firstSeed = flag.Int("seed", 0, "the seed of the first random task")
)

// tunings reach, on small tasks, partial tables, inseparable rows, crews and patches.
func tunings() []tuning {
	return []tuning{
		defaultTuning(),
		{caps: rowCaps{1, 1, 1}, crewSteps: never / 2, patchSteps: never / 2},
		{caps: rowCaps{3, 2, 2}, crewSteps: 20, patchSteps: 300},
		{caps: defaultTuning().caps, crewSteps: 0, patchSteps: 0},
	}
}

func newSearch(t *testing.T, task *task, sample *thickness.Sample, options thickness.Options, tuned tuning) *Search {
	t.Helper()
	background, err := library.Load(task.bias.Background)
	if err != nil {
		t.Fatal(err)
	}
	s := New(&task.bias, background, sample, options)
	s.tuning = tuned
	return s
}

// check runs a search on the examples that its sample holds, and compares it with the oracle.
func (o *oracle) check(s *Search, budget *thickness.Budget) (thickness.Program, error) {
	examples := o.examples[:s.sample.Len()]
	result, err := s.Least(budget)
	want, got := o.least(examples, s.weight()), s.weight()*cost(len(result.Program))+cost(result.Program.Size().Literals)
	switch {
	case err != nil:
		return nil, err
	case result.Doubt != "" || got != want:
		return nil, fmt.Errorf("%v costs %d, want %d (%s) for %v", result.Program, got, want, result.Doubt, examples)
	case result.Program != nil && !o.fits(result.Program, examples):
		return nil, fmt.Errorf("%v is outside the space or does not fit %v", result.Program, examples)
	case result.Program != nil:
		return result.Program, nil
	}
	var conflict []thickness.Example
	for _, place := range result.Conflict {
		conflict = append(conflict, examples[place])
	}
	if len(conflict) == 0 || o.least(conflict, 0) != 0 {
		return nil, fmt.Errorf("%v is no conflict", conflict)
	}
	return nil, nil
}

func TestOptimumEqualsBruteForce(t *testing.T) {
	solved, several := 0, 0
	for seed := *firstSeed; seed < *firstSeed+*taskCount; seed++ {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		task := randomTask(random)
		o := newOracle(task)
		task.label(random, o)
		for i, tuned := range tunings() {
			for _, order := range []thickness.Order{thickness.BySize, thickness.ByRules} {
				p, err := o.checkBatchAndOnline(t, thickness.Options{Order: order, Workers: 2}, tuned)
				if err != nil {
					t.Fatalf("seed %d, tuning %d, order %v: %v\n%v", seed, i, order, err, task)
				}
				if i == 0 && order == thickness.BySize {
					solved, several = solved+min(len(p), 1), several+min(len(p)/2, 1)
				}
			}
		}
	}
	if solved < *taskCount/2 || several < *taskCount/10 {
		t.Errorf("only %d tasks have a program, and %d one of several clauses", solved, several)
	}
}

func (o *oracle) checkBatchAndOnline(t *testing.T, options thickness.Options, tuned tuning) (thickness.Program, error) {
	t.Helper()
	budget, sample := thickness.NewBudget(t.Context(), thickness.Unlimited), new(thickness.Sample)
	online := newSearch(t, o.task, sample, options, tuned)
	var p thickness.Program
	for n, example := range o.examples {
		_, err := sample.Add(example)
		if err == nil && !o.fits(p, o.examples[:n+1]) && sample.Positives() > 0 {
			p, err = o.check(online, budget)
		}
		if err != nil {
			return nil, fmt.Errorf("online: %w", err)
		}
	}
	if sample.Positives() == 0 {
		return nil, nil
	}
	return o.check(newSearch(t, o.task, sample, options, tuned), budget)
}
