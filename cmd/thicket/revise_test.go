//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/thicket/thicket/revise"
	"github.com/thicket/thicket/revise/formula"
	"github.com/thicket/thicket/revise/teacher"
)

func theoryFile(t testing.TB, text string) string {
	return filepath.Join(folder(t, map[string]string{"my théory": text}), "my théory")
}

func reviseTo(t testing.TB, class, initial, target string, flags ...string) outcome {
	t.Helper()
	return thicket(t, "", append([]string{"revise", class, theoryFile(t, initial), "--target", theoryFile(t, target)}, flags...)...)
}

func TestReviseShowsTheEdits(t *testing.T) {
	got := reviseTo(t, "unate-dnf", "b & a | c | d", "!e & c | a", "--counterexamples", "least")
	got.expect(t, statusDone, "distance: 3 edits", "term 1: delete b\n%   - b & a\n%   + a\n", "term 2: add !e", "term 3: delete it", "Bound: ", "\na | c & !e\n")
	reviseTo(t, "unate-dnf", got.stdout, "a | c & !e").expect(t, statusDone, "0 edits", "Queries: 1 (")

	reviseTo(t, "monotone-dnf", "ok :- a, b.\nok :- c.", "c & d | a & b", "--algorithm", "reference").
		expect(t, statusDone, "%   - ok :- c.\n%   + ok :- c, d.\n", "\nok :- a, b.\nok :- c, d.\n")
	reviseTo(t, "read-once", "ok :- a, p.\np :- b.\np :- \\+ c, d.", "a & (b | d)").
		expect(t, statusDone, "fix c to false", "%   + p :- d.\n", "\nok :- a, p.\np :- b.\np :- d.\n")
}

func TestReviseJSON(t *testing.T) {
	reviseTo(t, "monotone-dnf", "x1 & x2 | x3", "x1 & x900000", "--variables", "1000000", "--json").expect(t, statusDone,
		`{"formula":"x1 & x900000","membership_queries":`, `"status":"ok","distance":3,"bound":`,
		`"edits":[{"edit":"delete_literal","term":1,"variable":"x2","value":true},`+
			`{"edit":"add_literal","term":1,"variable":"x900000","value":true},{"edit":"delete_term","term":2}]}`)
	reviseTo(t, "read-once", "ok :- a, b.", "b", "--json").expect(t, statusDone, `{"formula":"b","clauses":["ok :- b."],`)
	reviseTo(t, "monotone-dnf", "a", "a | b", "--json").expect(t, statusNoProgram, `"status":"outside_class","conflict":[{"query":1,"true":["b"],"value":true`)
}

func TestReviseReadsFilesAsPeopleSaveThem(t *testing.T) {
	for _, clean := range []string{"% née\n\ngröße & 大\n| été\n", "% née\n\nok :- größe, 大.\nok :- été.\n"} {
		want := reviseTo(t, "monotone-dnf", clean, "größe | été & 大\n")
		want.expect(t, statusDone, "2 edits")
		wide := []byte{0xFF, 0xFE}
		for _, unit := range utf16.Encode([]rune(clean)) {
			wide = append(wide, byte(unit), byte(unit>>8))
		}
		for _, saved := range []string{"\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.TrimSpace(clean), string(wide)} {
			if got := reviseTo(t, "monotone-dnf", saved, "\ufeffgröße | été & 大"); got != want {
				t.Errorf("%q gives\n%s%s", saved, got.stdout, got.stderr)
			}
		}
	}
}

func TestReviseRefusals(t *testing.T) {
	reviseTo(t, "monotone-dnf", "a &\n !b", "a").expect(t, statusFailed, "théory:2:3: b is negated")
	reviseTo(t, "unate-dnf", "a & b | !b", "a").expect(t, statusFailed, ":1:10: b occurs both plain and negated")
	reviseTo(t, "unate-dnf", "a & (b | c)", "a").expect(t, statusFailed, ":1:6: b is in a disjunction")
	reviseTo(t, "read-once", "ok :- a, b.\nok :- b.", "a").expect(t, statusFailed, ":2:1: b occurs twice")
	reviseTo(t, "unate-dnf", "a | b | c", "a", "--algorithm", "reference").expect(t, statusFailed, "at most 2 terms")
	reviseTo(t, "monotone-dnf", strings.Repeat("a|", revise.MaxTerms)+"a", "a").expect(t, statusFailed, "the limit is 10000")
	reviseTo(t, "monotone-dnf", "x1", "x9", "--variables", "8").expect(t, statusFailed, ":1:1: x9 is not one of the variables (x1 to x8)")
	reviseTo(t, "read-once", "a & b", "a & c").expect(t, statusNoProgram, "it has c, and no edit adds a variable")
	reviseTo(t, "unate-dnf", "a & b | c", "a & !b | c").expect(t, statusNoProgram, "opposite sign for b\n  query ")
	thicket(t, "", "revise", "read-once", "no such file").expect(t, statusFailed, "no such file")

	reviseTo(t, "cnf", "a", "a").expect(t, statusUsage, "monotone-dnf, unate-dnf, read-once")
	for _, flags := range [][]string{
		{"--oracle", "cat"}, {"--state", "s"}, {"--variables", "0"}, {"--variables", "99999999999999999999"},
		{"--variables", "a;b"}, {"--variables", ""}, {"--algorithm", "angluin"}, {"--counterexamples", "best"},
	} {
		reviseTo(t, "read-once", "a", "a", flags...).expect(t, statusUsage, flags[0])
	}
}

