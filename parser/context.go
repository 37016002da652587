package parser

import (
	"fmt"

	"github.com/thicket/thicket/herbrand"
)

// Dialect selects the syntax to read.
type Dialect uint8

const (
	// Prolog is the syntax of SWI-Prolog, with the comparisons of library(clpfd).
	Prolog Dialect = iota
	// Aleph adds the operators #, *, because and not.
	Aleph
	// Bias adds the part of clingo's syntax that Popper's bias files use: tuples,
	// which are read as compounds named [Tuple], != and <=, not, intervals,
	// aggregates, read as '#count'(Elements), and comments in %* and *%.
	Bias
)

// The names of compounds that only a bias has.
const (
	// Tuple stands for (a,b) and (a,).
	Tuple = "()"
	// Pool stands for (a;b), and for p(a;b), whose alternatives are p(a) and p(b).
	Pool = "(;)"
)

// context is what the files of one program share: the syntax that directives
// have set, and the terms made so far.
type context struct {
	operators herbrand.Operators
	declared  []herbrand.Operator
	constants
	scratch []byte
}

func newContext(dialect Dialect) *context {
	c := new(context)
	c.predeclare(700, "xfx", "#=", `#\=`, "#<", "#>", "#=<", "#>=")
	switch dialect {
	case Aleph:
		c.predeclare(500, "fy", "#", "*")
		c.predeclare(900, "xfy", "because")
		c.predeclare(900, "fy", "not")
	case Bias:
		c.predeclare(1150, "fx", "#const", "#defined", "#show")
		c.predeclare(1050, "xfy", ":")
		c.predeclare(900, "fy", "not")
		c.predeclare(700, "yfx", "=", "==", "!=", "<", "<=", ">", ">=")
		c.predeclare(600, "xfx", "..")
		c.predeclare(400, "yfx", `\`)
		c.predeclare(0, "fx", "dynamic", "initialization", "public", "table", "volatile")
	case Prolog:
	}
	return c
}

func (c *context) predeclare(priority int, kind string, names ...string) {
	for _, name := range names {
		_ = c.operators.Declare(herbrand.Operator{Priority: priority, Type: kind, Name: name}) // valid as written
	}
}

// obey applies the goals of a directive that change how later text is read.
func (s *scanner) obey(directive *herbrand.Term) error {
	for _, goal := range Split(directive, ",") {
		switch {
		case goal.Is("op", 3):
			if err := s.declare(goal); err != nil {
				return err
			}
		case goal.Is("module", 2):
			exports, _ := goal.Arg(1).Elements()
			for _, export := range exports {
				if err := s.obey(export); err != nil {
					return err
				}
			}
		case goal.Is("set_prolog_flag", 2) && goal.Arg(0).Is("double_quotes", 0):
			form := goal.Arg(1)
			if !form.Is("string", 0) && !form.Is("codes", 0) && !form.Is("chars", 0) && !form.Is("atom", 0) {
				return fmt.Errorf("double_quotes is string, codes, chars or atom, not %s", Excerpt(form, nil))
			}
			s.doubleQuotes = form.Text()
		case goal.Is("use_module", 1) && goal.Arg(0).Is("library", 1) && goal.Arg(0).Arg(0).Is("clpfd", 0):
			s.predeclare(760, "yfx", "#<==>")
			s.predeclare(750, "xfy", "#==>")
			s.predeclare(740, "yfx", `#\/`)
			s.predeclare(720, "yfx", `#/\`)
			s.predeclare(710, "fy", `#\`)
			s.predeclare(700, "xfx", "in", "ins")
			s.predeclare(450, "xfx", "..")
		}
	}
	return nil
}

// declare applies op(Priority, Type, Names).
func (c *context) declare(goal *herbrand.Term) error {
	names, tail := goal.Arg(2).Elements()
	if !tail.IsNil() {
		names = append(names, tail)
	}
	for _, name := range names {
		if goal.Arg(0).Kind() != herbrand.KindInteger || goal.Arg(1).Kind() != herbrand.KindName || name.Kind() != herbrand.KindName {
			return fmt.Errorf("op/3 takes a priority, a type and names, as in op(700, xfx, likes), not %s", Excerpt(goal, nil))
		}
		operator := herbrand.Operator{Priority: int(goal.Arg(0).Int()), Type: goal.Arg(1).Text(), Name: name.Text()}
		if err := c.add(operator); err != nil {
			return err
		}
	}
	return nil
}

func (c *context) add(operator herbrand.Operator) error {
	err := c.operators.Declare(operator)
	if err == nil {
		c.declared = append(c.declared, operator)
	}
	return err
}
