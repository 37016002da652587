package teacher

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/thicket/thicket/revise/formula"
)

// query is a line to an oracle command.
type query struct {
	Query   string   `json:"query"`
	True    []string `json:"true,omitzero"`
	Formula string   `json:"formula,omitzero"`
}

func membershipQuery(u *formula.Universe, x formula.Set) query {
	return query{Query: "membership", True: u.Names(x)}
}

func equivalenceQuery(u *formula.Universe, h formula.Formula) query {
	return query{Query: "equivalence", Formula: u.Write(h)}
}

// reply is a line from an oracle command.
type reply struct {
	Answer *bool    `json:"answer"`
	True   []string `json:"true,omitzero"`
}

// read checks that r is a whole answer to q, and returns any counterexample.
func (r reply) read(q query, u *formula.Universe) (answer bool, counterexample formula.Set, err error) {
	switch {
	case r.Answer == nil:
		return false, counterexample, errors.New(`it has no "answer" of true or false`)
	case *r.Answer || q.Formula == "":
		return *r.Answer, counterexample, nil
	case r.True == nil:
		return false, counterexample, errors.New(`it rejects the formula with no counterexample in "true"`)
	}
	counterexample, err = u.Set(r.True...)
	return false, counterexample, err
}

// newLines reads lines that may name every variable, and no more without end.
func newLines(input io.Reader, u *formula.Universe) *bufio.Scanner {
	lines := bufio.NewScanner(input)
	lines.Buffer(nil, 16<<20+64*u.Len())
	return lines
}

// nextLine returns io.EOF at the end of the input.
func nextLine(lines *bufio.Scanner) (string, error) {
	if lines.Scan() {
		return lines.Text(), nil
	}
	if err := lines.Err(); err != nil {
		return "", fmt.Errorf("reading an answer: %w", err)
	}
	return "", io.EOF
}

// await returns what wait does, or the error of ctx if that ends first. In that
// case wait is left blocked, and its input must not be read again.
func await(ctx context.Context, wait func() (string, error)) (string, error) {
	type result struct {
		line string
		err  error
	}
	done := make(chan result, 1)
	go func() {
		line, err := wait()
		done <- result{line, err}
	}()
	select {
	case r := <-done:
		return r.line, r.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
