// Command thicket predicts ground atoms online with an ordinal mistake bound,
// learns and evaluates logic programs, and revises formulas with queries.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second interrupt kills
	os.Exit(int(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)))
}

func commands(s *session) []*cobra.Command {
	return []*cobra.Command{
		newPredictCommand(s),
		newLearnCommand(s),
		newHoldsCommand(s),
		newClassifyCommand(s),
		newThicknessCommand(s),
		newVerifyCommand(s),
		newReviseCommand(s),
		newCorporaCommand(s),
		newExperimentCommand(s),
	}
}

// run is the whole program, with nothing taken from the process.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) status {
	s := newSession(stdin, stdout, stderr)
	root := &cobra.Command{
		Use:   "thicket",
		Short: "Online prediction of logic programs, with an ordinal mistake bound",
		Long: `Thicket sees ground atoms one at a time and predicts whether each is in the least
Herbrand model of an unknown program. An ordinal counter, starting at ω×m, falls at
every mistake. Start with 'thicket predict append'.

Exit status: 0 done, 1 bad input or a failed check, 2 bad usage, 3 no program of the
class fits, 4 stopped by a limit or an interrupt.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	s.addFlags(root)
	for _, command := range commands(s) {
		s.supervise(command)
		root.AddCommand(command)
	}
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)

	command, err := root.ExecuteContextC(ctx)
	if flushErr := s.out.Flush(); err == nil {
		err = flushErr
	}
	if err == nil {
		return statusDone
	}
	if !s.started {
		err = withStatus(statusUsage, err)
	}
	fmt.Fprintf(stderr, "thicket: %v\n", err)
	code := statusOf(err)
	if code == statusUsage {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", command.CommandPath())
	}
	return code
}
