// Command bench times Thicket beside another learner on a folder of tasks in
// Popper's layout, and prints a Markdown table.
//
//	go run ./internal/cmd/bench -thicket ./thicket -peer 'python popper.py {task}' TASKS
//
// The learners run in turn, each as a whole process. A run that is stopped counts
// at its time limit. SWI-Prolog, which must be on the PATH, scores every program
// on the task's examples; no learner's own account is trusted. Without a peer the
// comparison is with the times in TASKS/known.tsv.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

type config struct {
	folder, thicket, peer, known, only string
	limit                              time.Duration
	repeat                             int
	online                             bool
}

func main() {
	var c config
	flag.StringVar(&c.thicket, "thicket", "thicket", "the thicket `program`")
	flag.StringVar(&c.peer, "peer", "", "the peer's `command`, split at spaces, with {task} for the task's folder")
	flag.StringVar(&c.known, "known", "", "a `file` of task, literals and CPU seconds; only its tasks run (default TASKS/known.tsv, if there is one)")
	flag.StringVar(&c.only, "only", "", "run the tasks whose names match this `regexp`")
	flag.DurationVar(&c.limit, "limit", time.Minute, "the wall time allowed to one run")
	flag.IntVar(&c.repeat, "repeat", 3, "take the median of this many runs where one takes under a second")
	flag.BoolVar(&c.online, "online", false, "also time thicket predict, on shuffled examples")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: bench [flags] TASKS")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() != 1 || c.limit <= 0 || c.repeat < 1 {
		flag.Usage()
		os.Exit(2)
	}
	c.folder = flag.Arg(0)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := c.run(ctx, os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// run prints each row as soon as it is measured.
func (c config) run(ctx context.Context, out io.Writer) error {
	rows, err := c.tasks()
	if err != nil {
		return err
	}
	t := table{out: out, online: c.online, peer: c.peer != ""}
	t.printHeader()
	for _, r := range rows {
		if err := c.measure(ctx, r); err != nil {
			return fmt.Errorf("%s: %w", r.task, err)
		}
		t.printRow(r)
	}
	t.printSummary(rows)
	return nil
}

// tasks returns an empty row for each task to run.
func (c config) tasks() ([]*row, error) {
	only, err := regexp.Compile(c.only)
	if err != nil {
		return nil, err
	}
	path := c.known
	if path == "" {
		path = filepath.Join(c.folder, "known.tsv")
	}
	known, err := readKnown(path)
	if err != nil && (c.known != "" || !errors.Is(err, os.ErrNotExist)) {
		return nil, err
	}
	entries, err := os.ReadDir(c.folder)
	if err != nil {
		return nil, err
	}
	var rows []*row
	for _, entry := range entries {
		name := entry.Name()
		_, err := os.Stat(filepath.Join(c.folder, name, "bias.pl"))
		if record, listed := known[name]; err == nil && only.MatchString(name) && (listed || known == nil) {
			rows = append(rows, &row{task: name, known: record})
		}
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s has no task to run", c.folder)
	}
	return rows, nil
}

func (c config) measure(ctx context.Context, r *row) (err error) {
	folder := filepath.Join(c.folder, r.task)
	// Thicket stops itself at the limit, and prints the best that it has.
	own := []string{folder, "--json", "--timeout", fmt.Sprint(c.limit.Seconds())}
	const grace = 2 * time.Second
	if r.batch, err = c.attempt(ctx, folder, grace, readThicket, append([]string{c.thicket, "learn"}, own...)); err != nil {
		return err
	}
	if c.online {
		if r.online, err = c.attempt(ctx, folder, grace, readThicket, append([]string{c.thicket, "predict", "--shuffle", "1"}, own...)); err != nil {
			return err
		}
	}
	if command := strings.Fields(c.peer); len(command) > 0 {
		for i := range command {
			command[i] = strings.ReplaceAll(command[i], "{task}", folder)
		}
		r.peer, err = c.attempt(ctx, folder, 0, readPeer, command)
	}
	return err
}

// attempt times a learner on a task, and scores the program that it printed.
func (c config) attempt(ctx context.Context, folder string, grace time.Duration, read func([]byte) answer, command []string) (attempt, error) {
	run, err := median(ctx, command, c.limit+grace, c.repeat)
	if err != nil {
		return attempt{}, err
	}
	a := attempt{usage: run.usage, failed: run.failed, answer: read(run.output)}
	if a.timedOut = run.wall >= c.limit; a.timedOut {
		a.cpu = c.limit
	}
	a.score, err = judge(ctx, folder, a.program)
	return a, err
}
