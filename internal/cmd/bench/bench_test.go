package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/thicket/thicket/internal/swipl"
)

func TestPeerProgramIsTheLastOnePrinted(t *testing.T) {
	output := `0.2s New best hypothesis:
0.2s f(V0):- one(V0).
0.2s f(V0):- two(V0).
0.3s ********** SOLUTION **********
0.3s Precision:1.00 Recall:1.00 TP:6 FN:0 TN:3 FP:0 Size:7
0.3s f(V0):- small(V0).
f(3).
0.3s ******************************
`
	if got, want := readPeer([]byte(output)).program, []string{"f(V0):- small(V0).", "f(3)."}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyTheEndOfALongOutputIsKept(t *testing.T) {
	r, err := execute(t.Context(), []string{"seq", "1000000"}, time.Minute)
	if err != nil || len(r.output) > 2*tailBytes || !strings.HasSuffix(string(r.output), "\n999999\n1000000\n") {
		t.Errorf("got %d bytes, %v", len(r.output), err)
	}
}

// The learners are scripts: one prints a left-recursive program that is right, and
// the other a wrong one before it runs out of time.
func TestTable(t *testing.T) {
	swipl.Require(t)
	dir := t.TempDir()
	for name, text := range map[string]string{
		"path/bias.pl": "",
		"path/bk.pl":   "edge(a,b). edge(b,c). path(c,a).",
		"path/exs.pl":  "pos(path(a,b)). pos(path(a,c)). neg(path(c,a)).",
		"known.tsv":    "task\tliterals\tseconds\npath\t5\t>60\n",
		"own": `#!/bin/sh
echo '{"type":"end","status":"ok","proven":true,"program":["path(A,B) :- path(A,C), edge(C,B).","path(A,B) :- edge(A,B)."]}'`,
		"peer": "#!/bin/sh\necho 'path(A,B):- edge(A,B).'; sleep 60",
	} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	c := config{folder: dir, thicket: filepath.Join(dir, "own"), peer: filepath.Join(dir, "peer") + " {task}", limit: time.Second, repeat: 1}
	if err := c.run(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"| path | 5 | yes | 5 | 3/3 |", "| 2 | 2/3 | >1.000 |", "Batch: 1 of 1 tasks"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in\n%s", want, &out)
		}
	}
}
