// Package experiment runs tasks × seeds × strategies into one table. A row depends
// only on its own run, so the rows may be computed in any order, on any number of
// machines, and merged.
package experiment

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/predictor"
	"github.com/thicket/thicket/thickness"
)

// Subject is a task whose examples depend on a seed.
type Subject struct {
	Name string
	// Fingerprint changes with anything but the seed and strategy that affects a run.
	Fingerprint string
	Framework   thickness.Framework
	Examples    func(seed uint64) ([]corpora.Example, error)
	Options     predictor.Options
}

// Plan lists the runs of an experiment.
type Plan struct {
	Subjects   []Subject
	Seeds      []uint64
	Strategies []predictor.Strategy
	// TimeLimit is for each run.
	TimeLimit time.Duration
	// Timing records each run's wall time, which no two runs share.
	Timing bool
	// Shard, from 1 to Shards, is the part of the runs to do here.
	Shard, Shards int
	// Jobs limits the runs under way at once; 0 means one for each core.
	Jobs int
}

type job struct {
	subject  *Subject
	seed     uint64
	strategy predictor.Strategy
}

func (j job) key() Key { return Key{j.subject.Name, j.strategy.String(), j.seed} }

// jobs deals the runs out in turn, so that each shard gets some of every task.
func (p Plan) jobs() []job {
	var jobs []job
	dealt := 0
	for i := range p.Subjects {
		for _, strategy := range p.Strategies {
			for _, seed := range p.Seeds {
				if dealt%p.Shards == p.Shard-1 {
					jobs = append(jobs, job{&p.Subjects[i], seed, strategy})
				}
				dealt++
			}
		}
	}
	return jobs
}

// Run adds to the table each run of the plan that it lacks, and calls progress with
// the number done and due. A run that timed out is repeated under a longer limit.
// If the context ends, the finished runs stay in the table.
func (p Plan) Run(ctx context.Context, table *Table, progress func(done, due int)) error {
	due, err := p.missing(table)
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(p.Jobs, runtime.GOMAXPROCS(0)))
	var mutex sync.Mutex
	done := 0
	progress(done, len(due))
	for _, j := range due {
		group.Go(func() error {
			row, err := p.run(ctx, j)
			if err != nil {
				return err
			}
			mutex.Lock()
			defer mutex.Unlock()
			done++
			progress(done, len(due))
			return table.put(row)
		})
	}
	return group.Wait()
}

func (p Plan) missing(table *Table) ([]job, error) {
	var due []job
	for _, j := range p.jobs() {
		row, ok := table.rows[j.key()]
		switch {
		case ok && row.Fingerprint != j.subject.Fingerprint:
			return nil, fmt.Errorf("%s has runs of %s with other files or options; name a new results file", table.path, j.subject.Name)
		case !ok || row.Status == StatusStopped && row.TimeLimit < p.TimeLimit.Seconds():
			due = append(due, j)
		}
	}
	return due, nil
}

func (p Plan) run(ctx context.Context, j job) (Row, error) {
	if ctx.Err() != nil {
		return Row{}, context.Cause(ctx)
	}
	examples, err := j.subject.Examples(j.seed)
	if err != nil {
		return Row{}, err
	}
	options := j.subject.Options
	options.Strategy, options.Workers = j.strategy, 1 // the other cores have runs of their own
	learner, err := predictor.New(j.subject.Framework, options)
	if err != nil {
		return Row{}, err
	}
	row := Row{Key: j.key(), Order: options.Order.String(), Class: j.subject.Framework.Class().String(),
		TimeLimit: p.TimeLimit.Seconds(), Fingerprint: j.subject.Fingerprint}
	limited, cancel := context.WithTimeout(ctx, p.TimeLimit)
	defer cancel()
	start := time.Now()
	err = row.fill(limited, learner, examples)
	switch {
	case err != nil && ctx.Err() != nil:
		return Row{}, context.Cause(ctx)
	case err != nil && limited.Err() == nil:
		return Row{}, fmt.Errorf("%s, seed %d: %w", row.Task, row.Seed, err)
	case p.Timing:
		row.Seconds = time.Since(start).Seconds()
	}
	return row, nil
}

// fill runs the learner over the examples. After an error the row holds what was
// established before it.
func (row *Row) fill(ctx context.Context, learner *predictor.Predictor, examples []corpora.Example) error {
	row.Status, row.Counter = StatusStopped, learner.Counter()
	for _, example := range examples {
		trial, err := learner.Observe(ctx, example.Example)
		if err != nil {
			return err
		}
		row.Counter = trial.Counter
		if trial.Revised {
			program := learner.Hypothesis()
			row.Program, row.Clauses, row.Literals = program.String(), len(program), program.Size().Literals
		}
		row.Trials++
		if trial.Mistake() {
			row.MistakesAt = append(row.MistakesAt, row.Trials)
		}
		if learner.Outside() {
			row.Status = StatusOutside
			return nil
		}
	}
	row.Status, row.Proven = StatusOK, learner.Proven()
	return nil
}
