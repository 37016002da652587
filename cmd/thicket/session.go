package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"
)

// session is what every command shares: the standard streams and the global flags.
type session struct {
	in       io.Reader
	out      *bufio.Writer // flushed when the command ends; keeps its first error for then
	stdout   io.Writer     // what out writes to
	stderr   io.Writer
	encoder  *json.Encoder
	progress *progressLine

	json      bool
	timeout   float64
	maxMemory int64
	started   bool // the command line was accepted
}

func newSession(stdin io.Reader, stdout, stderr io.Writer) *session {
	progress := newProgressLine(stderr)
	s := &session{in: stdin, stdout: progress.above(stdout), stderr: progress.above(stderr), progress: progress}
	s.out = bufio.NewWriterSize(s.stdout, 64<<10)
	s.encoder = json.NewEncoder(s.out)
	s.encoder.SetEscapeHTML(false)
	return s
}

func (s *session) addFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.BoolVar(&s.json, "json", false, "print one JSON object per line")
	flags.Float64Var(&s.timeout, "timeout", 0, "stop after `SECONDS`, with what is established so far (status 4)")
	flags.Int64Var(&s.maxMemory, "max-memory", defaultMaxMemory, "stop likewise before using more than `MB` megabytes")
}

// supervise gives a command and its subcommands a context that ends at the time or
// memory limit. An error returned after that context has ended means statusStopped.
func (s *session) supervise(command *cobra.Command) {
	for _, sub := range command.Commands() {
		s.supervise(sub)
	}
	body := command.RunE
	if body == nil {
		return
	}
	command.RunE = func(command *cobra.Command, args []string) error {
		s.started = true
		defer s.progress.clear()
		if s.maxMemory < 32 || s.maxMemory > 1<<40 {
			return usageErrorf("--max-memory takes a number of megabytes from 32 up, not %d", s.maxMemory)
		}
		ctx, release := withMemoryLimit(command.Context(), s.maxMemory)
		defer release()
		if command.Flags().Changed("timeout") {
			if !(s.timeout > 0) { // NaN too
				return usageErrorf("--timeout takes a positive number of seconds, not %v", s.timeout)
			}
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeoutCause(ctx, duration(s.timeout), fmt.Errorf("stopped at the time limit of %g s", s.timeout))
			defer cancel()
		}
		command.SetContext(ctx)
		err := body(command, args)
		if err == nil || ctx.Err() == nil || statusOf(err) != statusFailed {
			return err
		}
		if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
			err = context.Cause(ctx)
		}
		return withStatus(statusStopped, err)
	}
}

func duration(seconds float64) time.Duration {
	const longest = 1e9 // seconds; a time.Duration holds little more
	return time.Duration(min(seconds, longest) * float64(time.Second))
}

// printf writes a result.
func (s *session) printf(format string, args ...any) { fmt.Fprintf(s.out, format, args...) }

// emit writes a result as a line of JSON.
func (s *session) emit(value any) error { return s.encoder.Encode(value) }

// notef writes a line that is no result to standard error, after the results so far.
func (s *session) notef(format string, args ...any) {
	_ = s.out.Flush() // the writer keeps the error for the last flush
	fmt.Fprintf(s.stderr, "thicket: "+format+"\n", args...)
}

func (s *session) warn(warnings []error) {
	for _, warning := range warnings {
		s.notef("warning: %v", warning)
	}
}

// plural returns "1 clause" or "2 clauses".
func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
