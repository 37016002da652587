package verify

import (
	"context"
	"iter"
	"math/big"
	"slices"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/classes"
	"github.com/thicket/thicket/predictor"
	"github.com/thicket/thicket/thickness"
)

// mustFail requires the named claim, among those given, to find a counterexample.
func mustFail(t *testing.T, claims []Claim, name string) {
	t.Helper()
	i := slices.IndexFunc(claims, func(c Claim) bool { return c.Name == name })
	result, err := claims[i].Check(t.Context(), Settings{Seed: 1})
	if err != nil || result.Counterexample == "" {
		t.Fatalf("no counterexample in %d cases (error: %v)", result.Cases, err)
	}
	t.Log(result.Counterexample)
}

// faulty is a framework whose searches are changed by a function.
type faulty struct {
	thickness.Framework
	change func(thickness.Search) thickness.Search
}

func (f faulty) NewSearch(sample *thickness.Sample, options thickness.Options) thickness.Search {
	return f.change(f.Framework.NewSearch(sample, options))
}

func withSearch(change func(thickness.Search) thickness.Search) func(*parts) {
	return func(p *parts) {
		p.framework = func(f thickness.Framework) thickness.Framework { return faulty{f, change} }
	}
}

type losesAMember struct{ thickness.Search }

func (s losesAMember) Members(budget *thickness.Budget, j int) iter.Seq2[thickness.Program, error] {
	return func(yield func(thickness.Program, error) bool) {
		first := true
		for p, err := range s.Search.Members(budget, j) {
			if !first && !yield(p, err) {
				return
			}
			first = false
		}
	}
}

// listsASuperset lists the union of two members of one rule each among those with two.
type listsASuperset struct{ thickness.Search }

func (s listsASuperset) Members(budget *thickness.Budget, j int) iter.Seq2[thickness.Program, error] {
	return func(yield func(thickness.Program, error) bool) {
		var union thickness.Program
		for p := range s.Search.Members(budget, 1) {
			union = append(union, p...)
		}
		if j != 2 || len(union) < 2 || yield(union[:2], nil) {
			s.Search.Members(budget, j)(yield)
		}
	}
}

// takesTheLast returns a member of the right level that is not the least.
type takesTheLast struct{ thickness.Search }

func (s takesTheLast) Least(budget *thickness.Budget) (thickness.Result, error) {
	result, err := s.Search.Least(budget)
	if result.Program != nil {
		for p := range s.Members(budget, len(result.Program)) {
			result.Program = p
		}
	}
	return result, err
}

type countsOneMore struct{ thickness.Search }

func (s countsOneMore) Count(budget *thickness.Budget, j int) (*big.Int, error) {
	n, err := s.Search.Count(budget, j)
	if err != nil {
		return nil, err
	}
	return new(big.Int).Add(n, big.NewInt(1)), nil
}

type halvesTheBound struct{ thickness.Search }

func (s halvesTheBound) Bound(j int) *big.Int {
	n, _ := s.Count(thickness.NewBudget(context.Background(), thickness.Unlimited), j)
	return new(big.Int).Rsh(n, 1)
}

func withPredictor(change func(predictor.Online) predictor.Online) func(*parts) {
	return func(p *parts) {
		p.predictor = func(f thickness.Framework, options predictor.Options) (predictor.Online, error) {
			online, err := predictor.New(f, options)
			return change(online), err
		}
	}
}

// forgetsTheFinitePart has a counter that falls only with the level.
type forgetsTheFinitePart struct{ predictor.Online }

func (p forgetsTheFinitePart) Counter() predictor.Counter {
	return predictor.Counter{Ordinal: predictor.OmegaTimes(p.Online.Counter().Omega)}
}

// givesUp finds no program once there are three examples, which ends an adversary's play.
type givesUp struct{ thickness.Framework }

func (f givesUp) NewSearch(sample *thickness.Sample, options thickness.Options) thickness.Search {
	if sample.Len() >= 3 {
		return findsNothing{}
	}
	return f.Framework.NewSearch(sample, options)
}

type findsNothing struct{ thickness.Search }

func (findsNothing) Least(*thickness.Budget) (thickness.Result, error) {
	return thickness.Result{}, nil
}

// passesEverything conjectures with a predictor that has seen every example, as
// Theorem 6 must not: a majority may shift while the counter stays.
type passesEverything struct{ predictor.Online }

func (l passesEverything) Learn(ctx context.Context, example thickness.Example) (bool, error) {
	trial, err := l.Observe(ctx, example)
	return trial.Mistake(), err
}

func (l passesEverything) Conjecture() thickness.Language { return l }

