package popper_test

import (
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/internal/swipl"
	"github.com/thicket/thicket/thickness"
)

var judgeAll = flag.Bool("judge-all", false, "have SWI-Prolog judge the large tasks too")

const popperTasks = "../../../shared/tasks/popper"

// knownSizes returns, for each of Popper's tasks without recursion or invention,
// the fewest literals known to suffice.
func knownSizes(t *testing.T) map[string]int {
	t.Helper()
	table, err := os.ReadFile(filepath.Join(popperTasks, "known.tsv"))
	if err != nil {
		t.Skip("Popper's tasks are not beside this checkout")
	}
	sizes := map[string]int{}
	for line := range strings.Lines(string(table)) {
		fields := strings.Fields(line)
		bias, _ := os.ReadFile(filepath.Join(popperTasks, fields[0], "bias.pl"))
		if size, err := strconv.Atoi(fields[1]); err == nil && !strings.Contains(string(bias), "enable_") {
			sizes[fields[0]] = size
		}
	}
	return sizes
}

func TestPopperTasks(t *testing.T) {
	for name, size := range knownSizes(t) {
		t.Run(name, func(t *testing.T) {
			task, err := corpora.Read(filepath.Join(popperTasks, name), corpora.Options{})
			if err != nil {
				t.Fatal(err)
			}
			result := learn(t, task, thickness.BySize)
			if got := result.Program.Size().Literals; got == 0 || got > size || result.Doubt != "" {
				t.Fatalf("got %+v, want at most %d literals", result, size)
			}
			if *judgeAll || len(task.Background)+len(task.Examples) < 2000 {
				mustFitInSWIProlog(t, task, result.Program)
			}
		})
	}
}

func mustFitInSWIProlog(t *testing.T, task *corpora.Task, p thickness.Program) {
	t.Helper()
	background, err := os.ReadFile(task.BackgroundFile)
	if err != nil {
		t.Fatal(err)
	}
	atoms := make([]*herbrand.Term, len(task.Examples))
	for i, example := range task.Examples {
		atoms[i] = example.Object
	}
	for i, verdict := range swipl.Holds(t, string(background)+"\n"+strings.Join(p.Texts(), "\n")+"\n", atoms) {
		if verdict != herbrand.Decided(task.Examples[i].Label) {
			t.Fatalf("in SWI-Prolog, %v gives %v for %v", p, verdict, task.Examples[i].Example)
		}
	}
}

func TestNoisyTaskEndsInAConflict(t *testing.T) {
	knownSizes(t)
	task, err := corpora.Read(filepath.Join(popperTasks, "noisy-alzheimer_acetyl"), corpora.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if result := learn(t, task, thickness.BySize); result.Program != nil || len(result.Conflict) == 0 || result.Advice == "" {
		t.Errorf("got %+v", result)
	}
}
