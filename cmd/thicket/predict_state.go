package main

import (
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/internal/state"
	"github.com/thicket/thicket/predictor"
)

// identity digests what the user chose about a run. Stored files depend on it, so
// it must stay as it is, and it leaves out defaults, which a release may change.
func identity(task *corpora.Task, limits corpora.Options, options predictor.Options) string {
	digest := sha256.New()
	for _, text := range task.Definition {
		fmt.Fprintf(digest, "%d:%s", len(text), text)
	}
	fmt.Fprintln(digest, limits.MaxClauses.Or(-1), limits.MaxBody.Or(-1), limits.MaxVars.Or(-1), limits.MaxDepth.Or(-1), limits.MaxBuild.Or(-1),
		options.Order, options.Strategy, options.Counting)
	return fmt.Sprintf("%x", digest.Sum(nil)[:16])
}

// openState opens the state file, if there is to be one. From then on nothing
// reaches standard output until every example so far is durable, so answers that
// are written together share one sync.
func (r *onlineRun) openState(f *predictFlags, replay func(corpora.Example) error) error {
	if f.state == "" {
		return nil
	}
	file, err := state.Open(f.state, identity(r.task, f.task, r.options), replay)
	if err != nil {
		return err
	}
	r.state = file
	r.s.out.Reset(writerFunc(func(answers []byte) (int, error) {
		if err := file.Commit(); err != nil {
			return 0, fmt.Errorf("%w; every example that was answered is saved, and the same command will go on from there", err)
		}
		return r.s.stdout.Write(answers)
	}))
	return nil
}

func (r *onlineRun) closeState() error {
	if r.state == nil {
		return nil
	}
	err := r.s.out.Flush()
	if err == nil {
		err = r.state.Commit()
	}
	return errors.Join(err, r.state.Close())
}
