package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/predictor"
)

// An exactTask is a folder with the values that brute force gives for it.
type exactTask struct {
	dir      string
	Counters [][2]int
	Min      []int
	Level    *int
	Z        int
}

func exactTasks(t testing.TB) []exactTask {
	files, _ := filepath.Glob("testdata/exact/*/expected.json")
	if len(files) == 0 {
		t.Fatal("no tasks in testdata/exact")
	}
	tasks := make([]exactTask, len(files))
	for i, file := range files {
		data, err := os.ReadFile(file)
		if err == nil {
			err = json.Unmarshal(data, &tasks[i])
		}
		if err != nil {
			t.Fatal(err)
		}
		tasks[i].dir = filepath.Dir(file)
	}
	return tasks
}

// checkCounters compares counters, written "k l", as far as the task stays in its class.
func (e exactTask) checkCounters(t *testing.T, got []string) {
	t.Helper()
	var want []string
	for _, counter := range e.Counters {
		want = append(want, fmt.Sprint(counter[0], counter[1]))
	}
	if !slices.Equal(got[:min(len(got), len(want))], want) {
		t.Errorf("counters %q, want %q", got, want)
	}
}

func TestExactTasksThroughThePredictor(t *testing.T) {
	for _, e := range exactTasks(t) {
		t.Run(filepath.Base(e.dir), func(t *testing.T) {
			task, err := corpora.Read(e.dir, corpora.Options{})
			if err != nil {
				t.Fatal(err)
			}
			p, err := predictor.New(task.Framework, predictor.Options{Counting: predictor.Exact})
			if err != nil {
				t.Fatal(err)
			}
			var counters []string
			for _, example := range task.Examples {
				trial, err := p.Observe(t.Context(), example.Example)
				if err != nil || !trial.Counter.Exact {
					t.Fatalf("at %v: counter %v, error %v", example, trial.Counter, err)
				}
				counters = append(counters, fmt.Sprint(trial.Counter.Omega, trial.Counter.Finite))
			}
			e.checkCounters(t, counters)
			if p.Outside() != (e.Level == nil) {
				t.Errorf("outside the class: %v", p.Outside())
			}
		})
	}
}

// The default counter must be exact on tasks as small as these.
func TestExactTasksThroughPredict(t *testing.T) {
	for _, e := range exactTasks(t) {
		t.Run(filepath.Base(e.dir), func(t *testing.T) {
			var counters []string
			for line := range strings.Lines(thicket(t, "", "predict", e.dir, "--json").stdout) {
				var event struct {
					Type    string
					Counter struct {
						Omega  int
						Finite string
					}
				}
				if err := json.Unmarshal([]byte(line), &event); err != nil {
					t.Fatal(err)
				}
				if event.Type == "trial" {
					counters = append(counters, fmt.Sprintf("%d %s", event.Counter.Omega, event.Counter.Finite))
				}
			}
			e.checkCounters(t, counters)
		})
	}
}

func TestExactTasksThroughThickness(t *testing.T) {
	for _, e := range exactTasks(t) {
		t.Run(filepath.Base(e.dir), func(t *testing.T) {
			level, _ := json.Marshal(e.Level)
			sizes := strings.ReplaceAll(strings.Trim(fmt.Sprint(e.Min), "[]"), " ", `","`)
			o := thicket(t, "", "thickness", e.dir, "--json", "--list")
			o.expect(t, statusDone, `"min":["`+sizes+`"]`, fmt.Sprintf(`"level":%s,`, level), fmt.Sprintf(`"z":"%d"`, e.Z))
			members := 0
			for _, size := range e.Min {
				members += size
			}
			if inMin, inZ := strings.Count(o.stdout, `"set":"min"`), strings.Count(o.stdout, `"set":"z"`); inMin != members || inZ != e.Z {
				t.Errorf("listed %d members of Min and %d of Z, want %d and %d", inMin, inZ, members, e.Z)
			}
		})
	}
}

// BenchmarkExactTasks runs both commands on each task.
func BenchmarkExactTasks(b *testing.B) {
	for _, e := range exactTasks(b) {
		b.Run(filepath.Base(e.dir), func(b *testing.B) {
			for b.Loop() {
				thicket(b, "", "predict", e.dir, "--counter", "exact")
				thicket(b, "", "thickness", e.dir)
			}
		})
	}
}
