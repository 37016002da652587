package main

import (
	"context"
	"fmt"
	"time"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/herbrand/library"
)

// readingGrace lets files of ordinary size be read even past a limit, so that the
// run can stop with its usual account.
const readingGrace = 200 * time.Millisecond

// reading runs read, which does not watch the context, and walks away from it if a
// limit or an interrupt comes first. The process is then about to end.
func reading[T any](ctx context.Context, s *session, name string, read func() (T, error)) (T, error) {
	s.progress.setf("reading %s", name)
	var result, none T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return result, err
	case <-time.After(readingGrace):
		return none, withStatus(statusStopped, fmt.Errorf("while reading %s: %w", name, context.Cause(ctx)))
	}
}

func (s *session) openTask(ctx context.Context, name string, options corpora.Options) (*corpora.Task, error) {
	task, err := reading(ctx, s, name, func() (*corpora.Task, error) { return corpora.Open(name, options) })
	if err == nil {
		s.warn(task.Warnings)
	}
	return task, err
}

func (s *session) readProgram(ctx context.Context, path string) (*corpora.Program, error) {
	file, err := reading(ctx, s, path, func() (*corpora.Program, error) { return corpora.ReadProgram(path) })
	if err == nil {
		s.warn(file.Warnings)
	}
	return file, err
}

func (s *session) compile(ctx context.Context, path string, file *corpora.Program) (*eval.Program, error) {
	return reading(ctx, s, path, func() (*eval.Program, error) {
		return library.Load(file.Clauses, eval.Dynamic(file.Dynamic...), eval.Table(file.Tabled...))
	})
}
