package main

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/thicket/thicket/corpora"
)

// maxExport is far above what a task needs; a corpus of numerals grows quadratically.
const maxExport = 1_000_000

func newCorporaCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "corpora",
		Short: "List the embedded tasks, or export one as a folder",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return s.listCorpora() },
	}
	command.AddCommand(newExportCommand(s))
	return command
}

func (s *session) listCorpora() error {
	table := tabwriter.NewWriter(s.out, 0, 0, 2, ' ', 0)
	for _, corpus := range corpora.Embedded() {
		task, err := corpus.Task(corpora.DefaultSeed, corpora.Options{Streamed: true})
		if err != nil {
			return err
		}
		class := task.Framework.Class()
		if !s.json {
			fmt.Fprintf(table, "%s\t%s\tm = %d\t%s\n", corpus.Name, class.Name, class.MaxRules, corpus.Summary)
			continue
		}
		if err := s.emit(struct {
			Name     string   `json:"name"`
			Class    string   `json:"class"`
			Summary  string   `json:"summary"`
			Settings settings `json:"settings"`
		}{corpus.Name, class.Name, corpus.Summary, settingsOf(class)}); err != nil {
			return err
		}
	}
	return table.Flush()
}

func newExportCommand(s *session) *cobra.Command {
	var seed uint64
	var length int
	command := &cobra.Command{
		Use:   "export NAME DIR",
		Short: "Write an embedded task out as a starting point",
		Long: `Write an embedded task into DIR as exs.pl, bias.pl and, if it has one, bk.pl.
target.pl holds the program that labelled the examples; no command reads it.`,
		Example:           "  thicket corpora export append my-task",
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: completeTask,
		RunE: func(command *cobra.Command, args []string) error {
			corpus, ok := corpora.Find(args[0])
			if !ok {
				return fmt.Errorf("there is no corpus named %s; 'thicket corpora' lists them", args[0])
			}
			if length < 1 || length > maxExport {
				return usageErrorf("--length takes a number from 1 to %d", maxExport)
			}
			s.progress.setf("drawing %d examples", length)
			if err := corpus.Export(command.Context(), args[1], seed, length); err != nil {
				return err
			}
			s.notef("wrote %s; try: thicket predict %s", args[1], shellQuote(args[1]))
			return nil
		},
	}
	command.Flags().Uint64Var(&seed, "seed", corpora.DefaultSeed, "draw the examples with `SEED`")
	command.Flags().IntVar(&length, "length", corpora.DefaultLength, "write `N` examples")
	return command
}
