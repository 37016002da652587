package main

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/spf13/cobra"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/predictor"
	"github.com/thicket/thicket/thickness"
)

const (
	// defaultCountSteps is about two seconds of counting.
	defaultCountSteps = 40_000_000
	// levelStepFactor is the share of the search for the least level, without which there is no Z.
	levelStepFactor = 10
	// defaultListLimit keeps a listing to some tens of megabytes.
	defaultListLimit = 1_000_000
)

type thicknessFlags struct {
	task  corpora.Options
	list  bool
	only  *choice[setKind]
	limit uint64
	steps uint64
}

// setKind tells Min from Z, or stands for both.
type setKind string

const bothSets, minSet, zSet setKind = "both", "min", "z"

func (k setKind) String() string { return string(k) }

func newThicknessCommand(s *session) *cobra.Command {
	var f thicknessFlags
	command := &cobra.Command{
		Use:   "thickness TASK",
		Short: "Count or list the sets Min and Z of the mistake bound's proof",
		Long: `For X the positive examples, count the members of Min_X with 1, ..., m rules: the
programs that cover X and need each of their rules. Then find the least level j at which
a program fits all the examples, and count Z_j, the programs of j rules that do.

A set too large to count within --steps gets a proven bound instead, and a listing stops
at --limit. Either is reported at once, and the status is then 4.

` + taskHelp,
		Example:           "  thicket thickness even\n  thicket thickness my-task/ --list --only z --json",
		Args:              oneTask,
		ValidArgsFunction: completeTask,
		RunE:              func(command *cobra.Command, args []string) error { return s.thickness(command.Context(), args[0], &f) },
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.BoolVar(&f.list, "list", false, "print the members after the counts")
	f.only = addChoice(command, "only", "count and list just one of the two", bothSets, minSet, zSet)
	flags.Uint64Var(&f.limit, "limit", defaultListLimit, "list at most `N` members of each set; 0 for no limit")
	flags.Uint64Var(&f.steps, "steps", defaultCountSteps, "give up a count after `N` steps of about 50 ns; 0 for no limit")
	flags.StringVar(&f.task.ExampleFile, "examples", "", "take the examples from `FILE`")
	addLimitFlags(command, &f.task)
	return command
}

// A programSet is the members of Min_X with so many rules, or Z_j.
type programSet struct {
	kind   setKind
	rules  int
	search thickness.Search
	steps  int64    // the budget for counting it
	count  *big.Int // nil if unknown
	bound  *big.Int // nil if too large to write down
}

func (p programSet) String() string {
	if p.kind == zSet {
		return fmt.Sprintf("Z_%d", p.rules)
	}
	return "Min with " + plural(p.rules, "rule")
}

// size returns the count, or what is known in its place.
func (p programSet) size() string {
	switch {
	case p.count != nil:
		return p.count.String()
	case p.bound != nil:
		return "at most " + predictor.ShortCount(p.bound)
	}
	return "finitely many"
}

func (p programSet) uncounted() bool { return p.count == nil }
func (p programSet) empty() bool     { return p.bound != nil && p.bound.Sign() == 0 }

// A census holds what is known of one task's sets.
type census struct {
	*session
	flags     *thicknessFlags
	framework thickness.Framework

	min        []programSet
	levelKnown bool
	z          *programSet // nil if there is no level, or none is known
	doubt      string
	incomplete bool // a limit was reached, and the user has been told
}

func (s *session) thickness(ctx context.Context, name string, f *thicknessFlags) error {
	if f.task.ExampleFile == "-" {
		return usageErrorf("thickness needs its examples in a file")
	}
	task, err := s.openTask(ctx, name, f.task)
	if err != nil {
		return err
	}
	sample, _, err := task.Sample()
	if err != nil {
		return err
	}
	c := &census{session: s, flags: f, framework: task.Framework}
	if f.only.value != minSet {
		err = c.countZ(ctx, sample)
	}
	if f.only.value != zSet {
		err = errors.Join(err, c.countMin(ctx, sample))
	}
	if err = errors.Join(err, c.print(sample)); err == nil && f.list {
		err = c.list(ctx)
	}
	switch {
	case ctx.Err() != nil && (err != nil || c.incomplete):
		return context.Cause(ctx)
	case err == nil && c.incomplete:
		return withStatus(statusStopped, errors.New("the result is incomplete; --steps and --limit raise the limits"))
	}
	return err
}

// steps returns the given multiple of --steps.
func (c *census) steps(factor int64) int64 {
	if c.flags.steps == 0 || c.flags.steps > uint64(thickness.Unlimited/factor) {
		return thickness.Unlimited
	}
	return int64(c.flags.steps) * factor
}

// reached takes in a limit that was reached, and returns any other error.
func (c *census) reached(ctx context.Context, err error, format string, args ...any) error {
	if !errors.Is(err, thickness.ErrBudget) && (err == nil || ctx.Err() == nil) {
		return err
	}
	if c.incomplete = true; ctx.Err() == nil {
		c.notef(format, args...)
	}
	return nil
}

func (c *census) count(ctx context.Context, set *programSet) (err error) {
	c.progress.setf("counting %v", set)
	if set.count, err = set.search.Count(thickness.NewBudget(ctx, set.steps), set.rules); err == nil {
		set.bound = set.count
		return nil
	}
	if set.count, set.bound = nil, set.search.Bound(set.rules); set.empty() {
		set.count = set.bound
		return nil
	}
	if errors.Is(err, thickness.ErrBudget) && slices.ContainsFunc(c.min, programSet.uncounted) {
		return nil // one notice is enough, and the bounds are printed with the counts
	}
	return c.reached(ctx, err, "%v is too large to count; it has %s members", set, set.size())
}

func (c *census) countZ(ctx context.Context, sample *thickness.Sample) error {
	if sample.Positives() == 0 { // only the empty program is needed
		c.levelKnown, c.z = true, &programSet{kind: zSet, count: big.NewInt(1), bound: big.NewInt(1)}
		return nil
	}
	c.progress.setf("finding the least level")
	search := c.framework.NewSearch(sample, thickness.Options{Progress: func(p thickness.Progress) { c.showSearch("finding the least level", p) }})
	result, err := search.Least(thickness.NewBudget(ctx, c.steps(levelStepFactor)))
	if err != nil {
		return c.reached(ctx, err, "the least level takes too many steps to find")
	}
	if c.levelKnown, c.doubt = true, result.Doubt; result.Program == nil {
		return nil
	}
	c.z = &programSet{kind: zSet, rules: len(result.Program), search: search, steps: c.steps(1)}
	return c.count(ctx, c.z)
}

func (c *census) countMin(ctx context.Context, sample *thickness.Sample) error {
	x := new(thickness.Sample)
	for place := range sample.Len() {
		if sample.Label(place) {
			_, _ = x.Add(sample.At(place)) // positive examples cannot contradict each other
		}
	}
	search := c.framework.NewSearch(x, thickness.Options{})
	var errs []error
	for j, steps := 1, c.steps(1); j <= c.framework.Class().MaxRules; j++ {
		set := programSet{kind: minSet, rules: j, search: search, steps: steps, count: new(big.Int), bound: new(big.Int)}
		if x.Len() > 0 {
			errs = append(errs, c.count(ctx, &set))
		}
		if c.min = append(c.min, set); set.uncounted() && steps < thickness.Unlimited {
			steps /= 4 // more rules seldom make a count easier
		}
	}
	return errors.Join(errs...)
}
