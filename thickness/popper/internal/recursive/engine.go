package recursive

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// engine runs jobs on all cores, for the descents of one search.
type engine struct {
	*catalogue
	world   *world
	workers []*worker
	// schemeLists holds the schemes by their number of invented predicates.
	schemeLists [][]scheme
}

func newEngine(g *grammar, w *world, workers int) *engine {
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	return &engine{catalogue: newCatalogue(g), world: w, workers: make([]*worker, min(workers, roundJobs))}
}

func (e *engine) worker(i int) *worker {
	if e.workers[i] == nil {
		e.workers[i] = newWorker(e.catalogue, e.world)
	}
	return e.workers[i]
}

// listSchemes extends schemeLists to some number of invented predicates.
func (e *engine) listSchemes(ctx context.Context, invented int) error {
	for n := len(e.schemeLists); n <= invented; n++ {
		schemes, err := e.schemes(ctx, n)
		if err != nil {
			return err
		}
		e.schemeLists = append(e.schemeLists, schemes)
	}
	return nil
}

// run does some jobs. Each starts from the same working set, so its report does not
// depend on which worker takes it, or when.
func (e *engine) run(ctx context.Context, l level, working workingSet, jobs [][]node) []report {
	reports := make([]report, len(jobs))
	var taken atomic.Int64
	work := func(w *worker) {
		for i := int(taken.Add(1)) - 1; i < len(jobs); i = int(taken.Add(1)) - 1 {
			reports[i] = w.run(ctx, l, working, jobs[i])
		}
	}
	var helpers sync.WaitGroup
	for i := 1; i < min(len(e.workers), len(jobs)); i++ {
		w := e.worker(i)
		helpers.Go(func() { work(w) })
	}
	work(e.worker(0))
	helpers.Wait()
	return reports
}
