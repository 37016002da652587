package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/internal/experiment"
	"github.com/thicket/thicket/predictor"
)

// maxSeeds is far above any study, and keeps a slip from filling memory.
const maxSeeds = 100_000

// plan reads the flags and the tasks. It sorts its lists, so that shards agree on
// the runs however each was given them.
func (s *session) plan(ctx context.Context, names []string, f *experimentFlags) (plan experiment.Plan, err error) {
	plan = experiment.Plan{TimeLimit: duration(f.timeLimit), Timing: f.timing, Jobs: int(f.workers)}
	if !(f.timeLimit > 0) {
		return plan, usageErrorf("--time-limit takes a positive number of seconds, not %v", f.timeLimit)
	}
	shard, shards, _ := strings.Cut(f.shard, "/")
	plan.Shard, _ = strconv.Atoi(shard) // 0, and so refused, if it is no number
	plan.Shards, _ = strconv.Atoi(shards)
	if plan.Shard < 1 || plan.Shard > plan.Shards {
		return plan, usageErrorf("--shard takes I/N with I from 1 to N, not %s", f.shard)
	}
	if plan.Seeds, err = parseSeeds(f.seeds); err != nil {
		return plan, err
	}
	for _, name := range distinct(f.strategies) {
		strategy, err := named(name, []predictor.Strategy{predictor.Least, predictor.Halving})
		if err != nil {
			return plan, usageErrorf("--strategies has %q: %w", name, err)
		}
		plan.Strategies = append(plan.Strategies, strategy)
	}
	if len(plan.Seeds) == 0 || len(plan.Strategies) == 0 {
		return plan, usageErrorf("an experiment needs at least one seed and one strategy")
	}
	for _, name := range distinct(names) {
		subject, err := s.subject(ctx, name, f, slices.Max(plan.Strategies))
		if err != nil {
			return plan, err
		}
		plan.Subjects = append(plan.Subjects, subject)
	}
	return plan, nil
}

func distinct[T cmp.Ordered](values []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

func parseSeeds(items []string) ([]uint64, error) {
	if len(items) == 1 && !strings.Contains(items[0], "-") {
		items = []string{"1-" + items[0]}
	}
	var seeds []uint64
	for _, item := range items {
		from, to, isRange := strings.Cut(item, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.ParseUint(strings.TrimSpace(from), 10, 63)
		last, lastErr := strconv.ParseUint(strings.TrimSpace(to), 10, 63)
		if firstErr != nil || lastErr != nil || last < first || last-first+uint64(len(seeds)) >= maxSeeds {
			return nil, usageErrorf("--seeds takes a number from 1 to %d, or a list of so many such as 3,7,20-29", maxSeeds)
		}
		for seed := first; seed <= last; seed++ {
			seeds = append(seeds, seed)
		}
	}
	return distinct(seeds), nil
}

// subject opens a task. All strategies share one order, so that they compare fairly:
// that of the most demanding one.
func (s *session) subject(ctx context.Context, name string, f *experimentFlags, demanding predictor.Strategy) (experiment.Subject, error) {
	task, options, err := f.openOnline(ctx, s, name, demanding, f.counting.value)
	if err != nil {
		return experiment.Subject{}, err
	}
	options.Strategy = predictor.Least
	digest := sha256.New()
	fmt.Fprintln(digest, identity(task, f.task, options))
	for _, example := range task.Examples {
		fmt.Fprintln(digest, example.Example)
	}
	examples := func(seed uint64) ([]corpora.Example, error) { return task.Shuffled(seed), nil }
	if corpus, ok := corpora.Resolve(name); ok {
		examples = func(seed uint64) ([]corpora.Example, error) { return corpus.Examples(ctx, seed, corpora.DefaultLength) }
	}
	return experiment.Subject{
		Name: name, Framework: task.Framework, Options: options, Examples: examples,
		// The letter keeps a spreadsheet from taking the digits for a number.
		Fingerprint: fmt.Sprintf("f%x", digest.Sum(nil)[:6]),
	}, nil
}
