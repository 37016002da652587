// Package predictor predicts membership online, with the ordinal mistake bound
// of Jain and Sharma's Theorem 1.
//
// If some program of at most m rules in the framework's class gives the labels,
// the counter starts at ω×m, never rises, and falls at every mistake, so the
// mistakes are finite in number. If none does, the predictor finds that out, and
// from then on predicts false with counter 0.
//
// In a finite class the predictor may take the order by size instead. Its
// counter then starts at ω.
package predictor

import (
	"context"

	"github.com/thicket/thicket/thickness"
)

// Predictor is the learner M with its mistake counter F. It is for use by one
// goroutine.
type Predictor struct {
	framework thickness.Framework
	options   Options
	sample    *thickness.Sample
	search    thickness.Search

	least   thickness.Result
	member  member // least.Program, ready to be asked
	outside bool
	counter *counter
	// unfinished is the rest of an Observe that its context cut short.
	unfinished *revision
}

// Trial is one round of the protocol: a prediction, then the label.
type Trial struct {
	thickness.Example
	// Prediction is Unknown only if evaluation reached a resource limit.
	Prediction thickness.Verdict
	// Revised says that the example ended the hypothesis.
	Revised bool
	// Counter is the value after the label.
	Counter Counter
}

// Mistake reports whether the prediction was wrong.
func (t Trial) Mistake() bool { return t.Prediction == verdict(!t.Label) }

// revision is what a new example asks of the predictor.
type revision struct {
	example thickness.Example
	verdict thickness.Verdict // of the hypothesis, before the label
}

// New returns a predictor that has seen nothing.
func New(framework thickness.Framework, options Options) (*Predictor, error) {
	if err := options.Check(framework.Class()); err != nil {
		return nil, err
	}
	sample := new(thickness.Sample)
	search := framework.NewSearch(sample, options.Options)
	return &Predictor{
		framework: framework,
		options:   options,
		sample:    sample,
		search:    search,
		counter:   newCounter(framework, sample, search, options),
	}, nil
}

// Observe runs one trial: it predicts the object, learns its label, and lowers
// the counter if it was wrong.
//
// An object that is not in the framework, or that has had the other label, is an
// error and changes nothing. If the context ends during the revision, the example
// is kept, and the next call finishes the revision first.
func (p *Predictor) Observe(ctx context.Context, example thickness.Example) (Trial, error) {
	byLeast, prediction, err := p.predict(ctx, example.Object)
	if err != nil {
		return Trial{}, err
	}
	isNew, err := p.sample.Add(example)
	if err != nil {
		return Trial{}, err
	}
	trial := Trial{Example: example, Prediction: prediction}
	if isNew && !p.outside {
		p.unfinished = &revision{example: example, verdict: byLeast}
		trial.Revised, err = p.revise(ctx)
	}
	trial.Counter = p.Counter()
	return trial, err
}

// revise moves to the least member of the least level that is not empty, and sets
// the counter to ω×(m−j) + |Z_j| − 1 or a bound on that. It reports whether the
// hypothesis had to go.
func (p *Predictor) revise(ctx context.Context) (refuted bool, err error) {
	r := p.unfinished
	if r == nil {
		return false, nil
	}
	if err = p.counter.filter(ctx, r.example); err != nil {
		return false, err
	}
	if refuted, err = p.refuted(ctx, r); refuted {
		err = p.findLeast(ctx)
	}
	if err == nil {
		err = p.counter.update(ctx, p.least.Program, r.verdict == verdict(!r.example.Label))
	}
	if err == nil {
		p.unfinished = nil
	}
	return refuted, err
}

func (p *Predictor) refuted(ctx context.Context, r *revision) (bool, error) {
	if r.verdict != verdict(r.example.Label) {
		return true, nil
	}
	if search, ok := p.search.(thickness.Conditional); ok && p.sample.Positives() > 0 {
		return search.Outdated(thickness.NewBudget(ctx, thickness.Unlimited))
	}
	return false, nil
}

func (p *Predictor) findLeast(ctx context.Context) error {
	if listed := p.counter.listed; len(listed) > 0 {
		p.member, p.least.Program = listed[0], listed[0].program
		return nil
	}
	budget := thickness.NewBudget(ctx, thickness.Unlimited)
	var err error
	p.least, err = p.search.Least(budget)
	p.counter.allowance.earnFromSearch(budget.Spent())
	if err != nil {
		return err
	}
	p.outside = p.least.Program == nil
	p.member = newMember(p.framework, p.least.Program)
	return nil
}

// Predict returns the prediction for an object, and learns nothing.
func (p *Predictor) Predict(ctx context.Context, x thickness.Object) (thickness.Verdict, error) {
	_, prediction, err := p.predict(ctx, x)
	return prediction, err
}

// predict returns the least member's verdict, and the strategy's.
func (p *Predictor) predict(ctx context.Context, x thickness.Object) (byLeast, prediction thickness.Verdict, err error) {
	if err = p.framework.Check(x); err != nil {
		return
	}
	if _, err = p.revise(ctx); err != nil {
		return
	}
	byLeast, err = p.member.contains(ctx, x)
	if err != nil || p.options.Strategy != Halving || p.counter.listed == nil {
		return byLeast, byLeast, err
	}
	prediction, err = p.counter.listed.majority(ctx, x)
	return byLeast, prediction, err
}

// Counter returns the current value of the mistake counter.
func (p *Predictor) Counter() Counter { return p.counter.value }

// Hypothesis returns the least consistent program. It is empty before the first
// positive example and outside the class. During an unfinished revision it is
// the best consistent program found, if any.
func (p *Predictor) Hypothesis() thickness.Program { return p.Result().Program }

// Result returns the hypothesis with what the search said about it.
func (p *Predictor) Result() thickness.Result { return p.least }

// Proven reports whether the hypothesis is known to be the least, or outside the
// class, that no program is known to fit.
func (p *Predictor) Proven() bool { return p.least.Doubt == "" && p.unfinished == nil }

// Outside reports whether no program of the class was found to fit the examples.
func (p *Predictor) Outside() bool { return p.outside }

// Sample returns the distinct examples seen. The caller must not add to it.
func (p *Predictor) Sample() *thickness.Sample { return p.sample }
