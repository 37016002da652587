package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/revise"
	"github.com/thicket/thicket/revise/formula"
	"github.com/thicket/thicket/revise/teacher"
)

const reviseHelp = `Revise the formula in FILE until it is equivalent to a teacher's target, asking
few membership and equivalence queries if few edits are needed.

FILE holds a formula such as  x1 & x2 | !x3 & x4  or propositional clauses such as
ok :- a, b.  The result is printed in the same form, with the edits as comments.

  monotone-dnf  terms without negation; literals are added or deleted, terms deleted
  unate-dnf     the same with negation, each variable keeping one sign
  read-once     any formula with no variable twice; variables are fixed to constants

The teacher is a formula (--target), a program (--oracle), or else you. An oracle
is started once, and must answer each line with a line, flushed at once:

  {"query":"membership","true":["x1","x7"]}     {"answer":true}
  {"query":"equivalence","formula":"x1 & x7"}   {"answer":false,"true":["x2"]}

"true" lists the variables that are true; the second list is a counterexample.`

const reviseExamples = `  thicket revise monotone-dnf old.txt --target new.txt
  thicket revise unate-dnf old.txt --variables 1000 --oracle 'python3 oracle.py'
  thicket revise read-once cup.pl --state cup.answers`

// reviseRun is one use of the revise command.
type reviseRun struct {
	*session
	variables, target, oracle, state string
	algorithm                        *choice[revise.Algorithm]
	policy                           *choice[teacher.Policy]
	seed                             uint64

	problem revise.Problem
	theory  *formula.Theory
}

func newReviseCommand(s *session) *cobra.Command {
	r := &reviseRun{session: s}
	command := &cobra.Command{
		Use:               "revise monotone-dnf|unate-dnf|read-once FILE",
		Short:             "Repair a propositional theory by asking a teacher questions",
		Long:              reviseHelp,
		Example:           reviseExamples,
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: completeClass,
		RunE: func(command *cobra.Command, args []string) error {
			if err := r.configure(command, args[0]); err != nil {
				return err
			}
			return r.explain(r.run(command.Context(), args[1]))
		},
	}
	flags := command.Flags()
	flags.StringVar(&r.variables, "variables", "", "all the variables: `N` for x1 ... xN, or names with commas (default: those in the files)")
	flags.StringVar(&r.target, "target", "", "let the formula in `FILE` answer")
	flags.StringVar(&r.oracle, "oracle", "", "let the shell `COMMAND` answer")
	flags.StringVar(&r.state, "state", "", "save each answer in `FILE`, and ask nothing that it already holds")
	r.algorithm = addChoice(command, "algorithm", "the fastest reviser, the paper's, or learning from scratch", revise.Algorithms()...)
	r.policy = addChoice(command, "counterexamples", "which ones --target gives (default random)", teacher.Policies()...)
	flags.Uint64Var(&r.seed, "seed", 1, "the seed of random counterexamples")
	return command
}

func completeClass(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return names(revise.Classes()), cobra.ShellCompDirectiveNoFileComp
	}
	return nil, cobra.ShellCompDirectiveDefault
}

// configure checks the command line, and fills in the problem but for its formula.
func (r *reviseRun) configure(command *cobra.Command, className string) error {
	class, err := named(className, revise.Classes())
	if err != nil {
		return usageErrorf("%q is not a class: %w", className, err)
	}
	given := command.Flags().Changed
	for _, name := range []string{"variables", "target", "oracle", "state"} {
		if given(name) && command.Flag(name).Value.String() == "" {
			return usageErrorf("--%s is empty", name)
		}
	}
	switch {
	case given("target") && given("oracle"):
		return usageErrorf("there is one teacher: give --target or --oracle, not both")
	case given("target") && given("state"):
		return usageErrorf("--state saves the answers of a person or an oracle; those of --target repeat by themselves")
	case !given("target") && (given("counterexamples") || given("seed")):
		return usageErrorf("--counterexamples and --seed need --target")
	case r.algorithm.value == revise.Angluin && class != revise.MonotoneDNF:
		return usageErrorf("--algorithm %v is only for %v", revise.Angluin, revise.MonotoneDNF)
	}
	universe, err := universeOf(r.variables)
	if err != nil {
		return usageErrorf("--variables: %w", err)
	}
	r.problem = revise.Problem{Class: class, Algorithm: r.algorithm.value, Universe: universe}
	return nil
}