// helperProcess is a shell command that runs TestReviseHelperProcess with arguments.
func helperProcess(args ...string) string {
	return fmt.Sprintf("exec '%s' -test.run='^TestReviseHelperProcess$' -- helper '%s'", os.Args[0], strings.Join(args, "' '"))
}

// TestReviseHelperProcess is the program, or an oracle, for tests that need another process.
func TestReviseHelperProcess(t *testing.T) {
	if len(os.Args) < 6 || os.Args[3] != "helper" {
		t.Skip("only for other tests to start")
	}
	if os.Args[4] == "revise" {
		os.Exit(int(run(t.Context(), os.Args[4:], os.Stdin, os.Stdout, os.Stderr)))
	}
	u, _ := formula.Numbered(100)
	f, _ := u.Parse(os.Args[5])
	target, _ := teacher.NewTarget(revise.Problem{Class: revise.UnateDNF, Universe: u}, f, teacher.Random, 1)
	asked := map[string]int{}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var q struct {
			Query, Formula string
			True           []string
		}
		if err := json.Unmarshal(lines.Bytes(), &q); err != nil {
			t.Fatal(err)
		}
		asked[q.Query]++
		x, _ := u.Set(q.True...)
		answer := f.Holds(x)
		if q.Query == "equivalence" {
			h, _ := u.Parse(q.Formula)
			answer, x, _ = target.Equivalence(t.Context(), h)
		}
		_ = json.NewEncoder(os.Stdout).Encode(map[string]any{"answer": answer, "true": u.Names(x)})
	}
	fmt.Fprintf(os.Stderr, `"membership_queries":%d,"equivalence_queries":%d,`, asked["membership"], asked["equivalence"])
	os.Exit(0)
}

func TestReviseWithAnOracle(t *testing.T) {
	args := []string{"revise", "unate-dnf", theoryFile(t, "x1 & x2 | x3"), "--variables", "100", "--json", "--oracle"}
	for _, algorithm := range []string{"default", "reference"} {
		got := thicket(t, "", append(args, helperProcess("oracle", "x1 | x3 & !x77"), "--algorithm", algorithm)...)
		got.expect(t, statusDone, `{"formula":"x1 | x3 & !x77",`+got.stderr) // the oracle's own count
	}
	state := filepath.Join(t.TempDir(), "answers")
	first := thicket(t, "", append(args, helperProcess("oracle", "x1 | x3 & !x77"), "--state", state)...)
	thicket(t, "", append(args, "exit 9", "--state", state)...).expect(t, statusDone, first.stdout)
	thicket(t, "", append(args, helperProcess("oracle", "x1 | x3 | x5"))...).expect(t, statusNoProgram, "more terms than the formula's 2")
}

func TestReviseWithABadOracle(t *testing.T) {
	answering := func(line string) string { return "while read q; do echo '" + line + "'; done" }
	for oracle, want := range map[string]string{
		"exit 7":                      "did not answer query 1: it ended (exit status 7)",
		"echo hello":                  "answer: hello",
		"cat":                         `it has no "answer"`,
		answering(`{"answer":"yes"}`): "it is not JSON like",
		answering(`{"answer":false}`): "no counterexample",
		answering(`{"answer":false,"true":["z"]}`):                       "z is not one of the variables (a, b)",
		answering(`{"answer":false,"true":["a"]}`):                       "contradicts itself",
		`read q; echo '{"answer":false,"true":["a","b"]}'; read q; exit`: "did not answer query 2",
	} {
		got := thicket(t, "", "revise", "monotone-dnf", theoryFile(t, "a & b"), "--oracle", oracle, "--json")
		if got.status != statusFailed || !strings.Contains(got.stderr, want) || strings.Contains(got.stdout, `"formula"`) {
			t.Errorf("%s: status %d\n%s%s", oracle, got.status, got.stdout, got.stderr)
		}
	}
}

