// Package swipl lets tests ask SWI-Prolog, as an independent judge. Without it
// they skip, or fail if the environment sets THICKET_REQUIRE_TOOLS.
package swipl

import (
	"context"
	_ "embed"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/internal/outside"
)

// timeLimit ends a run that hangs; no test comes near it.
const timeLimit = 2 * time.Minute

// Require returns the path of swipl.
func Require(t testing.TB) string {
	t.Helper()
	return outside.Require(t, "swipl")
}

// Run consults the program, proves the goal, and returns what they printed.
// The test fails if the goal does, or if either prints an error.
func Run(t testing.TB, program, goal string) string {
	t.Helper()
	return run(t, goal, map[string]string{"program.pl": program})
}

//go:embed judge.pl
var judge string

// Holds consults the program and asks it about each atom. A verdict is Unknown
// if the query raised an error or took more than ten million inferences.
func Holds(t testing.TB, program string, atoms []*herbrand.Term) []herbrand.Verdict {
	t.Helper()
	var queries []byte
	for _, atom := range atoms {
		queries = append(atom.Append(queries), " .\n"...)
	}
	files := map[string]string{"program.pl": program, "judge.pl": judge, "atoms.pl": string(queries)}
	words := strings.Fields(run(t, "use_module(judge), judge:all('atoms.pl')", files))
	if len(words) != len(atoms) {
		t.Fatalf("SWI-Prolog gave %d verdicts on %d atoms", len(words), len(atoms))
	}
	verdicts := make([]herbrand.Verdict, len(atoms))
	for i, word := range words {
		if word != "unknown" {
			verdicts[i] = herbrand.Decided(word == "true")
		}
	}
	return verdicts
}

func run(t testing.TB, goal string, files map[string]string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), timeLimit)
	defer cancel()
	const load = "set_prolog_flag(encoding, utf8), set_stream(user_output, encoding(utf8)), " +
		"style_check(-singleton), style_check(-discontiguous), consult(program)"
	command := exec.CommandContext(ctx, Require(t), "-q", "-f", "none", "--on-error=status", "-g", load, "-g", goal, "-t", "halt")
	command.Dir = t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(command.Dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var stderr strings.Builder
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("SWI-Prolog: %v\n%.2000s", err, stderr.String())
	}
	return string(stdout)
}
