//go:build unix

package e2e

import (
	"strings"
	"testing"

	"github.com/thicket/thicket/internal/outside"
)

const study = "thicket experiment even leq member --seeds 3 --strategies least,halving"

func TestShardsUnderGNUParallelEqualOneRun(t *testing.T) {
	outside.Require(t, "parallel")
	dir := t.TempDir()
	whole := shell(t, dir, 0, study+" --out whole.csv --jobs 1")
	merged := shell(t, dir, 0, "parallel "+study+` --shard {}/4 --out shard{}.csv ::: 1 2 3 4 >/dev/null
		thicket experiment --merge shard*.csv --out merged.csv --plot curves.png
		cmp whole.csv merged.csv; test -s curves.png`)
	if merged != whole || len(lines(whole)) != 7 || len(lines(read(t, dir+"/whole.csv"))) != 19 {
		t.Errorf("one run:\n%sshards:\n%s", whole, merged)
	}
}

func TestAnExperimentGoesOnAfterAStop(t *testing.T) {
	dir := t.TempDir()
	const run = "thicket experiment member --seeds 12 --counter bound"
	shell(t, dir, 0, run+` --out whole.csv
		`+run+` --out broken.csv & until [ -s broken.csv ]; do sleep 0.002; done; kill -9 $! || true; wait
		`+run+` --out broken.csv; cmp whole.csv broken.csv`)

	// A row that is there is not computed again.
	write(t, dir+"/broken.csv", strings.Replace(read(t, dir+"/whole.csv"), "member(", "kept(", 1))
	contains(t, shell(t, dir, 0, run+" --out broken.csv; cat broken.csv"), "kept(")
}

func TestRunsPastTheirLimitAreRepeatedUnderALongerOne(t *testing.T) {
	dir := t.TempDir()
	contains(t, shell(t, dir, 0, "thicket experiment append --seeds 1 --time-limit 1e-9; cat results.csv"), ",stopped,")
	contains(t, shell(t, dir, 0, "thicket experiment append --seeds 1; cat results.csv"), ",ok,")
}

func TestAnExperimentOverwritesNothing(t *testing.T) {
	dir := t.TempDir()
	write(t, dir+"/mine.csv", "a,b\n1,2\n")
	contains(t, shell(t, dir, 1, "thicket experiment even --out mine.csv 2>&1"), "mine.csv:1:1")
	shell(t, dir, 0, "thicket experiment even --seeds 1; cp results.csv before.csv")
	contains(t, shell(t, dir, 1, "thicket experiment even --seeds 1 --max-clauses 3 2>&1"), "other files or options")
	if read(t, dir+"/mine.csv") != "a,b\n1,2\n" || read(t, dir+"/results.csv") != read(t, dir+"/before.csv") {
		t.Error("a refused file was changed")
	}
}
