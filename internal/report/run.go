// Package report records an online run and writes it as one self-contained page.
package report

import (
	"gonum.org/v1/plot/vg"

	"github.com/thicket/thicket/internal/chart"
	"github.com/thicket/thicket/predictor"
	"github.com/thicket/thicket/thickness"
)

// Run is the course of an online run. It keeps only the trials that changed
// something, so a long stream costs no more than a short one.
type Run struct {
	Trials, Mistakes int

	points     []chart.Point
	hypotheses []hypothesis
}

// hypothesis is a program with the part of the run for which it stood.
type hypothesis struct {
	Program []string
	// Since is the example after which it was adopted, with the counter then.
	Since   int
	Counter predictor.Counter
	// Until is the example that ended it, or 0.
	Until   int
	EndedBy string
}

// NewRun starts a run at the counter's first value.
func NewRun(start predictor.Counter) *Run {
	return &Run{points: []chart.Point{{Counter: start}}, hypotheses: []hypothesis{{Counter: start}}}
}

// Add records the next trial, and the hypothesis after it.
func (r *Run) Add(trial predictor.Trial, after thickness.Program) {
	r.Trials++
	if trial.Mistake() {
		r.Mistakes++
	}
	if last := r.Counter(); trial.Mistake() || last.Exact != trial.Counter.Exact || last.Compare(trial.Counter.Ordinal) != 0 {
		r.points = append(r.points, chart.Point{N: r.Trials, Counter: trial.Counter, Mistake: trial.Mistake()})
	}
	if trial.Revised {
		ended := &r.hypotheses[len(r.hypotheses)-1]
		ended.Until, ended.EndedBy = r.Trials, trial.String()
	}
	if trial.Revised && len(after) > 0 {
		r.hypotheses = append(r.hypotheses, hypothesis{Program: after.Texts(), Since: r.Trials, Counter: trial.Counter})
	}
}

// Counter returns the counter after the last trial.
func (r *Run) Counter() predictor.Counter { return r.points[len(r.points)-1].Counter }

// Chart draws the counter and the mistakes.
func (r *Run) Chart(title string, width vg.Length) chart.Figure {
	return chart.Counter(title, r.points, r.Trials, width)
}
