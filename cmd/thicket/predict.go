package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/thicket/thicket/predictor"
)

type predictFlags struct {
	searchFlags
	pictureFlags
	strategy  *choice[predictor.Strategy]
	counting  *choice[predictor.Counting]
	seed      uint64
	shuffle   bool
	adversary bool
	state     string
	test      string
	all       bool
}

func newPredictCommand(s *session) *cobra.Command {
	var f predictFlags
	command := &cobra.Command{
		Use:   "predict TASK",
		Short: "Predict each example before its label, with a falling ordinal counter",
		Long: `Predict each example of a task before seeing its label, using the least program
that fits the examples so far. The counter starts at ω×m, never rises, and falls at
every mistake. A value after ≤ is a proven upper bound; any other is exact.

` + taskHelp,
		Example: `  thicket predict append
  thicket predict my-task --shuffle 7 --report run.html
  thicket predict even --examples - --json --state even.state`,
		Args: oneTask,
		RunE: func(command *cobra.Command, args []string) error {
			f.shuffle = command.Flags().Changed("shuffle")
			f.command = commandLine(command, args)
			return s.predict(command.Context(), args[0], &f)
		},
	}
	flags := command.Flags()
	flags.StringVar(&f.task.ExampleFile, "examples", "", "take the examples from `FILE`; - answers each line of standard input at once")
	flags.Uint64Var(&f.seed, "shuffle", 0, "present the examples in the random order given by `SEED`")
	flags.BoolVar(&f.adversary, "adversary", false, "let an adversary choose among the task's objects, and label them, to force mistakes")
	f.strategy = addChoice(command, "strategy", "predict with the least consistent program (default), or by majority vote", predictor.Least, predictor.Halving)
	f.counting = addCounterFlag(command)
	flags.BoolVar(&f.all, "all", false, "show every example, not only the mistakes")
	flags.StringVar(&f.state, "state", "", "keep the examples in `FILE` before answering them, and go on from it")
	addTestFlag(command, &f.test)
	f.pictureFlags.add(command)
	f.searchFlags.add(command)
	command.MarkFlagsMutuallyExclusive("adversary", "state")
	return command
}

func addCounterFlag(command *cobra.Command) *choice[predictor.Counting] {
	return addChoice(command, "counter", "count Z_j where that is cheap (default), always, or never", predictor.Auto, predictor.Exact, predictor.Bound)
}

func (s *session) predict(ctx context.Context, name string, f *predictFlags) error {
	streamed := f.task.ExampleFile == "-"
	if streamed {
		if f.shuffle || f.adversary {
			return usageErrorf("a stream is answered as it comes, so --examples - goes with neither --shuffle nor --adversary")
		}
		f.task.ExampleFile, f.task.Streamed = "", true
	}
	if err := f.checkPictures(); err != nil {
		return err
	}
	task, options, err := f.openOnline(ctx, s, name, f.strategy.value, f.counting.value)
	if err != nil {
		return s.endUnread(err)
	}
	test, err := readTest(task, f.test)
	if err != nil {
		return err
	}
	run, err := newOnlineRun(s, task, options, f.all || streamed)
	if err != nil {
		return err
	}
	if f.shuffle {
		task.Examples = task.Shuffled(f.seed)
	} else if !streamed && !f.adversary && task.SortedByLabel() {
		s.notef("note: the examples are sorted by label, which makes a poor stream; --shuffle SEED mixes them")
	}

	switch {
	case streamed:
		err = run.stream(ctx, f)
	case f.adversary:
		err = run.against(ctx)
	default:
		err = run.examples(ctx, f)
	}
	if closeErr := run.closeState(); closeErr != nil {
		return closeErr
	}
	end, err := run.end(ctx, err)
	if err != nil {
		return err
	}
	end.scoreOn(ctx, test)
	return errors.Join(run.view.end(run.history, end), f.writePictures(task.Name, run.history, end), end.err())
}
