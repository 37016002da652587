package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/predictor"
	"github.com/thicket/thicket/thickness"
)

// examples presents the task's own examples. Those that the state file has already
// are shown again, so that the output is that of an unbroken run.
func (r *onlineRun) examples(ctx context.Context, f *predictFlags) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	r.onSlow = sync.OnceFunc(func() { r.forecast(ctx, cancel) })
	examples, saved := r.task.Examples, 0
	err := r.openState(f, func(example corpora.Example) error {
		if saved == len(examples) {
			examples = append(examples, example)
		}
		if own := examples[saved]; own.Label != example.Label || !own.Object.Equal(example.Object) {
			return fmt.Errorf("this is a different run: it has %s where the task has %s; "+
				"to add examples to it, give them on standard input with --examples -", brief(example.Example), brief(own.Example))
		}
		saved++
		return nil
	})
	if err != nil {
		return err
	}
	r.view.start(r)
	queries := r.task.Queries
	for i := 0; ; i++ {
		for ; len(queries) > 0 && queries[0].After == i; queries = queries[1:] {
			if err := r.query(ctx, queries[0].Object); err != nil {
				return err
			}
		}
		if i == len(examples) {
			return nil
		}
		if err := r.present(ctx, examples[i], i >= saved); err != nil {
			return err
		}
	}
}

// stream answers standard input line by line, after what the state file holds.
func (r *onlineRun) stream(ctx context.Context, f *predictFlags) error {
	err := r.openState(f, func(example corpora.Example) error {
		_, err := r.observe(ctx, example)
		return err
	})
	if err != nil {
		return err
	}
	r.view.start(r)
	if r.learner.Outside() {
		return errOutside
	}
	lines := r.task.NewStream("<stdin>", r.s.liveInput(ctx))
	for {
		item, err := lines.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err == nil && item.Query:
			err = r.query(ctx, item.Object)
		case err == nil:
			err = r.present(ctx, item.Example, true)
		}
		if _, isInput := errors.AsType[*herbrand.Error](err); isInput && ctx.Err() == nil {
			r.view.badLine(err)
			r.current = numbered{}
		} else if err != nil {
			return err
		}
	}
}

func (r *onlineRun) query(ctx context.Context, x thickness.Object) error {
	prediction, err := r.learner.Predict(ctx, x)
	if err == nil {
		r.view.query(x, prediction)
	}
	return err
}

// against lets an adversary choose among the task's objects, and their labels.
func (r *onlineRun) against(ctx context.Context) error {
	objects := make([]thickness.Object, len(r.task.Examples))
	for i, example := range r.task.Examples {
		objects[i] = example.Object
	}
	adversary := predictor.NewAdversary(r.task.Framework, objects, r.options.Options)
	r.view.start(r)
	for {
		example, ok, err := adversary.Next(ctx, r.learner)
		switch {
		case err != nil:
			return err
		case !ok && adversary.Undecided() > 0:
			r.s.notef("the adversary found no further mistake to force; it left %s undecided", plural(adversary.Undecided(), "object"))
			return nil
		case !ok:
			r.s.notef("no further mistake can be forced on the task's objects")
			return nil
		}
		if err := r.present(ctx, corpora.Example{Example: example}, false); err != nil {
			return err
		}
	}
}

// liveInput returns standard input for a dialogue: the answers so far are sent
// before each wait for more, and the wait ends with the context.
func (s *session) liveInput(ctx context.Context) io.Reader {
	input, feed := io.Pipe()
	go func() {
		_, err := io.Copy(feed, s.in)
		feed.CloseWithError(err)
	}()
	context.AfterFunc(ctx, func() { feed.CloseWithError(context.Cause(ctx)) })
	return readerFunc(func(data []byte) (int, error) {
		if err := s.out.Flush(); err != nil {
			return 0, err
		}
		s.progress.clear()
		return input.Read(data)
	})
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(data []byte) (int, error) { return f(data) }
