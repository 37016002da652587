package main

import (
	"encoding/json"
	"math/big"
	"path/filepath"
	"strings"
	"testing"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/internal/swipl"
	"github.com/thicket/thicket/predictor"
	"github.com/thicket/thicket/thickness"
)

// event is any line of predict's JSON.
type event struct {
	ending
	Prediction *bool
	Label      bool
	Counter    counterJSON
}

func (o outcome) events(t testing.TB) []event {
	t.Helper()
	var all []event
	for line := range strings.Lines(o.stdout) {
		var e event
		if err := json.Unmarshal([]byte(line), &e); err != nil {
			t.Fatalf("%v in %s", err, line)
		}
		all = append(all, e)
	}
	return all
}

func (o outcome) end(t testing.TB) ending {
	t.Helper()
	all := o.events(t)
	return all[len(all)-1].ending
}

func (c counterJSON) ordinal() predictor.Ordinal {
	finite, _ := new(big.Int).SetString(c.Finite, 10)
	return predictor.Ordinal{Omega: c.Omega, Finite: finite}
}

// checkCounter tests Definition 5 on the output of a run.
func checkCounter(t *testing.T, events []event) {
	t.Helper()
	mistakes := 0
	for i := 1; i < len(events)-1; i++ {
		order := events[i].Counter.ordinal().Compare(events[i-1].Counter.ordinal())
		mistake := *events[i].Prediction != events[i].Label
		if order > 0 || order == 0 && mistake {
			t.Errorf("at example %d the counter went from %v to %v", i, events[i-1].Counter, events[i].Counter)
		}
		if mistake {
			mistakes++
		}
	}
	if end := events[len(events)-1]; end.Mistakes != mistakes || end.Trials != len(events)-2 {
		t.Errorf("the last line counts %d mistakes in %d trials, want %d in %d", end.Mistakes, end.Trials, mistakes, len(events)-2)
	}
}

func TestEveryCorpusIsLearned(t *testing.T) {
	for _, corpus := range corpora.Embedded() {
		t.Run(corpus.Name, func(t *testing.T) {
			t.Parallel()
			run := thicket(t, "", "predict", corpus.Name, "--json", "--timeout", "120")
			run.expect(t, statusDone, `"proven":true`)
			checkCounter(t, run.events(t))
			online := run.end(t)
			if !strings.HasPrefix(online.Class, "linear") {
				return
			}
			file := thicket(t, "", "learn", corpus.Name)
			file.expect(t, statusDone, online.Program...)
			atoms, labels := freshAtoms(t, corpus, 1000)
			wrong := 0
			for i, verdict := range swipl.Holds(t, file.stdout, atoms) {
				if verdict != herbrand.Decided(labels[i]) {
					wrong++
				}
			}
			if wrong > len(atoms)/100 {
				t.Errorf("SWI-Prolog finds %d of %d fresh atoms wrong under\n%s", wrong, len(atoms), file.stdout)
			}
		})
	}
}

// freshAtoms returns n labelled atoms that the corpus's own stream does not have.
func freshAtoms(t *testing.T, corpus corpora.Corpus, n int) (atoms []*herbrand.Term, labels []bool) {
	task, err := corpus.Task(corpora.DefaultSeed, corpora.Options{})
	if err != nil {
		t.Fatal(err)
	}
	seen, _, _ := task.Sample()
	examples, err := corpus.Examples(t.Context(), 99, n+len(task.Examples))
	if err != nil {
		t.Fatal(err)
	}
	for _, example := range examples {
		if isNew, _ := seen.Add(example.Example); isNew && len(atoms) < n {
			atoms, labels = append(atoms, example.Object), append(labels, example.Label)
		}
	}
	return atoms, labels
}

const evenBias = "class(linear).\nhead_pred(even, 1).\nmax_clauses(2).\n"

func TestBadTasksNameThePlaceAndTheCause(t *testing.T) {
	for name, c := range map[string]struct {
		files map[string]string
		want  []string
	}{
		"syntax":      {map[string]string{"exs.pl": "pos(even(0)).\npos(even(s(0)).\n"}, []string{"exs.pl:2:"}},
		"not ground":  {map[string]string{"exs.pl": "pos(even(s(X))).\n"}, []string{"exs.pl:1:1", "not ground"}},
		"both labels": {map[string]string{"exs.pl": "pos(even(0)).\n\nneg(even(0)).\n"}, []string{"exs.pl:3:1", "exs.pl:1:1", "both ways"}},
		"background": {
			map[string]string{"exs.pl": "pos(even(0)).\n", "bk.pl": "q(0).\nq(X) :- q(s(X)).\n"},
			[]string{"bk.pl:2:1", "linear"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c.files["bias.pl"] = evenBias
			thicket(t, "", "predict", folder(t, c.files)).expect(t, statusFailed, c.want...)
		})
	}
}

func TestLeavingTheClass(t *testing.T) {
	dir := folder(t, map[string]string{
		"bias.pl": evenBias,
		"exs.pl":  "pos(even(s(s(0)))).\nneg(even(s(s(s(0))))).\nneg(even(s(0))).\npos(even(0)).\npos(even(s(s(s(s(0)))))).\n",
	})
	thicket(t, "", "predict", dir, "--max-clauses", "1").expect(t, statusNoProgram, "at example 4, pos(even(0))", "exs.pl:4:1", "max_clauses 1")
	for _, command := range []string{"predict", "learn"} {
		run := thicket(t, "", command, dir, "--max-clauses", "1", "--json")
		run.expect(t, statusNoProgram)
		if end := run.end(t); end.Status != "outside_class" || len(end.Conflict) != 3 || len(end.Program) != 0 {
			t.Errorf("%s ends with %+v", command, end)
		}
	}
}

