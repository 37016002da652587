package teacher

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"
	"unicode"

	"github.com/thicket/thicket/revise/formula"
)

// Command is a teacher in another process, which reads a query per line and
// answers per line, in JSON. After an error it can only be closed.
type Command struct {
	universe *formula.Universe
	process  *exec.Cmd
	input    io.WriteCloser
	lines    *bufio.Scanner
	asked    int
	closed   bool
}

// grace is how long an oracle has to end by itself once its input is closed.
const grace = time.Second

// StartCommand starts an oracle, given as a line for the system's shell. What it
// writes to its standard error goes to stderr.
func StartCommand(line string, u *formula.Universe, stderr io.Writer) (*Command, error) {
	process := shell(line)
	process.Stderr, process.WaitDelay = stderr, grace
	input, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := process.Start(); err != nil {
		return nil, fmt.Errorf("starting the oracle: %w", err)
	}
	return &Command{universe: u, process: process, input: input, lines: newLines(output, u)}, nil
}

// Membership implements [revise.Teacher].
func (c *Command) Membership(ctx context.Context, x formula.Set) (bool, error) {
	answer, _, err := c.ask(ctx, membershipQuery(c.universe, x))
	return answer, err
}

// Equivalence implements [revise.Teacher].
func (c *Command) Equivalence(ctx context.Context, h formula.Formula) (bool, formula.Set, error) {
	return c.ask(ctx, equivalenceQuery(c.universe, h))
}

func (c *Command) ask(ctx context.Context, q query) (bool, formula.Set, error) {
	c.asked++
	question, err := encode(q)
	if err != nil {
		return false, formula.Set{}, err
	}
	line, err := c.exchange(ctx, question)
	if ctx.Err() != nil {
		kill(c.process)
		return false, formula.Set{}, ctx.Err()
	}
	if errors.Is(err, io.EOF) {
		c.Close()
		err = fmt.Errorf("it ended (%v)", c.process.ProcessState)
	}
	if err != nil {
		return false, formula.Set{}, fmt.Errorf("the oracle did not answer query %d: %w\n  query: %s", c.asked, err, formula.Abridge(question))
	}
	var r reply
	var answer bool
	var x formula.Set
	if json.Unmarshal([]byte(line), &r) != nil {
		err = errors.New(`it is not JSON like {"answer":true} or {"answer":false,"true":["x2"]}`)
	} else {
		answer, x, err = r.read(q, c.universe)
	}
	if err != nil {
		err = fmt.Errorf("the oracle's answer to query %d makes no sense: %w\n  query:  %s\n  answer: %s",
			c.asked, err, formula.Abridge(question), formula.Abridge(printable(line)))
	}
	return answer, x, err
}

// exchange writes a line and reads one that is not blank. It does both at once, so
// that an oracle that talks without listening cannot block it.
func (c *Command) exchange(ctx context.Context, question string) (string, error) {
	go func() {
		_, _ = io.WriteString(c.input, question+"\n") // if the oracle has gone, the reading shows it
	}()
	return await(ctx, func() (string, error) {
		for {
			line, err := nextLine(c.lines)
			if err != nil || strings.TrimSpace(line) != "" {
				return line, err
			}
		}
	})
}

// Close ends the oracle: by closing its input, and if that is not enough, by force.
func (c *Command) Close() {
	if c.closed {
		return
	}
	c.closed = true
	_ = c.input.Close() // fails only if the oracle has gone already
	force := time.AfterFunc(grace, func() { kill(c.process) })
	defer force.Stop()
	_ = c.process.Wait() // its status matters only if it failed to answer, and is reported then
}

// encode writes JSON on one line, leaving & as it is.
func encode(value any) (string, error) {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return strings.TrimSuffix(line.String(), "\n"), err
}

// printable keeps an oracle's stray bytes from acting on the user's terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}