func TestReviseStopsOnTime(t *testing.T) {
	file := theoryFile(t, "a & b")
	thicket(t, "", "revise", "read-once", file, "--oracle", "sleep 60; sleep 60", "--timeout", "0.1", "--json").
		expect(t, statusStopped, `"status":"stopped","hypothesis":"a & b"`, "time limit")

	silent, keyboard := io.Pipe()
	defer func() { _ = keyboard.Close() }()
	if got := run(t.Context(), []string{"revise", "read-once", file, "--timeout", "0.1"}, silent, io.Discard, io.Discard); got != statusStopped {
		t.Errorf("with a silent person: status %d", got)
	}
}

// The person's target is: fly :- bird, healthy.
const (
	flying          = "fly :- bird, small."
	flyingVariables = "bird, small, healthy"
)

var flyingAnswers = []string{"n\nbird small\n", "no\nbird, healthy\n", "Y\n"}

func TestReviseWithAPerson(t *testing.T) {
	args := []string{"revise", "monotone-dnf", theoryFile(t, flying), "--variables", flyingVariables}
	thicket(t, "what\r\nn\r\n\r\nbird smal\r\nbird small\r\nn\nbird small healthy\nn\ny\nq\n", args...).expect(t, statusStopped,
		"    fly :- bird, small.\nIs this right? [y/n]", "Please answer y or n", "smal is not one of the variables",
		"So fly does not hold when only bird, small are true.", "not being saved")

	args = append(args, "--state", filepath.Join(t.TempDir(), "answers"))
	thicket(t, flyingAnswers[0]+"q\n", args...).expect(t, statusStopped, "the same command goes on")
	thicket(t, flyingAnswers[1], args...).expect(t, statusStopped, "Going on from the 1 answer")
	thicket(t, flyingAnswers[2], args...).expect(t, statusDone, "\nfly :- bird, healthy.\n")

	args[2] = theoryFile(t, "fly :- bird.")
	thicket(t, "", args...).expect(t, statusFailed, "saved for a different task")
}

func TestRevisePersonsAnswersSurviveAKill(t *testing.T) {
	state := filepath.Join(t.TempDir(), "answers")
	args := []string{"revise", "monotone-dnf", theoryFile(t, flying), "--variables", flyingVariables, "--state", state}
	process := exec.Command("/bin/sh", "-c", helperProcess(args...))
	keyboard, _ := process.StdinPipe()
	screen, _ := process.StderrPipe()
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	fmt.Fprint(keyboard, flyingAnswers[0], flyingAnswers[1])
	for lines := bufio.NewScanner(screen); lines.Scan() && lines.Text() != "    fly :- bird, healthy."; {
		continue
	}
	thicket(t, "", args...).expect(t, statusFailed, "another run is writing")
	if err := process.Process.Kill(); err != nil || process.Wait() == nil {
		t.Fatalf("the program was not killed: %v", err)
	}
	thicket(t, flyingAnswers[2], args...).expect(t, statusDone, "Going on from the 2 answers", "\nfly :- bird, healthy.\n")
}

// Every later release must go on from this file, or refuse it by its version.
const savedAnswers = `{"format":"thicket revise answers","version":1,"identity":"5aa482d4e06fcb8852d22b8ffb08a17675b4ca7f138a9f8ae8311e23a64a2914"}
{"query":"equivalence","formula":"bird & small","reply":{"answer":false,"true":["bird"]}}
{"query":"membership","true":[],"reply":{"answer":false}}
{"query":"equivalence","formula":"bird","reply":{"answer":true}}
{"query":"equiva`

func TestReviseReadsSavedAnswers(t *testing.T) {
	resume := func(answers string) outcome {
		return thicket(t, "", "revise", "monotone-dnf", theoryFile(t, flying), "--state", theoryFile(t, answers))
	}
	resume(savedAnswers).expect(t, statusDone, "\nfly :- bird.\n")
	resume(strings.ReplaceAll(savedAnswers, "\n", "\r\n")).expect(t, statusDone)
	resume(strings.Replace(savedAnswers, `"version":1`, `"version":2`, 1)).expect(t, statusFailed, "it is version 2")
	resume(strings.Replace(savedAnswers, `"membership"`, `7`, 1)).expect(t, statusFailed, ":3: this line is not a saved answer")
	resume(strings.Replace(savedAnswers, `{"answer":true}`, `{"answer":false,"true":["bird"]}`, 1)).
		expect(t, statusFailed, "contradicts itself", "delete its line")
}
