//go:build unix

package e2e

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

// unbroken exports a corpus, and returns its lines and the answers of a whole run.
func unbroken(t *testing.T, dir string) (examples, answers []string) {
	shell(t, dir, 0, "thicket corpora export append task --length 120")
	return lines(read(t, dir+"/task/exs.pl")), lines(shell(t, dir, 0, "thicket predict task --json"))[1:]
}

func TestAStreamGoesOnAfterKill(t *testing.T) {
	dir := t.TempDir()
	examples, want := unbroken(t, dir)
	r := rand.New(rand.NewPCG(9, 9))
	for answered := 0; ; {
		d := converse(t, dir, "task", "--state", "run.state")
		if d.resumed < answered {
			t.Fatalf("%d examples were answered, but %d kept", answered, d.resumed)
		}
		for answered = d.resumed; answered < len(examples) && r.IntN(15) > 0; answered++ {
			if got := d.ask(examples[answered]); got != want[answered] {
				t.Fatalf("got  %s\nwant %s", got, want[answered])
			}
		}
		if answered == len(examples) {
			if last, _ := d.finish(); last != want[answered] {
				t.Fatalf("got  %s\nwant %s", last, want[answered])
			}
			return
		}
		d.say(examples[answered])
		time.Sleep(time.Duration(r.IntN(1500)) * time.Microsecond)
		_ = d.Process.Kill()
		d.finish()
	}
}

func TestAFileRunGoesOnAfterAFullDisk(t *testing.T) {
	dir := t.TempDir()
	_, want := unbroken(t, dir)
	const run = "thicket predict task --json --state run.state"
	cut := shell(t, dir, 1, "(trap '' XFSZ; ulimit -f 1; "+run+" 2>&1) | cat")
	contains(t, cut, "the same command will go on")
	if answered, kept := strings.Count(cut, `"trial"`), len(lines(read(t, dir+"/run.state")))-1; answered == 0 || kept < answered {
		t.Fatalf("%d examples were answered, and %d kept", answered, kept)
	}
	for range 2 {
		if got := lines(shell(t, dir, 0, run))[1:]; strings.Join(got, "\n") != strings.Join(want, "\n") {
			t.Fatalf("the run ends with %s, want %s", got[len(got)-1], want[len(want)-1])
		}
	}
}

func TestAStateFileRefusesOtherRuns(t *testing.T) {
	dir := t.TempDir()
	shell(t, dir, 0, "thicket predict even --state run.state; echo precious >notes.txt")
	before := read(t, dir+"/run.state")
	contains(t, shell(t, dir, 1, "thicket predict leq --state run.state 2>&1"), "different task")
	contains(t, shell(t, dir, 1, "thicket predict even --max-clauses 3 --state run.state 2>&1"), "other options")
	contains(t, shell(t, dir, 1, "thicket predict even --shuffle 3 --state run.state 2>&1"), "run.state:2", "different run")
	contains(t, shell(t, dir, 1, "thicket predict even --state notes.txt 2>&1"), "not a file of saved state")
	d := converse(t, dir, "even", "--state", "run.state")
	contains(t, shell(t, dir, 1, "thicket predict even --state run.state 2>&1"), "another run is writing")
	d.finish()
	if read(t, dir+"/run.state") != before || read(t, dir+"/notes.txt") != "precious\n" {
		t.Error("a refused file was changed")
	}
}

// These files were written by a release, and must never be edited.
func TestStoredFilesOfVersion1Open(t *testing.T) {
	output := shell(t, t.TempDir(), 0, `cp -R "$ROOT"/internal/e2e/testdata/version1/* .
		thicket predict even --examples - --json --state corpus.state </dev/null
		thicket predict task --examples - --json --state folder.state </dev/null
		thicket experiment --merge results.csv --out merged.csv >/dev/null; cmp results.csv merged.csv`)
	contains(t, output, `"resumed":5`, `"even(s(s(A))) :- even(A)."`, `"resumed":3`)
}
