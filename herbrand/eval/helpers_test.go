package eval_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/herbrand/library"
	"github.com/thicket/thicket/parser"
)

func clauses(t testing.TB, text string) []herbrand.Clause {
	t.Helper()
	read, err := parser.Clauses("test.pl", text)
	if err != nil {
		t.Fatal(err)
	}
	return read
}

func load(t testing.TB, text string, declarations ...eval.Declaration) *eval.Program {
	t.Helper()
	program, err := library.Load(clauses(t, text), declarations...)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func term(t testing.TB, text string) *herbrand.Term {
	t.Helper()
	read, err := parser.Term(text)
	if err != nil {
		t.Fatal(err)
	}
	return read
}

// answers returns the answers to a goal, and then any error, between spaces.
func answers(t testing.TB, program *eval.Program, goal string) string {
	t.Helper()
	var texts []string
	for answer, err := range program.Answers(t.Context(), term(t, goal)) {
		if err != nil {
			texts = append(texts, err.Error())
		} else {
			texts = append(texts, answer.String())
		}
	}
	return strings.Join(texts, " ")
}

func expect(t testing.TB, program *eval.Program, atom *herbrand.Term, want bool) {
	t.Helper()
	if got, err := program.Holds(t.Context(), atom); got != herbrand.Decided(want) {
		t.Errorf("%.200s is %v (%v), want %v", atom, got, err, want)
	}
}

// numbers returns the list of f(0), ..., f(n-1).
func numbers(n int, f func(i int) int) *herbrand.Term {
	elements := make([]*herbrand.Term, n)
	for i := range elements {
		elements[i] = herbrand.Int(int64(f(i)))
	}
	return herbrand.List(elements...)
}

func ascending(n int) *herbrand.Term { return numbers(n, func(i int) int { return i }) }

// repeated joins the lines that format gives for i and i+1, for each i below n.
func repeated(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format+"\n", i, i+1)
	}
	return text.String()
}
