package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/internal/report"
	"github.com/thicket/thicket/internal/state"
	"github.com/thicket/thicket/predictor"
	"github.com/thicket/thicket/thickness"
)

var errOutside = errors.New("no program of the class fits")

// onlineRun feeds a predictor and shows what it does.
type onlineRun struct {
	s       *session
	task    *corpora.Task
	options predictor.Options
	learner *predictor.Predictor
	view    view
	history *report.Run
	state   *state.File // or nil
	// onSlow, if set, is called whenever the searches have passed forecastSteps.
	onSlow func()

	current   numbered          // being observed, if it has an object
	answered  thickness.Program // the hypothesis after the last trial that was answered
	reached   thickness.Progress
	positions []herbrand.Position // of the examples in the learner's sample
	notes     map[string]bool     // already shown
}

type numbered struct {
	n int
	corpora.Example
}

func newOnlineRun(s *session, task *corpora.Task, options predictor.Options, everyTrial bool) (*onlineRun, error) {
	r := &onlineRun{s: s, task: task, options: options, notes: map[string]bool{}}
	options.Progress = func(p thickness.Progress) {
		r.reached = p
		s.showSearch(fmt.Sprint("example ", r.history.Trials+1), p)
		if r.onSlow != nil && p.Steps > forecastSteps {
			r.onSlow()
		}
	}
	var err error
	if r.learner, err = predictor.New(task.Framework, options); err != nil {
		return nil, err
	}
	r.history = report.NewRun(r.learner.Counter())
	r.view = &textView{s: s, everyTrial: everyTrial}
	if s.json {
		r.view = &jsonView{s: s}
	}
	return r, nil
}

// present runs one trial and shows it.
func (r *onlineRun) present(ctx context.Context, example corpora.Example, save bool) error {
	trial, err := r.observe(ctx, example)
	if err != nil {
		return err
	}
	if save && r.state != nil {
		r.state.Add(example.Example)
	}
	r.view.trial(r.history.Trials, trial, r.answered)
	if trial.Revised {
		r.showNotes()
		if r.learner.Outside() {
			return errOutside
		}
		return r.s.out.Flush() // the next search may be a long one
	}
	_, err = r.s.out.Write(nil) // the error of any earlier write
	return err
}

func (r *onlineRun) observe(ctx context.Context, example corpora.Example) (predictor.Trial, error) {
	r.current, r.reached = numbered{r.history.Trials + 1, example}, thickness.Progress{}
	if ctx.Err() != nil {
		return predictor.Trial{}, context.Cause(ctx)
	}
	if r.history.Trials%1024 == 0 {
		r.s.progress.setf("example %d", r.history.Trials+1)
	}
	trial, err := r.learner.Observe(ctx, example.Example)
	if r.learner.Sample().Len() > len(r.positions) {
		r.positions = append(r.positions, example.Position)
	}
	if clash, ok := errors.AsType[*thickness.ContradictionError](err); ok {
		return trial, corpora.Contradiction(corpora.Example{Example: r.learner.Sample().At(clash.Place), Position: r.positions[clash.Place]}, example)
	}
	if err != nil {
		return trial, err
	}
	r.answered = r.learner.Hypothesis()
	r.history.Add(trial, r.answered)
	if !r.learner.Outside() {
		r.current = numbered{}
	}
	return trial, nil
}

func (r *onlineRun) showNotes() {
	for _, note := range r.learner.Result().Notes {
		// Notes with counts change at each revision; one of a kind is enough.
		if kind := strings.TrimLeft(note, "0123456789"); !r.notes[kind] {
			r.notes[kind] = true
			r.s.notef("note: %s", note)
		}
	}
}

// end describes the end of the run, given the error that ended it. It returns any
// error that is not a way for a run to end.
func (r *onlineRun) end(ctx context.Context, cause error) (*ending, error) {
	result := r.learner.Result()
	end := newEnding(r.task.Framework.Class(), result)
	end.Trials, end.Mistakes = r.history.Trials, r.history.Mistakes
	if cause != nil && r.current.Object != nil {
		end.Example = new(place(r.current.n, r.current.Example))
	}
	switch hopeless, ok := errors.AsType[*hopelessError](cause); {
	case errors.Is(cause, errOutside):
		seen := placedSample{r.learner.Sample(), func(place int) herbrand.Position { return r.positions[place] }}
		end.leaveClass(ctx, r.s, conflict{seen, r.task.Framework, r.options.Options, result})
	case ok && hopeless.gaveUp != nil:
		end.giveUp(hopeless.gaveUp, r.reached, hopeless.placedSample)
	case ok:
		r.s.notef("note: the run is slow, and ends early because no program fits the task as a whole")
		end = newEnding(end.class, hopeless.result)
		end.Trials, end.Mistakes = r.history.Trials, r.history.Mistakes
		end.leaveClass(ctx, r.s, hopeless.conflict)
	case cause != nil && ctx.Err() != nil:
		end.stop(context.Cause(ctx), r.reached)
		if count, ok := errors.AsType[*predictor.CountError](cause); ok {
			end.Reason, end.Reached = count.Error(), "--counter auto would give a bound"
		}
	case cause != nil:
		return nil, cause
	}
	if end.Status == endedStopped && len(end.program) == 0 {
		end.setProgram(r.answered)
	}
	return end, nil
}
