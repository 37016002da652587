package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/thicket/thicket/thickness"
)

type learnFlags struct {
	searchFlags
	test string
	bare bool
}

func newLearnCommand(s *session) *cobra.Command {
	var f learnFlags
	command := &cobra.Command{
		Use:   "learn TASK",
		Short: "Print the least program that fits all the examples",
		Long: `Read all the examples of a task and print the least consistent program, as a Prolog
file that runs as it stands in SWI-Prolog. On --timeout or an interrupt, print the best
consistent program so far, marked as not proven.

` + taskHelp,
		Example: `  thicket learn reverse > reverse.pl
  thicket learn trains/ --max-vars 7 --timeout 60 --test held-out.pl
  thicket learn mutagenesis.b --json`,
		Args: oneTask,
		RunE: func(command *cobra.Command, args []string) error { return s.learn(command.Context(), args[0], &f) },
	}
	command.Flags().StringVar(&f.task.ExampleFile, "examples", "", "take the examples from `FILE`")
	addTestFlag(command, &f.test)
	command.Flags().BoolVar(&f.bare, "bare", false, "leave out the background that the program needs")
	f.add(command)
	return command
}

func (s *session) learn(ctx context.Context, name string, f *learnFlags) error {
	if f.task.ExampleFile == "-" {
		return usageErrorf("learn needs its examples in a file; 'thicket predict --examples -' takes a stream")
	}
	task, options, err := f.open(ctx, s, name, false)
	if err != nil {
		return s.endUnread(err)
	}
	test, err := readTest(task, f.test)
	if err != nil {
		return err
	}
	sample, position, err := task.Sample()
	if err != nil {
		return err
	}

	var reached thickness.Progress
	options.Progress = func(p thickness.Progress) {
		reached = p
		s.showSearch("searching", p)
	}
	s.progress.setf("searching")
	result, err := thickness.Learn(ctx, task.Framework, sample, options)
	end := newEnding(task.Framework.Class(), result)
	end.Trials = len(task.Examples)
	examples := placedSample{sample, position}
	switch gaveUp, ok := errors.AsType[*thickness.GaveUpError](err); {
	case ok:
		end.giveUp(gaveUp, reached, examples)
	case err != nil && ctx.Err() == nil:
		return err
	case err != nil:
		end.stop(context.Cause(ctx), reached)
	case result.Program == nil:
		end.leaveClass(ctx, s, conflict{examples, task.Framework, options, result})
	}
	for _, note := range result.Notes {
		s.notef("note: %s", note)
	}
	end.scoreOn(ctx, test)
	if s.json {
		return errors.Join(s.emit(end), end.err())
	}
	return errors.Join(s.printProgramFile(task, end, f.bare), end.err())
}
