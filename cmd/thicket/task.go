package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/predictor"
	"github.com/thicket/thicket/thickness"
)

const taskHelp = `TASK is a folder in Popper's layout (exs.pl, bias.pl and perhaps bk.pl), an Aleph
file, or the name of an embedded corpus: 'thicket corpora' lists them.`

// oneTask checks the arguments of a command that takes a TASK.
func oneTask(command *cobra.Command, args []string) error {
	if len(args) != 1 {
		return usageErrorf("%s takes one task, such as '%s append'", command.Name(), command.CommandPath())
	}
	return nil
}

// completeTask offers the corpora; where none matches, the shell offers files.
func completeTask(_ *cobra.Command, _ []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var names []cobra.Completion
	for _, corpus := range corpora.Embedded() {
		if strings.HasPrefix(corpus.Name, prefix) {
			names = append(names, cobra.CompletionWithDesc(corpus.Name, corpus.Summary))
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

// searchFlags are the flags of every command that searches a task.
type searchFlags struct {
	task    corpora.Options
	order   *choice[thickness.Order]
	workers uint
}

func (f *searchFlags) add(command *cobra.Command) {
	command.ValidArgsFunction = completeTask
	command.Flags().SortFlags = false
	f.order = addChoice(command, "order", "fewest clauses first, or fewest literals (the default in Popper's and Aleph's space)",
		thickness.ByRules, thickness.BySize)
	addLimitFlags(command, &f.task)
	command.Flags().UintVar(&f.workers, "jobs", 0, "use at most `N` cores; the result is the same (default all)")
}

// open reads a task and settles the order of its search. levels says that another
// flag needs the sets Z_j, and so makes the order by clauses the default.
func (f *searchFlags) open(ctx context.Context, s *session, name string, levels bool) (*corpora.Task, thickness.Options, error) {
	sizeIfFinite := !f.order.set && !levels
	if f.task.Order = f.order.value; sizeIfFinite {
		f.task.Order = thickness.BySize
	}
	options := thickness.Options{Order: f.order.value, Workers: int(f.workers)}
	task, err := s.openTask(ctx, name, f.task)
	if err != nil {
		return nil, options, err
	}
	if sizeIfFinite {
		options.Order = task.Framework.Class().DefaultOrder()
	}
	if err := options.Order.Check(task.Framework.Class()); err != nil {
		return nil, options, usageErrorf("%s: %w", name, err)
	}
	return task, options, nil
}

// openOnline is like open, for a predictor.
func (f *searchFlags) openOnline(ctx context.Context, s *session, name string, strategy predictor.Strategy, counting predictor.Counting) (*corpora.Task, predictor.Options, error) {
	task, search, err := f.open(ctx, s, name, strategy == predictor.Halving || counting == predictor.Exact)
	options := predictor.Options{Options: search, Strategy: strategy, Counting: counting}
	if err != nil {
		return nil, options, err
	}
	if err := options.Check(task.Framework.Class()); err != nil {
		return nil, options, withStatus(statusUsage, err)
	}
	return task, options, nil
}
