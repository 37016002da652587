package recursive_test

import (
	"context"
	"errors"
	"testing"
	"testing/fstest"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/predictor"
	"github.com/thicket/thicket/thickness"
)

func load(t testing.TB, bias, background, examples string) *corpora.Task {
	t.Helper()
	task, err := corpora.Load(fstest.MapFS{
		"task/bias.pl": {Data: []byte(bias)},
		"task/bk.pl":   {Data: []byte(background)},
		"task/exs.pl":  {Data: []byte(examples)},
	}, "task", corpora.Options{})
	if err != nil {
		t.Fatalf("%v in\n%s", err, bias)
	}
	return task
}

func sampleOf(t testing.TB, task *corpora.Task) *thickness.Sample {
	t.Helper()
	sample, _, err := task.Sample()
	if err != nil {
		t.Fatal(err)
	}
	return sample
}

func learn(t testing.TB, task *corpora.Task, options thickness.Options) thickness.Result {
	t.Helper()
	result, err := thickness.Learn(t.Context(), task.Framework, sampleOf(t, task), options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

var errBeyond = errors.New("nothing fits within the given sizes")

// learnWithin stops a search with errBeyond once it has ruled out some sizes.
func learnWithin(t testing.TB, task *corpora.Task, order thickness.Order, clauses, literals int) (thickness.Result, error) {
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	result, err := thickness.Learn(ctx, task.Framework, sampleOf(t, task), thickness.Options{Order: order, Progress: func(p thickness.Progress) {
		if p.Rules > clauses || order == thickness.BySize && p.Literals > literals {
			cancel(errBeyond)
		}
	}})
	return result, errors.Join(err, context.Cause(ctx))
}

func learnOnline(t testing.TB, task *corpora.Task, order thickness.Order) thickness.Program {
	t.Helper()
	p, err := predictor.New(task.Framework, predictor.Options{Options: thickness.Options{Order: order}})
	if err != nil {
		t.Fatal(err)
	}
	for _, example := range task.Examples {
		if _, err := p.Observe(t.Context(), example.Example); err != nil {
			t.Fatal(err)
		}
	}
	return p.Hypothesis()
}

// mustFit asks the evaluator, which the search uses only for the background.
func mustFit(t testing.TB, task *corpora.Task, program thickness.Program) {
	t.Helper()
	language := task.Framework.Language(program)
	for _, example := range task.Examples {
		if verdict, err := language.Contains(t.Context(), example.Object); err != nil || verdict == thickness.Holds != example.Label {
			t.Fatalf("{%v} says %v (%v) on %v", program, verdict, err, example.Example)
		}
	}
}
