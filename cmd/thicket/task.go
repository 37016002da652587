package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/thicket/thicket/corpora"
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

func (s *session) openTask(name string, options corpora.Options) (*corpora.Task, error) {
	s.progress.setf("reading %s", name)
	task, err := corpora.Open(name, options)
	if err != nil {
		return nil, err
	}
	s.warn(task.Warnings)
	return task, nil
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

// options returns the search options. levels says that another flag needs the
// levels Z_j, and so makes the order by clauses the default.
func (f *searchFlags) options(class thickness.Class, levels bool) (thickness.Options, error) {
	options := thickness.Options{Order: f.order.value, Workers: int(f.workers)}
	if !f.order.set && !levels {
		options.Order = class.DefaultOrder()
	}
	if err := options.Order.Check(class); err != nil {
		return options, withStatus(statusUsage, err)
	}
	return options, nil
}
