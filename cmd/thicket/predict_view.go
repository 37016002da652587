package main

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/thicket/thicket/internal/report"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/predictor"
	"github.com/thicket/thicket/thickness"
)

// view shows an online run. Errors in writing stay with the session's output.
type view interface {
	start(r *onlineRun)
	trial(n int, trial predictor.Trial, after thickness.Program)
	query(x thickness.Object, prediction thickness.Verdict)
	badLine(err error)
	end(history *report.Run, end *ending) error
}

type textView struct {
	s          *session
	everyTrial bool
	counter    predictor.Counter
}

func (v *textView) start(r *onlineRun) {
	v.counter = r.learner.Counter()
	v.s.printf("%s: class %v\n", r.task.Name, r.task.Framework.Class())
	if r.history.Trials == 0 {
		v.s.printf("The counter starts at %v.\n\n", v.counter)
		return
	}
	v.s.printf("Going on after %s and %s, with the counter at %v.\n\n",
		plural(r.history.Trials, "example"), plural(r.history.Mistakes, "mistake"), v.counter)
}

func (v *textView) trial(n int, trial predictor.Trial, after thickness.Program) {
	const indent = "      "
	before := v.counter
	v.counter = trial.Counter
	outcome := "right"
	switch {
	case trial.Mistake():
		outcome = "mistake"
	case trial.Prediction == thickness.Unknown:
		outcome = "unknown"
	case !trial.Revised && !v.everyTrial:
		return
	}
	v.s.printf("#%-4d %-10s %s is %t\n", n, outcome, parser.Excerpt(trial.Object, nil), trial.Label)
	if trial.Mistake() || before.Compare(trial.Counter.Ordinal) != 0 {
		v.s.printf("%scounter    %s\n", indent, describeFall(before, trial.Counter))
	}
	if trial.Revised && len(after) > 0 {
		v.s.printf("%shypothesis %s\n", indent, strings.Join(after.Texts(), "\n"+indent+"           "))
	}
}

// describeFall writes the new counter, and the fall if rounding hides it.
func describeFall(before, after predictor.Counter) string {
	if before.Short() != after.Short() {
		return after.String()
	}
	return fmt.Sprintf("%v, down by %s", after, predictor.ShortCount(new(big.Int).Sub(before.Finite, after.Finite)))
}

func (v *textView) query(x thickness.Object, prediction thickness.Verdict) {
	v.s.printf("?     %s is predicted %v\n", parser.Excerpt(x, nil), prediction)
}

func (v *textView) badLine(err error) { v.s.notef("%v", err) }

func (v *textView) end(history *report.Run, end *ending) error {
	v.s.printf("\n%s in %s; the counter ends at %v.\n%s\n",
		plural(end.Mistakes, "mistake"), plural(end.Trials, "example"), history.Counter(), end.headline())
	if len(end.Program) > 0 {
		v.s.printf("\n%s\n", strings.Join(end.Program, "\n"))
	}
	if end.Test != nil {
		v.s.printf("\n%s", end.Test.table(""))
	}
	return nil
}

type jsonView struct {
	s *session
	// A bound may have thousands of digits and stand for a million trials.
	finite *big.Int
	digits string
}

type counterJSON struct {
	Omega  int    `json:"omega"`
	Finite string `json:"finite"`
	Exact  bool   `json:"exact"`
}

func (v *jsonView) counter(c predictor.Counter) counterJSON {
	if c.Finite != v.finite {
		v.finite, v.digits = c.Finite, c.Finite.String()
	}
	return counterJSON{c.Omega, v.digits, c.Exact}
}

// truth is a verdict in JSON, where unknown is null.
func truth(verdict thickness.Verdict) *bool {
	if verdict == thickness.Unknown {
		return nil
	}
	return new(verdict == thickness.Holds)
}

func (v *jsonView) start(r *onlineRun) {
	class := r.task.Framework.Class()
	_ = v.s.emit(struct {
		Type     string      `json:"type"`
		Class    string      `json:"class"`
		Counter  counterJSON `json:"counter"`
		Settings settings    `json:"settings"`
		Order    string      `json:"order"`
		Strategy string      `json:"strategy"`
		Resumed  int         `json:"resumed,omitempty"`
	}{"start", class.Name, v.counter(r.learner.Counter()), settingsOf(class), r.options.Order.String(), r.options.Strategy.String(), r.history.Trials})
}

func (v *jsonView) trial(n int, trial predictor.Trial, after thickness.Program) {
	var hypothesis []string
	if trial.Revised {
		hypothesis = after.Texts()
	}
	_ = v.s.emit(struct {
		Type       string      `json:"type"`
		N          int         `json:"n"`
		Atom       string      `json:"atom"`
		Prediction *bool       `json:"prediction"`
		Label      bool        `json:"label"`
		Counter    counterJSON `json:"counter"`
		Hypothesis []string    `json:"hypothesis,omitempty"`
	}{"trial", n, trial.Object.String(), truth(trial.Prediction), trial.Label, v.counter(trial.Counter), hypothesis})
}

func (v *jsonView) query(x thickness.Object, prediction thickness.Verdict) {
	_ = v.s.emit(struct {
		Type       string `json:"type"`
		Atom       string `json:"atom"`
		Prediction *bool  `json:"prediction"`
	}{"query", x.String(), truth(prediction)})
}

// badLine answers on standard output too, where a driver is waiting for a line.
func (v *jsonView) badLine(err error) {
	_ = v.s.emit(struct {
		Type    string `json:"type"`
		Message string `json:"message"`
	}{"error", err.Error()})
	v.s.notef("%v", err)
}

func (v *jsonView) end(_ *report.Run, end *ending) error { return v.s.emit(end) }
