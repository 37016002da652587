package main

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"slices"
	"time"
)

// usage is what a process and the children that it waited for have used.
type usage struct {
	cpu, wall time.Duration
	// peak is the most resident memory in bytes, or 0 where that is not known.
	peak int64
}

type run struct {
	usage
	output []byte
	failed bool
}

// tailBytes is ample for a learner's final answer.
const tailBytes = 1 << 18

// tail keeps the end of a process's output. This process has to stay small, because
// the peak memory that Linux reports for a child is at least that of its parent.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	if *t = append(*t, p...); len(*t) > 2*tailBytes {
		*t = slices.Delete(*t, 0, len(*t)-tailBytes)
	}
	return len(p), nil
}

// execute runs a command to its end or to a time limit. It is an error only if the
// command cannot start or the context ends.
func execute(ctx context.Context, command []string, limit time.Duration) (run, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var output tail
	process := exec.CommandContext(limited, command[0], command[1:]...)
	process.Stdout, process.Stderr, process.WaitDelay = &output, &output, time.Second
	stopWithChildren(process)
	start := time.Now()
	err := process.Run()
	state := process.ProcessState
	if ctx.Err() != nil || state == nil {
		return run{}, errors.Join(ctx.Err(), err)
	}
	return run{usage{state.UserTime() + state.SystemTime(), time.Since(start), peakMemory(state)}, output, !state.Success()}, nil
}

// median repeats a short run, whose time is noisy, and returns the middle one.
func median(ctx context.Context, command []string, limit time.Duration, repeat int) (run, error) {
	var runs []run
	for len(runs) == 0 || len(runs) < repeat && runs[0].wall < min(time.Second, limit) {
		r, err := execute(ctx, command, limit)
		if err != nil {
			return run{}, err
		}
		runs = append(runs, r)
	}
	slices.SortFunc(runs, func(a, b run) int { return cmp.Compare(a.cpu, b.cpu) })
	return runs[len(runs)/2], nil
}
