package corpora_test

import (
	"context"
	"fmt"
	"os"
	"testing"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/internal/swipl"
	"github.com/thicket/thicket/thickness"
)

func ExampleOpen() {
	task, _ := corpora.Open("member", corpora.Options{})
	sample, _, _ := task.Sample()
	result, _ := thickness.Learn(context.Background(), task.Framework, sample, thickness.Options{})
	fmt.Println(result.Program)
	// Output: member(A,[A|B]).  member(A,[B|C]) :- member(A,C).
}

func TestInformantsAreBalancedDistinctAndRight(t *testing.T) {
	for _, corpus := range corpora.Embedded() {
		t.Run(corpus.Name, func(t *testing.T) {
			task, err := corpus.Task(7, corpora.Options{})
			if err != nil {
				t.Fatal(err)
			}
			sample, _, err := task.Sample()
			if err != nil || sample.Len() < 200 || sample.Len() != len(task.Examples) || task.SortedByLabel() {
				t.Fatalf("%d examples, %d distinct, %d positive: %v", len(task.Examples), sample.Len(), sample.Positives(), err)
			}
			if !task.OverClauses() {
				return
			}
			if 2*sample.Positives() != sample.Len() {
				t.Errorf("%d of %d examples are positive", sample.Positives(), sample.Len())
			}
			program, atoms := corpus.Target(), []*herbrand.Term{}
			for _, clause := range task.Background {
				program += clause.String() + "\n"
			}
			for _, example := range task.Examples {
				atoms = append(atoms, example.Object)
			}
			for i, verdict := range swipl.Holds(t, program, atoms) {
				if verdict != herbrand.Decided(task.Examples[i].Label) {
					t.Errorf("SWI-Prolog says %v of %v", verdict, task.Examples[i].Example)
				}
			}
		})
	}
}

func TestAFolderWinsOverACorpus(t *testing.T) {
	t.Chdir(t.TempDir())
	if _, ok := corpora.Resolve("even"); !ok {
		t.Error("even is no corpus")
	}
	if err := os.Mkdir("even", 0o777); err != nil {
		t.Fatal(err)
	}
	if _, ok := corpora.Resolve("even"); ok {
		t.Error("the corpus won")
	}
}
