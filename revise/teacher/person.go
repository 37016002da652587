package teacher

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/thicket/thicket/revise/formula"
)

// ErrStopped is a person's leaving before the end: by q, or by ending the input.
var ErrStopped = errors.New("stopped before the revision was complete")

// Person is a teacher at a terminal. After an error it cannot be asked again.
type Person struct {
	universe *formula.Universe
	theory   *formula.Theory
	lines    *bufio.Scanner
	out      io.Writer
}

// NewPerson returns a teacher that puts questions about a theory to out, in that
// theory's form and names, and reads the answers from in.
func NewPerson(theory *formula.Theory, in io.Reader, out io.Writer) *Person {
	return &Person{theory.Universe(), theory, newLines(in, theory.Universe()), out}
}

// Membership implements [revise.Teacher].
func (p *Person) Membership(ctx context.Context, x formula.Set) (bool, error) {
	return p.yesOrNo(ctx, fmt.Sprintf("Does %s hold %s?", p.concept(), p.when(x)))
}

// Equivalence implements [revise.Teacher].
func (p *Person) Equivalence(ctx context.Context, h formula.Formula) (bool, formula.Set, error) {
	fmt.Fprintf(p.out, "\n    %s\n", strings.Join(p.theory.Lines(h), "\n    "))
	if right, err := p.yesOrNo(ctx, "Is this right?"); right || err != nil {
		return right, formula.Set{}, err
	}
	for {
		line, err := p.prompt(ctx, "Give a case that it gets wrong. Which variables are true in it? (- for none)")
		if err != nil {
			return false, formula.Set{}, err
		}
		x, err := p.assignment(line)
		if err == nil {
			fmt.Fprintf(p.out, "So %s %s %s.\n", p.concept(), map[bool]string{false: "holds", true: "does not hold"}[h.Holds(x)], p.when(x))
			return false, x, nil
		}
		if isQuit(line) { // and not the name of a variable
			return false, x, ErrStopped
		}
		fmt.Fprintf(p.out, "%v.\n", err)
	}
}

func (p *Person) assignment(line string) (formula.Set, error) {
	if line == "-" {
		return formula.Set{}, nil
	}
	names, err := formula.SplitNames(line)
	if err != nil || len(names) == 0 {
		return formula.Set{}, errors.New("give names with spaces or commas between them, or q to stop")
	}
	return p.universe.Set(names...)
}

func (p *Person) concept() string {
	if p.theory.Head == nil {
		return "the concept"
	}
	return p.theory.Head.String()
}

// when describes x by its true variables or by its false ones, whichever are fewer.
func (p *Person) when(x formula.Set) string {
	others := p.universe.All().Minus(x)
	switch {
	case x.Empty():
		return "when nothing is true"
	case others.Empty():
		return "when everything is true"
	case 2*others.Len() < x.Len():
		return fmt.Sprintf("when everything is true except %s", p.universe.ListAll(others))
	case x.Len() == 1:
		return fmt.Sprintf("when only %s is true", p.universe.ListAll(x))
	}
	return fmt.Sprintf("when only %s are true", p.universe.ListAll(x))
}

func (p *Person) yesOrNo(ctx context.Context, question string) (bool, error) {
	for question += " [y/n]"; ; question = "Please answer y or n, or q to stop:" {
		line, err := p.prompt(ctx, question)
		switch line = strings.ToLower(line); {
		case err != nil:
			return false, err
		case line == "y" || line == "yes":
			return true, nil
		case line == "n" || line == "no":
			return false, nil
		case isQuit(line):
			return false, ErrStopped
		}
	}
}

func isQuit(line string) bool { return line == "q" || line == "quit" }

func (p *Person) prompt(ctx context.Context, question string) (string, error) {
	fmt.Fprint(p.out, question, " ")
	line, err := await(ctx, func() (string, error) { return nextLine(p.lines) })
	if err != nil {
		fmt.Fprintln(p.out)
	}
	if errors.Is(err, io.EOF) {
		err = ErrStopped
	}
	return strings.TrimSpace(line), err
}
