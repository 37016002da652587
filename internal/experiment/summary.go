package experiment

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat"

	"github.com/thicket/thicket/internal/chart"
)

// Summary describes the runs of one task under one strategy. Its statistics cover
// the finished runs alone, since the others saw only part of their examples.
type Summary struct {
	Task     string `json:"task"`
	Strategy string `json:"strategy"`
	Runs     int    `json:"runs"`
	Finished int    `json:"finished"`
	Proven   int    `json:"proven"`
	Outside  int    `json:"outside_class"`
	Stopped  int    `json:"stopped"`
	// Mistakes is nil if no run finished.
	Mistakes *Spread `json:"mistakes"`

	finished []Row
}

// Spread describes a sample. The standard error of a single value is given as 0.
type Spread struct {
	Mean          float64 `json:"mean"`
	StandardError float64 `json:"standard_error"`
	Least         int     `json:"least"`
	Most          int     `json:"most"`
}

// Summarise groups sorted rows by task and strategy.
func Summarise(rows []Row) []Summary {
	var all []Summary
	for i, row := range rows {
		if i == 0 || row.Task != rows[i-1].Task || row.Strategy != rows[i-1].Strategy {
			all = append(all, Summary{Task: row.Task, Strategy: row.Strategy})
		}
		all[len(all)-1].add(row)
	}
	for i := range all {
		if all[i].Finished > 0 {
			all[i].Mistakes = new(mistakesBy(all[i].finished, math.MaxInt))
		}
	}
	return all
}

func (s *Summary) add(row Row) {
	s.Runs++
	switch row.Status {
	case StatusOutside:
		s.Outside++
	case StatusStopped:
		s.Stopped++
	default:
		s.Finished++
		s.finished = append(s.finished, row)
	}
	if row.Proven {
		s.Proven++
	}
}

// mistakesBy describes the mistakes made up to example n.
func mistakesBy(rows []Row, n int) Spread {
	counts := make([]float64, len(rows))
	for i, row := range rows {
		counts[i] = float64(sort.Search(len(row.MistakesAt), func(k int) bool { return row.MistakesAt[k] > n }))
	}
	spread := Spread{Mean: stat.Mean(counts, nil), Least: int(slices.Min(counts)), Most: int(slices.Max(counts))}
	if len(rows) > 1 {
		spread.StandardError = stat.StdErr(stat.StdDev(counts, nil), float64(len(rows)))
	}
	return spread
}

// Curves returns a panel for each task that has a finished run.
func Curves(summaries []Summary) []chart.Panel {
	var panels []chart.Panel
	for _, s := range summaries {
		if s.Finished == 0 {
			continue
		}
		if len(panels) == 0 || panels[len(panels)-1].Title != s.Task {
			panels = append(panels, chart.Panel{Title: s.Task})
		}
		panel := &panels[len(panels)-1]
		panel.Curves = append(panel.Curves, s.curve())
	}
	return panels
}

func (s Summary) curve() chart.Curve {
	var steps []int
	for _, row := range s.finished {
		steps = append(append(steps, row.MistakesAt...), row.Trials)
	}
	slices.Sort(steps)
	curve := chart.Curve{Name: s.Strategy}
	for _, n := range slices.Compact(steps) {
		spread := mistakesBy(s.finished, n)
		curve.Values = append(curve.Values, chart.Mean{N: n, Value: spread.Mean, Error: spread.StandardError})
	}
	return curve
}