func (l passesEverything) Contains(ctx context.Context, x thickness.Object) (thickness.Verdict, error) {
	return l.Predict(ctx, x)
}

// neverLearns predicts with a learner's first conjecture.
type neverLearns struct{ predictor.Learner }

func (neverLearns) Learn(context.Context, thickness.Example) (bool, error) { return false, nil }

// boundsSizes is a framework whose evaluator takes a limit on the size of atoms for a no.
type boundsSizes struct{ thickness.Framework }

func (f boundsSizes) Language(p thickness.Program) thickness.Language {
	return thickness.Decidable(func(x thickness.Object) bool {
		verdict, _ := f.Framework.Language(p).Contains(context.Background(), x)
		return verdict == thickness.Holds && x.Size() < 4
	})
}

// confuses makes the check of one class that of another.
func confuses(class, with classes.Class) func(*parts) {
	return func(p *parts) {
		p.classify = func(c classes.Class, ctx context.Context, clauses []herbrand.Clause, modes herbrand.Modes) (classes.Witness, error) {
			if c == class {
				c = with
			}
			return c.Check(ctx, clauses, modes)
		}
	}
}

func TestEveryClaimHolds(t *testing.T) {
	for _, claim := range product().claims() {
		t.Run(claim.Name, func(t *testing.T) {
			result, err := claim.Check(t.Context(), Settings{Seed: 2})
			if err != nil || result.Counterexample != "" || result.Cases == 0 {
				t.Errorf("after %d cases: %s (error: %v)", result.Cases, result.Counterexample, err)
			}
		})
	}
}

func TestEachClaimFailsWithABrokenPart(t *testing.T) {
	loses := withSearch(func(s thickness.Search) thickness.Search { return losesAMember{s} })
	overcounts := withSearch(func(s thickness.Search) thickness.Search { return countsOneMore{s} })
	stalls := withPredictor(func(p predictor.Online) predictor.Online { return forgetsTheFinitePart{p} })
	limited := func(p *parts) {
		p.framework = func(f thickness.Framework) thickness.Framework { return boundsSizes{f} }
	}
	unbroken := product().claims()
	for _, c := range []struct {
		claim, fault string
		breakPart    func(*parts)
	}{
		{"definition-6", "a member is lost", loses},
		{"theorem-2", "the evaluator has a limit", limited},
		{"theorem-3", "a member is lost", loses},
		{"theorem-4", "the evaluator has a limit", limited},
		{"theorem-5", "a member is lost", loses},
		{"corollary-3", "the counter stalls", stalls},
		{"corollary-4", "the counter stalls", stalls},
		{"body-bound", "a member is lost", loses},
		{"covering-inclusion", "linear passes for covering", confuses(classes.LinearlyCovering, classes.Linear)},
		{"covering-inclusion", "the classes coincide", confuses(classes.LinearlyCovering, classes.LinearlyModed)},
		{"proposition-1", "a member is lost", loses},
		{"proposition-2", "a member is not minimal", withSearch(func(s thickness.Search) thickness.Search { return listsASuperset{s} })},
		{"lemma-1", "a member is lost", loses},
		{"lemma-1", "a count is wrong", overcounts},
		{"corollary-1", "the program is not the least", withSearch(func(s thickness.Search) thickness.Search { return takesTheLast{s} })},
		{"theorem-1", "a count is wrong", overcounts},
		{"theorem-1", "the counter stalls", stalls},
		{"fallback-bound", "a bound is too low", withSearch(func(s thickness.Search) thickness.Search { return halvesTheBound{s} })},
		{"corollary-2", "the counter stalls", stalls},
		{"no-finite-bound", "the adversary gives up", func(p *parts) {
			p.framework = func(f thickness.Framework) thickness.Framework { return givesUp{f} }
		}},
		{"theorem-6", "no example is held back", func(p *parts) {
			p.toLearner = func(start func() (predictor.Online, error)) (predictor.Learner, error) {
				online, err := start()
				return passesEverything{online}, err
			}
		}},
		{"theorem-6", "the predictor ignores labels", func(p *parts) {
			p.fromLearner = func(l predictor.Learner) predictor.Online { return predictor.FromLearner(neverLearns{l}) }
		}},
	} {
		t.Run(c.claim+", "+c.fault, func(t *testing.T) {
			p := product()
			c.breakPart(&p)
			mustFail(t, p.claims(), c.claim)
		})
		unbroken = slices.DeleteFunc(unbroken, func(claim Claim) bool { return claim.Name == c.claim })
	}
	for _, claim := range unbroken {
		t.Errorf("no part is broken for %s", claim.Name)
	}
}
