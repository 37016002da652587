package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/thickness/definite"
)

// choice is a flag that takes one of a few named values.
type choice[T fmt.Stringer] struct {
	values []T
	value  T
	set    bool
}

// addChoice declares the flag, with its completions. The first value is the default.
func addChoice[T fmt.Stringer](command *cobra.Command, name, usage string, values ...T) *choice[T] {
	c := &choice[T]{values: values, value: values[0]}
	command.Flags().Var(c, name, usage)
	// This fails only for a flag that does not exist or is registered twice.
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(names(values), cobra.ShellCompDirectiveNoFileComp))
	return c
}

func names[T fmt.Stringer](values []T) []string {
	all := make([]string, len(values))
	for i, value := range values {
		all[i] = value.String()
	}
	return all
}

// named returns the value with the given name.
func named[T fmt.Stringer](name string, values []T) (T, error) {
	for _, value := range values {
		if value.String() == name {
			return value, nil
		}
	}
	return values[0], fmt.Errorf("choose one of %s", strings.Join(names(values), ", "))
}

func (c *choice[T]) Set(name string) (err error) {
	c.value, err = named(name, c.values)
	c.set = true
	return err
}

// String is empty until the flag is set, since the usage text explains each default.
func (c *choice[T]) String() string {
	if !c.set {
		return ""
	}
	return c.value.String()
}

func (c *choice[T]) Type() string { return strings.Join(names(c.values), "|") }

// limitFlag overrides one of a bias's limits.
type limitFlag struct {
	limit *definite.Limit
	least int
}

func (f limitFlag) Set(text string) error {
	n, err := strconv.Atoi(text)
	switch {
	case text == "inf":
		n = definite.Infinite
	case err != nil:
		return errors.New("give a whole number or inf")
	case n < f.least:
		return fmt.Errorf("give at least %d", f.least)
	}
	*f.limit = definite.AtMost(n)
	return nil
}

func (f limitFlag) String() string {
	if f.limit == nil || !f.limit.IsSet() {
		return ""
	}
	return definite.FormatLimit(f.limit.Or(0))
}

func (limitFlag) Type() string { return "N" }

// addLimitFlags declares the flags that override a bias.
func addLimitFlags(command *cobra.Command, options *corpora.Options) {
	flags := command.Flags()
	flags.Var(limitFlag{&options.MaxClauses, 1}, "max-clauses", "m, the most rules in a program; like the next four, overrides the bias")
	flags.Var(limitFlag{&options.MaxBody, 0}, "max-body", "the most atoms in a body, or inf")
	flags.Var(limitFlag{&options.MaxVars, 1}, "max-vars", "the most variables in a clause of Popper's or Aleph's space")
	flags.Var(limitFlag{&options.MaxDepth, 0}, "max-depth", "the deepest term in a clause with a body, or inf")
	flags.Var(limitFlag{&options.MaxBuild, 0}, "max-build", "the most function symbols that a body builds, or inf")
}
