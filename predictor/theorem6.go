package predictor

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/thicket/thicket/thickness"
)

// Online is a learner in the on-line model with its mistake counter (Definitions
// 3 to 5). A [Predictor] is one.
type Online interface {
	// Predict returns M(σ, x), for σ the examples observed, and learns nothing.
	Predict(ctx context.Context, x thickness.Object) (thickness.Verdict, error)
	// Observe predicts an example's object and then appends the example to σ.
	Observe(ctx context.Context, example thickness.Example) (Trial, error)
	// Counter returns F(σ).
	Counter() Counter
}

// Learner identifies a language in the limit from an informant, with an ordinal
// mind change counter (Definitions 12 to 14).
type Learner interface {
	// Learn takes the next example, and reports whether it made a mind change.
	Learn(ctx context.Context, example thickness.Example) (bool, error)
	// Conjecture returns the current conjecture. Later examples do not alter it.
	Conjecture() thickness.Language
	// Counter returns the mind change counter.
	Counter() Counter
}

// FromLearner is the first half of Theorem 6. It predicts with the conjecture of
// a Popperian, consistent learner. Such a learner must change its mind after each
// mistake, so its counter is a mistake counter too.
func FromLearner(learner Learner) Online { return conjecturing{learner} }

type conjecturing struct{ Learner }

func (c conjecturing) Predict(ctx context.Context, x thickness.Object) (thickness.Verdict, error) {
	return c.Conjecture().Contains(ctx, x)
}

func (c conjecturing) Observe(ctx context.Context, example thickness.Example) (Trial, error) {
	prediction, err := c.Predict(ctx, example.Object)
	if err != nil {
		return Trial{}, err
	}
	changed, err := c.Learn(ctx, example)
	return Trial{Example: example, Prediction: prediction, Revised: changed, Counter: c.Counter()}, err
}

// ToLearner is the second half of Theorem 6. It returns a Popperian, consistent
// learner whose mind change counter is the mistake counter of the predictors that
// start makes, which must all behave alike.
//
// A predictor may change its ways without a mistake, so the learner holds back
// the examples that its conjecture gets right. At a mistake it passes on the
// mistaken example first, which lowers the counter, and then those held back.
func ToLearner(start func() (Online, error)) (Learner, error) {
	online, err := start()
	if err != nil {
		return nil, err
	}
	l := &rearranging{start: start, labels: new(thickness.Sample), counter: online.Counter()}
	l.current = &conjecture{learner: l, online: online}
	return l, nil
}

type rearranging struct {
	start    func() (Online, error)
	labels   *thickness.Sample
	current  *conjecture
	counter  Counter
	heldBack []thickness.Example
}

func (l *rearranging) Conjecture() thickness.Language { return l.current }
func (l *rearranging) Counter() Counter               { return l.counter }

// Learn leaves the conjecture as it was if it fails.
func (l *rearranging) Learn(ctx context.Context, example thickness.Example) (bool, error) {
	prediction, err := l.current.Contains(ctx, example.Object)
	if err != nil {
		return false, err
	}
	isNew, err := l.labels.Add(example)
	if err != nil {
		return false, err
	}
	if prediction == verdict(example.Label) {
		if isNew {
			l.heldBack = append(l.heldBack, example)
		}
		return false, nil
	}
	online, err := l.current.predictor(ctx)
	if err != nil {
		return false, err
	}
	l.current.online = nil // it moves on to the next conjecture
	passed := slices.Concat([]thickness.Example{example}, l.heldBack)
	if err := observeAll(ctx, online, passed); err != nil {
		return false, err
	}
	l.current = &conjecture{learner: l, sequence: append(l.current.sequence, passed...), online: online}
	l.counter, l.heldBack = online.Counter(), nil
	return true, nil
}

func observeAll(ctx context.Context, online Online, examples []thickness.Example) error {
	for _, example := range examples {
		if _, err := online.Observe(ctx, example); err != nil {
			return err
		}
	}
	return nil
}

// A conjecture is the paper's Prog(σ): it answers from σ where it can, and as the
// predictor does after σ elsewhere.
type conjecture struct {
	learner  *rearranging
	sequence []thickness.Example // σ
	content  *thickness.Sample   // of σ, made when first needed
	online   Online              // after σ, or nil if it must be made again
}

// errNotTotal reports a predictor that breaks Definition 5 (b).
var errNotTotal = errors.New("the predictor has no answer, so the conjecture is not total")

func (c *conjecture) Contains(ctx context.Context, x thickness.Object) (v thickness.Verdict, err error) {
	if c.content == nil {
		if c.content, err = thickness.NewSample(c.sequence...); err != nil {
			return thickness.Unknown, err
		}
	}
	if place, ok := c.content.Find(c.content.Store().Add(x)); ok {
		return verdict(c.content.Label(place)), nil
	}
	online, err := c.predictor(ctx)
	if err != nil {
		return thickness.Unknown, err
	}
	if v, err = online.Predict(ctx, x); err == nil && v == thickness.Unknown {
		err = fmt.Errorf("%v: %w", x, errNotTotal)
	}
	return v, err
}

func (c *conjecture) predictor(ctx context.Context) (Online, error) {
	if c.online != nil {
		return c.online, nil
	}
	online, err := c.learner.start()
	if err == nil {
		err = observeAll(ctx, online, c.sequence)
	}
	if err != nil {
		return nil, err
	}
	c.online = online
	return online, nil
}
