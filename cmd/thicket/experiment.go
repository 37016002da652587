package main

import (
	"context"
	"errors"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/thicket/thicket/internal/chart"
	"github.com/thicket/thicket/internal/experiment"
	"github.com/thicket/thicket/predictor"
)

type experimentFlags struct {
	searchFlags
	counting          *choice[predictor.Counting]
	out, plot, shard  string
	seeds, strategies []string
	timeLimit         float64
	timing, merge     bool
}

func newExperimentCommand(s *session) *cobra.Command {
	var f experimentFlags
	command := &cobra.Command{
		Use:   "experiment TASK...",
		Short: "Run tasks × seeds × strategies into one CSV file",
		Long: `Run 'predict' for each task, seed and strategy, on all cores, and keep a row for each
run in one CSV file. A seed draws a corpus's examples, and shuffles those of any other
task. Runs that the file has already are not repeated, so after an interruption the
same command goes on. With --merge, the arguments are the files of shards.

` + taskHelp,
		Example: `  thicket experiment even append --seeds 20 --strategies least,halving --plot curves.pdf
  parallel thicket experiment even append --shard {}/4 --out shard{}.csv ::: 1 2 3 4
  thicket experiment --merge shard*.csv --out results.csv`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error { return s.experiment(command.Context(), args, &f) },
	}
	flags := command.Flags()
	flags.StringVarP(&f.out, "out", "o", "results.csv", "keep the rows in `FILE`")
	flags.StringSliceVar(&f.seeds, "seeds", []string{"10"}, "a number N for seeds 1 to N, or a `LIST` such as 3,7,20-29")
	flags.StringSliceVar(&f.strategies, "strategies", []string{"least"}, "a `LIST` from least and halving")
	flags.Float64Var(&f.timeLimit, "time-limit", 60, "stop each run after `SECONDS`; --timeout is for all of them")
	flags.BoolVar(&f.timing, "timing", false, "fill the column of seconds, which makes the file differ from run to run")
	flags.StringVar(&f.shard, "shard", "1/1", "do only part `I/N` of the runs, with I from 1 to N")
	flags.BoolVar(&f.merge, "merge", false, "run nothing, and add the rows of the given CSV files")
	flags.StringVar(&f.plot, "plot", "", "draw the learning curves in `FILE`.svg, .pdf or .png")
	f.counting = addCounterFlag(command)
	f.add(command)
	return command
}

func (s *session) experiment(ctx context.Context, args []string, f *experimentFlags) (err error) {
	if err := checkPlotName(f.plot); err != nil {
		return err
	}
	fill := func(table *experiment.Table) error { return mergeAll(table, args) }
	if !f.merge {
		plan, err := s.plan(ctx, args, f)
		if err != nil {
			return err
		}
		fill = func(table *experiment.Table) error {
			return plan.Run(ctx, table, func(done, due int) { s.progress.setf("%d of %s done", done, plural(due, "run")) })
		}
	}
	table, err := experiment.OpenTable(f.out)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, table.Close()) }()
	if err := errors.Join(fill(table), table.Save()); err != nil {
		if ctx.Err() != nil {
			s.notef("%s holds %s; the same command goes on from there", f.out, plural(len(table.Rows()), "run"))
		}
		return err
	}
	summaries := experiment.Summarise(table.Rows())
	if err := s.printSummaries(summaries); err != nil {
		return err
	}
	s.notef("%s holds %s", f.out, plural(len(table.Rows()), "run"))
	if f.plot == "" {
		return nil
	}
	panels := experiment.Curves(summaries)
	if len(panels) == 0 {
		return fmt.Errorf("no run finished, so there is nothing to draw in %s", f.plot)
	}
	return writePlot(f.plot, chart.Curves(panels))
}

func mergeAll(table *experiment.Table, paths []string) error {
	for _, path := range paths {
		if err := table.Merge(path); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) printSummaries(summaries []experiment.Summary) error {
	if s.json {
		for _, summary := range summaries {
			if err := s.emit(summary); err != nil {
				return err
			}
		}
		return nil
	}
	table := tabwriter.NewWriter(s.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "task\tstrategy\truns\tproven\toutside\tstopped\tmistakes ± s.e.\trange")
	for _, row := range summaries {
		mistakes := "-\t-"
		if m := row.Mistakes; m != nil {
			mistakes = fmt.Sprintf("%.2f ± %.2f\t%d-%d", m.Mean, m.StandardError, m.Least, m.Most)
		}
		fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%d\t%d\t%s\n", row.Task, row.Strategy, row.Runs, row.Proven, row.Outside, row.Stopped, mistakes)
	}
	return table.Flush()
}
