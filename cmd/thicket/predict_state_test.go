package main

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// resume goes on from a state file with the given text, and returns the text afterwards.
func resume(t testing.TB, task, saved, input string) (outcome, string) {
	t.Helper()
	path := filepath.Join(folder(t, map[string]string{"run.state": saved}), "run.state")
	o := thicket(t, input, "predict", task, "--examples", "-", "--json", "--counter", "bound", "--state", path)
	after, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return o, string(after)
}

func savedRun(t testing.TB) (task, saved string) {
	task = taskFolder(t, "class(linear). head_pred(p,1). symbols([0,s(_)]). max_clauses(2).", "pos(p(0)).", "")
	o, saved := resume(t, task, "", "pos(p(0)).\nneg(p(s(0))).\npos(p(s(s(0)))).\nneg(p('naïve\\n')).\n")
	o.expect(t, statusDone)
	return task, saved
}

// checkDamagedState requires that a file is refused by name, or else goes on from
// all its whole lines, and that either way they stay as they were.
func checkDamagedState(t *testing.T, task, saved string) {
	o, after := resume(t, task, saved, "")
	whole := saved[:strings.LastIndex(saved, "\n")+1]
	switch {
	case o.status == statusFailed && (after != saved || !strings.Contains(o.stderr, "run.state")):
		t.Fatalf("%q was refused with %q, and is now %q", saved, o.stderr, after)
	case o.status == statusFailed:
	case o.status != statusDone && o.status != statusNoProgram || !strings.HasPrefix(after, whole):
		t.Fatalf("%q gave status %d, and is now %q", saved, o.status, after)
	default:
		if again, _ := resume(t, task, after, ""); again.status != o.status {
			t.Fatalf("%q gave status %d, and then %d", saved, o.status, again.status)
		}
	}
}

func TestDamagedStateFilesLoseNothing(t *testing.T) {
	task, saved := savedRun(t)
	random := rand.New(rand.NewPCG(5, 6))
	pieces := []string{"", "\n", "\r\n", "\x00", "\xff", "(", ")", ".", "'", "X", "q", "pos", "neg", "neg(p(0)).\n", "query(p(0)).\n"}
	for range 300 {
		at := random.IntN(len(saved))
		checkDamagedState(t, task, saved[:at]+pieces[random.IntN(len(pieces))]+saved[min(at+random.IntN(4), len(saved)):])
	}
}

func FuzzStateFile(f *testing.F) {
	task, saved := savedRun(f)
	f.Add(saved)
	f.Fuzz(func(t *testing.T, saved string) { checkDamagedState(t, task, saved) })
}
