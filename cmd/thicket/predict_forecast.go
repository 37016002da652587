package main

import (
	"context"
	"errors"

	"github.com/thicket/thicket/thickness"
)

// forecastSteps is the search, about a second, after which a run over a file asks
// whether it can reach its end.
const forecastSteps = 20_000_000

// hopelessError ends a run whose last revision would give up.
type hopelessError struct {
	*thickness.GaveUpError
	task placedSample
}

// forecast searches the whole task until it is clear whether that search gives up, and
// if so cancels the run. The search is a separate one: the predictor learns nothing from it.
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
	_, err = thickness.Learn(ctx, r.task.Framework, sample, options)
	if gaveUp, ok := errors.AsType[*thickness.GaveUpError](err); ok {
		gaveUp.Reason = "for the task as a whole, " + gaveUp.Reason
		cancelRun(&hopelessError{gaveUp, placedSample{sample, position}})
	}
}