func universeOf(variables string) (*formula.Universe, error) {
	if variables == "" {
		return new(formula.Universe), nil
	}
	if n, err := strconv.Atoi(variables); !errors.Is(err, strconv.ErrSyntax) {
		return formula.Numbered(n)
	}
	list, err := formula.SplitNames(variables)
	if err != nil {
		return nil, err
	}
	return formula.Named(list...)
}

func (r *reviseRun) run(ctx context.Context, path string) (err error) {
	r.progress.setf("reading %s", path)
	defer r.progress.clear()
	if r.theory, err = r.read(ctx, path); err != nil {
		return err
	}
	r.problem.Initial = r.theory.Formula
	if err := r.problem.Check(); err != nil {
		return locate(err, r.theory, path)
	}
	result, err := r.converse(ctx)
	if err != nil {
		return r.reportFailure(ctx, result, err)
	}
	return r.report(result)
}

func (r *reviseRun) read(ctx context.Context, path string) (*formula.Theory, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	return r.problem.Universe.Read(ctx, path, file)
}

// locate gives an error about a theory its file and, if it blames a variable, the place.
func locate(err error, theory *formula.Theory, path string) error {
	at := herbrand.Position{File: path}
	if fault, ok := errors.AsType[*revise.ClassError](err); ok {
		at = theory.Position(fault.Variable, fault.Occurrence)
	}
	return at.Errorf("%w", err)
}

// converse runs the reviser with the teacher that the flags choose.
func (r *reviseRun) converse(ctx context.Context) (revise.Result, error) {
	switch {
	case r.target != "":
		target, err := r.read(ctx, r.target)
		if err != nil {
			return revise.Result{}, err
		}
		t, err := teacher.NewTarget(r.problem, target.Formula, r.policy.value, r.seed)
		if err != nil {
			return revise.Result{}, locate(err, target, r.target)
		}
		r.progress.setf("revising")
		return revise.Revise(ctx, r.problem, t)
	case r.oracle != "":
		oracle, err := teacher.StartCommand(r.oracle, r.problem.Universe, r.stderr)
		if err != nil {
			return revise.Result{}, err
		}
		defer oracle.Close()
		r.progress.setf("asking the oracle, which must flush each answer")
		return r.reviseSaving(ctx, oracle)
	}
	r.progress.clear()
	fmt.Fprintf(r.stderr, "The variables are %s. Answer q to stop.\n", r.problem.Universe.List(r.problem.Universe.All()))
	if r.state == "" {
		fmt.Fprintln(r.stderr, "Your answers are not being saved; with --state FILE you could stop and resume.")
	}
	return r.reviseSaving(ctx, teacher.Remember(teacher.NewPerson(r.theory, r.in, r.stderr), r.problem.Universe))
}

// reviseSaving keeps the answers in the file of --state, if there is one.
func (r *reviseRun) reviseSaving(ctx context.Context, t revise.Teacher) (revise.Result, error) {
	if r.state == "" {
		return revise.Revise(ctx, r.problem, t)
	}
	memory, err := teacher.Resume(t, r.problem, r.state)
	if err != nil {
		return revise.Result{}, err
	}
	if memory.Len() > 0 && r.oracle == "" {
		fmt.Fprintf(r.stderr, "Going on from the %s in %s.\n", plural(memory.Len(), "answer"), r.state)
	}
	result, err := revise.Revise(ctx, r.problem, memory)
	return result, errors.Join(err, memory.Close())
}

// explain adds to an error what the user can do about it, and its exit status.
func (r *reviseRun) explain(err error) error {
	if _, ok := errors.AsType[*formula.UnknownError](err); ok && r.variables == "" {
		err = fmt.Errorf("%w\nName all the variables with --variables", err)
	}
	if _, ok := errors.AsType[*revise.Conflict](err); ok && r.state != "" {
		err = fmt.Errorf("%w\nTo take back an answer, delete its line from %s", err, r.state)
	}
	switch {
	case errors.Is(err, revise.ErrOutsideClass):
		return withStatus(statusNoProgram, err)
	case errors.Is(err, teacher.ErrStopped) && r.state != "":
		return withStatus(statusStopped, fmt.Errorf("%w; the same command goes on from here", err))
	case errors.Is(err, teacher.ErrStopped):
		return withStatus(statusStopped, err)
	}
	return err
}