func TestTimeLimits(t *testing.T) {
	for _, bad := range []string{"0", "-1", "NaN", "soon"} {
		thicket(t, "", "predict", "even", "--timeout", bad).expect(t, statusUsage, "--timeout")
	}
	for _, command := range []string{"predict", "learn"} {
		thicket(t, "", command, "merge", "--json", "--timeout", "1e-9").expect(t, statusStopped, `"status":"stopped"`, `"proven":false`, "time limit")
	}
}

func TestAMisspeltCorpusGetsAHint(t *testing.T) {
	thicket(t, "", "predict", "apend").expect(t, statusFailed, "did you mean append?")
}

func TestFlagsThatDoNotGoTogether(t *testing.T) {
	for _, flags := range [][]string{
		{"--order", "size"}, {"--strategy", "best"}, {"--strategy", "halving", "--counter", "bound"},
		{"--examples", "-", "--shuffle", "1"}, {"--max-clauses", "0"}, {"--report", "exs.pl"}, {"leq"},
	} {
		thicket(t, "", append([]string{"predict", "even"}, flags...)...).expect(t, statusUsage)
	}
}

const familyBias = "head_pred(grandparent,2). body_pred(parent,2)."

func familyTask(t *testing.T) string {
	return folder(t, map[string]string{
		"bias.pl": familyBias,
		"bk.pl":   "parent(a,b). parent(b,c). parent(c,d). parent(d,e).",
		"exs.pl":  "pos(grandparent(a,c)). pos(grandparent(b,d)). neg(grandparent(a,b)). neg(grandparent(a,d)). neg(grandparent(c,a)). neg(grandparent(b,e)).",
		"test.pl": "pos(grandparent(c,e)). pos(grandparent(e,a)). neg(grandparent(d,e)). neg(grandparent(a,e)).",
	})
}

func TestPoppersSpaceInBothOrders(t *testing.T) {
	dir := familyTask(t)
	thicket(t, "", "predict", dir).expect(t, statusDone, "sorted by label", "--shuffle", "starts at ω.")
	for _, order := range []string{"size", "clauses"} {
		run := thicket(t, "", "predict", dir, "--order", order, "--shuffle", "3", "--json")
		run.expect(t, statusDone, `"literals":3,"proven":true`)
		checkCounter(t, run.events(t))
		if run.stderr != "" {
			t.Errorf("a shuffled run says %q", run.stderr)
		}
	}
}

func TestScoring(t *testing.T) {
	dir := familyTask(t)
	thicket(t, "", "learn", dir, "--test", filepath.Join(dir, "test.pl")).expect(t, statusDone, "% Test accuracy 75.00%: 3 of 4 right")
	got := thicket(t, "", "predict", dir, "--json", "--test", filepath.Join(dir, "test.pl")).end(t).Test
	if want := (score{TruePositives: 1, FalseNegatives: 1, TrueNegatives: 2, Accuracy: 0.75}); *got != want {
		t.Errorf("got %+v, want %+v", *got, want)
	}
}

func TestTheAdversaryForcesMistakesWithinTheBound(t *testing.T) {
	run := thicket(t, "", "predict", "leq", "--adversary", "--json")
	run.expect(t, statusDone)
	checkCounter(t, run.events(t))
	if end := run.end(t); end.Mistakes != end.Trials || end.Mistakes <= thicket(t, "", "predict", "leq", "--json").end(t).Mistakes {
		t.Errorf("%d mistakes in %d trials", end.Mistakes, end.Trials)
	}
}

func TestAnExportedCorpusRunsTheSame(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my tâche")
	thicket(t, "", "corpora", "export", "reverse", dir).expect(t, statusDone)
	if own, exported := thicket(t, "", "predict", "reverse", "--json"), thicket(t, "", "predict", dir, "--json"); own != exported {
		t.Errorf("the corpus ends with %+v, and its copy with %+v", own.end(t), exported.end(t))
	}
	thicket(t, "", "corpora", "export", "even", dir).expect(t, statusFailed, "exists already")
	thicket(t, "", "corpora").expect(t, statusDone, "qsort", "linearly_moded")
}

func TestAStopInAnUntypedClassSaysWhatWouldHelp(t *testing.T) {
	const bias, examples = "class(linear).\n", "pos(p([a])).\n"
	for declared, advised := range map[string]bool{"": true, "type(p, (list,)). symbols(list, [[], [element|list]]).": false} {
		task, err := corpora.Open(taskFolder(t, bias+declared, examples, ""), corpora.Options{})
		if err != nil {
			t.Fatal(err)
		}
		sample, _, err := task.Sample()
		if err != nil {
			t.Fatal(err)
		}
		result, err := task.Framework.NewSearch(sample, thickness.Options{}).Least(thickness.NewBudget(t.Context(), 0))
		end := newEnding(task.Framework.Class(), result)
		if end.stop(err, thickness.Progress{}); strings.Contains(end.err().Error(), "Declare types") != advised {
			t.Errorf("with %q the run ends with: %v", declared, end.err())
		}
	}
}
