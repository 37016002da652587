package verify

import (
	"context"
	"fmt"
	"slices"

	"github.com/thicket/thicket/internal/brute"
	"github.com/thicket/thicket/predictor"
	"github.com/thicket/thicket/thickness"
)

// theorem6 converts each kind of predictor to a learner and back, and converts a
// learner that owes nothing to the library to a predictor.
func (b bench) theorem6() error {
	examples := b.Informant(b.random, 2*taskLength)
	learners := []predictor.Learner{&naiveLearner{bench: b, stages: b.Oracle.Stages(examples)}}
	for _, options := range strategies() {
		start := func() (predictor.Online, error) { return b.parts.predictor(b.Framework, options) }
		var pair [2]predictor.Learner
		for i := range pair {
			var err error
			if pair[i], err = b.parts.toLearner(start); err != nil {
				return err
			}
		}
		if err := b.identifies(pair[0], examples); err != nil {
			return fmt.Errorf("as a learner, the strategy %v: %w", options.Strategy, err)
		}
		learners = append(learners, pair[1])
	}
	for _, learner := range learners {
		a, err := b.audit(b.parts.fromLearner(learner))
		for i := 0; i < len(examples) && err == nil; i++ {
			_, err = a.observe(examples[i])
		}
		if err != nil {
			return fmt.Errorf("a learner as a predictor: %w", err)
		}
	}
	return nil
}

// identifies checks Definitions 14 to 16. It sees a mind change for itself, as a
// change in what the conjecture says of the informant's objects.
func (b bench) identifies(learner predictor.Learner, examples []thickness.Example) error {
	if want := predictor.OmegaTimes(b.Oracle.MaxRules); learner.Counter().Compare(want) != 0 {
		return fmt.Errorf("the counter starts at %v, not %v", learner.Counter(), want)
	}
	last, err := b.answers(learner.Conjecture(), examples)
	if err != nil {
		return err
	}
	for n, example := range examples {
		if err := b.count(); err != nil {
			return err
		}
		before := learner.Counter()
		changed, err := learner.Learn(b.ctx, example)
		if err != nil {
			return err
		}
		now, err := b.answers(learner.Conjecture(), examples)
		if err != nil {
			return err
		}
		switch order := learner.Counter().Compare(before.Ordinal); {
		case !slices.EqualFunc(now[:n+1], examples[:n+1], func(said bool, e thickness.Example) bool { return said == e.Label }):
			return fmt.Errorf("the conjecture after %v is not consistent", examples[:n+1])
		case order > 0, order == 0 && (changed || !slices.Equal(now, last)):
			return fmt.Errorf("at the end of %v, the counter goes from %v to %v with a mind change", examples[:n+1], before, learner.Counter())
		}
		last = now
	}
	return nil
}

// answers returns what a conjecture says of each example's object.
func (b bench) answers(conjecture thickness.Language, examples []thickness.Example) ([]bool, error) {
	answers := make([]bool, len(examples))
	for i, example := range examples {
		verdict, err := conjecture.Contains(b.ctx, example.Object)
		if err != nil {
			return nil, fmt.Errorf("a conjecture is not total: %w", err)
		}
		answers[i] = verdict == thickness.Holds
	}
	return answers, nil
}

// naiveLearner conjectures the least member of Z, found by brute force, for one
// informant. Each mind change removes a member of Z.
type naiveLearner struct {
	bench
	stages []brute.Stage // those still to come
	stage  brute.Stage
}

func (l *naiveLearner) Learn(_ context.Context, example thickness.Example) (bool, error) {
	changed := l.leastLanguage(l.stage)(example.Object) != example.Label
	l.stage, l.stages = l.stages[0], l.stages[1:]
	return changed, nil
}

func (l *naiveLearner) Conjecture() thickness.Language {
	return thickness.Decidable(l.leastLanguage(l.stage))
}

func (l *naiveLearner) Counter() predictor.Counter {
	return predictor.Counter{Ordinal: l.exactCounter(l.stage), Exact: true}
}

// leastLanguage returns the membership test of the least member of a stage's Z, if it has one.
func (b bench) leastLanguage(stage brute.Stage) func(thickness.Object) bool {
	if len(stage.Z) == 0 {
		return func(thickness.Object) bool { return false }
	}
	return b.Oracle.Language(slices.MinFunc(stage.Z, thickness.ByRules.Compare))
}
