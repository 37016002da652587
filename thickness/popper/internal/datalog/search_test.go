package datalog

import (
	"flag"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/library"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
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
		o := newOracle(task, nil)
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

// A search that is cut short any number of times must end as an unbroken one does.
func TestSearchSurvivesBudgets(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 2))
		task := randomTask(random)
		o := newOracle(task, nil)
		task.label(random, o)
		sample, _ := thickness.NewSample(task.examples...)
		if sample.Positives() == 0 {
			continue
		}
		s := newSearch(t, task, sample, thickness.Options{}, tunings()[seed%4])
		for steps := int64(1); ; steps += 1 + steps/3 {
			result, err := s.Least(thickness.NewBudget(t.Context(), steps))
			if result.Program != nil && !o.fits(result.Program, task.examples) {
				t.Fatalf("seed %d: after %d steps, %v does not fit\n%v", seed, steps, result.Program, task)
			}
			if err == nil {
				break
			}
		}
		if _, err := o.check(s, thickness.NewBudget(t.Context(), thickness.Unlimited)); err != nil {
			t.Fatalf("seed %d: %v\n%v", seed, err, task)
		}
	}
}

func TestWorkersDoNotChangeTheSearch(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 3))
		task := randomTask(random)
		task.label(random, newOracle(task, nil))
		sample, _ := thickness.NewSample(task.examples...)
		outcome := func(workers int) string {
			budget := thickness.NewBudget(t.Context(), thickness.Unlimited)
			result, err := newSearch(t, task, sample, thickness.Options{Workers: workers}, tunings()[2+seed%2]).Least(budget)
			return fmt.Sprint(result, err, budget.Spent())
		}
		if one, many := outcome(1), outcome(7); one != many {
			t.Fatalf("seed %d: one worker gives %s, and seven %s", seed, one, many)
		}
	}
}

func TestListedClausesAreTheSpace(t *testing.T) {
	for seed := range uint64(60) {
		task := randomTask(rand.New(rand.NewPCG(seed, 4)))
		bias := &task.bias
		if bias.MaxVars, bias.MaxBody = definite.AtMost(3), definite.AtMost(2); bias.HasConstants() {
			continue
		}
		for _, mode := range bias.Body {
			eachTuple(len(mode.Places), task.domain, func(values []int) { task.truths[groundAtom(mode.Atom.Text(), values).String()] = true })
		}
		want := map[string]bool{}
		newOracle(task, func(c herbrand.Clause) {
			want[c.Canonical().String()] = true
		})
		clauses, err := bias.Clauses(thickness.NewBudget(t.Context(), thickness.Unlimited))
		var got []string
		for _, c := range clauses {
			got = append(got, c.Canonical().String())
		}
		if slices.Sort(got); err != nil || !slices.Equal(got, slices.Sorted(maps.Keys(want))) {
			t.Fatalf("seed %d: listed %q (%v), want %q\n%v", seed, got, err, slices.Sorted(maps.Keys(want)), task)
		}
		if bound, err := bias.BoundClauses(); err != nil || bound.Cmp(big.NewInt(int64(len(got)))) < 0 {
			t.Fatalf("seed %d: the bound %v (%v) is below %d", seed, bound, err, len(got))
		}
	}
}
