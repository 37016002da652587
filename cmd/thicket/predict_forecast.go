package main

import (
	"context"
	"errors"

	"github.com/thicket/thicket/thickness"
)

// forecastSteps is the search, about a second, after which a run over a file asks
// whether it can reach its end.
const forecastSteps = 20_000_000

// hopelessError ends a run over a file for which a search of the whole finds no
// program, or gives up.
type hopelessError struct {
	conflict
	gaveUp *thickness.GaveUpError // or nil
}

func (*hopelessError) Error() string { return "the task as a whole cannot be learned" }

// forecast searches the whole task until it is clear whether it can be learned, and
// if not cancels the run. The search is a separate one: the predictor learns nothing from it.
func (r *onlineRun) forecast(ctx context.Context, cancelRun context.CancelCauseFunc) {
	sample, position, err := r.task.Sample()
	if err != nil {
		return // the run itself will meet the faulty example
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	options := r.options.Options
	options.Progress = func(p thickness.Progress) {
		if p.Hopeful {
			cancel()
		}
	}
	r.s.progress.setf("this is slow; checking that the task as a whole can be learned")
	result, err := thickness.Learn(ctx, r.task.Framework, sample, options)
	gaveUp, ok := errors.AsType[*thickness.GaveUpError](err)
	if ok {
		gaveUp.Reason = "for the task as a whole, " + gaveUp.Reason
	}
	if ok || err == nil && result.Program == nil {
		cancelRun(&hopelessError{conflict{placedSample{sample, position}, r.task.Framework, r.options.Options, result}, gaveUp})
	}
}
