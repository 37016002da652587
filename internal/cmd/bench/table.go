package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// attempt is one learner's run on one task.
type attempt struct {
	usage
	answer
	score
	timedOut, failed bool
}

// row holds what was measured on a task.
type row struct {
	task                string
	known               *record
	batch, online, peer attempt
}

// peerTime returns the peer's CPU time, measured or else recorded, or 0.
func (r *row) peerTime() (cpu time.Duration, timedOut bool) {
	if r.peer.wall == 0 && r.known != nil {
		return r.known.cpu, r.known.timedOut
	}
	if r.peer.failed && !r.peer.timedOut {
		return 0, false // a crash says nothing about speed
	}
	return r.peer.cpu, r.peer.timedOut
}

// ratio returns a/b, or 0 if either is not known.
func ratio(a, b time.Duration) float64 {
	if a == 0 || b == 0 {
		return 0
	}
	return float64(a) / float64(b)
}

func (r *row) speedUp() float64 {
	cpu, _ := r.peerTime()
	return ratio(cpu, r.batch.cpu)
}

func (r *row) onlineCost() float64 { return ratio(r.online.cpu, r.batch.cpu) }

// solved reports whether an attempt is proven, right, and as small as any known.
func (r *row) solved(a attempt) bool {
	return a.proven && a.perfect() && (r.known == nil || a.literals <= r.known.literals)
}

func (a attempt) cells() []string {
	marks := "no program"
	if len(a.program) > 0 {
		marks = fmt.Sprintf("%d/%d", a.right, a.right+a.wrong+a.undecided)
	} else if a.failed && !a.timedOut {
		marks = "failed"
	}
	return []string{strconv.Itoa(a.literals), marks, seconds(a.cpu, a.timedOut), seconds(a.wall, false), strconv.FormatInt(a.peak>>20, 10)}
}

func seconds(d time.Duration, atLeast bool) string {
	text := strconv.FormatFloat(d.Seconds(), 'f', 3, 64)
	if atLeast {
		return ">" + text
	}
	return text
}

func times(ratio float64) string {
	switch {
	case ratio == 0:
		return "-"
	case ratio < 10:
		return fmt.Sprintf("%.1fx", ratio)
	}
	return fmt.Sprintf("%.0fx", math.Floor(ratio))
}

type table struct {
	out          io.Writer
	online, peer bool
}

func (t table) print(cells []string) { fmt.Fprintf(t.out, "| %s |\n", strings.Join(cells, " | ")) }

func (t table) printHeader() {
	cells := []string{"task", "known literals", "proven", "literals", "right", "CPU s", "wall s", "MB"}
	if t.online {
		cells = append(cells, "online CPU s", "online / batch")
	}
	if t.peer {
		cells = append(cells, "peer literals", "peer right", "peer CPU s", "peer wall s", "peer MB", "speed-up")
	} else {
		cells = append(cells, "recorded peer CPU s", "speed-up")
	}
	t.print(cells)
	t.print(append([]string{"---"}, slices.Repeat([]string{"--:"}, len(cells)-1)...))
}

func (t table) printRow(r *row) {
	known, recorded, proven := "-", "-", "no"
	if r.known != nil {
		known, recorded = strconv.Itoa(r.known.literals), seconds(r.known.cpu, r.known.timedOut)
	}
	if r.batch.proven {
		proven = "yes"
	}
	cells := append([]string{strings.ReplaceAll(r.task, "|", `\|`), known, proven}, r.batch.cells()...)
	if t.online {
		cells = append(cells, seconds(r.online.cpu, r.online.timedOut), times(r.onlineCost()))
	}
	if t.peer {
		cells = append(cells, r.peer.cells()...)
	} else {
		cells = append(cells, recorded)
	}
	t.print(append(cells, times(r.speedUp())))
}

func (t table) printSummary(rows []*row) {
	t.printSolved("Batch", rows, func(r *row) attempt { return r.batch })
	if t.online {
		t.printSolved("Online", rows, func(r *row) attempt { return r.online })
	}
	t.printMean("Speed-up in CPU time", rows, (*row).speedUp)
	t.printMean("Online over batch CPU time", rows, (*row).onlineCost)
}

func (t table) printSolved(name string, rows []*row, of func(*row) attempt) {
	var missed []string
	for _, r := range rows {
		if !r.solved(of(r)) {
			missed = append(missed, r.task)
		}
	}
	fmt.Fprintf(t.out, "\n%s: %d of %d tasks are proven, right on every example and no larger than known", name, len(rows)-len(missed), len(rows))
	if len(missed) > 0 {
		fmt.Fprintf(t.out, " (not %s)", strings.Join(missed, ", "))
	}
	fmt.Fprintln(t.out, ".")
}

func (t table) printMean(name string, rows []*row, of func(*row) float64) {
	var ratios []float64
	logs := 0.0
	for _, r := range rows {
		if x := of(r); x > 0 {
			ratios, logs = append(ratios, x), logs+math.Log(x)
		}
	}
	if len(ratios) > 0 {
		fmt.Fprintf(t.out, "\n%s over %d tasks: geometric mean %s, least %s, greatest %s.\n",
			name, len(ratios), times(math.Exp(logs/float64(len(ratios)))), times(slices.Min(ratios)), times(slices.Max(ratios)))
	}
}
