package verify

import (
	"fmt"
	"iter"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/thicket/thicket/internal/brute"
	"github.com/thicket/thicket/predictor"
	"github.com/thicket/thicket/thickness"
)

func predictorClaims(p parts) []Claim {
	return []Claim{
		{"theorem-1", "the predictor and its counter are those of the proof, and meet Definition 5", p.onTasks(allSubjects(), bench.theorem1)},
		{"fallback-bound", "a bound is never below the exact counter, and Definition 5 holds across each switch", p.onTasks(allSubjects(), bench.fallback)},
		{"corollary-2", "ω×m holds against an adversary in the other frameworks, for m from 1 to 3", p.onTasks(plainSubjects(), bench.withstands)},
		{"corollary-3", "ω×m holds against an adversary for linear, hereditary and reductive programs", p.onTasks(often(linearSubjects()), bench.withstands)},
		{"corollary-4", "ω×m holds against an adversary for linearly-moded and linearly-covering programs", p.onTasks(often(modedSubjects()), bench.withstands)},
		{"no-finite-bound", "on COINIT and on patterns, an adversary forces more than any given n mistakes", p.noFiniteBound},
		{"theorem-6", "predictors and Popperian, consistent learners convert into each other", p.onTasks(allSubjects(), bench.theorem6)},
	}
}

// strategies returns the options of each kind of predictor.
func strategies() []predictor.Options {
	return []predictor.Options{{}, {Counting: predictor.Bound}, {Strategy: predictor.Halving}}
}

// An audit holds a predictor to Definition 5 on an informant for a language of the class.
type audit struct {
	bench
	online   predictor.Online
	seen     []thickness.Example
	mistakes int
}

// audit checks Definition 5 (a), and returns the audit of the rest.
func (b bench) audit(online predictor.Online) (*audit, error) {
	if want := predictor.OmegaTimes(b.Oracle.MaxRules); online.Counter().Compare(want) != 0 {
		return nil, fmt.Errorf("the counter starts at %v, not %v", online.Counter(), want)
	}
	return &audit{bench: b, online: online}, nil
}

func (b bench) auditPredictor(f thickness.Framework, options predictor.Options) (*audit, error) {
	online, err := b.parts.predictor(f, options)
	if err != nil {
		return nil, err
	}
	return b.audit(online)
}

// observe runs a trial and returns its prediction, having checked Definition 5 (b) and (c).
func (a *audit) observe(example thickness.Example) (bool, error) {
	if err := a.count(); err != nil {
		return false, err
	}
	a.seen = append(a.seen, example)
	before := a.online.Counter()
	verdict, err := a.online.Predict(a.ctx, example.Object)
	if err == nil {
		_, err = a.online.Observe(a.ctx, example)
	}
	if err != nil || verdict == thickness.Unknown {
		return false, a.errorf("there is no prediction (%v)", err)
	}
	prediction, after := verdict == thickness.Holds, a.online.Counter()
	if prediction != example.Label {
		a.mistakes++
	}
	switch order := after.Compare(before.Ordinal); {
	case order > 0:
		return false, a.errorf("the counter rises from %v to %v", before, after)
	case order == 0 && prediction != example.Label:
		return false, a.errorf("a mistake leaves the counter at %v", after)
	}
	return prediction, nil
}

func (a *audit) errorf(format string, args ...any) error {
	return fmt.Errorf("at the end of %v, %s", a.seen, fmt.Sprintf(format, args...))
}

// exactCounter returns the counter that Theorem 1 defines for a stage.
func (b bench) exactCounter(stage brute.Stage) predictor.Ordinal {
	counter := b.Oracle.Counter(stage)
	return predictor.Ordinal{Omega: counter.Omega, Finite: big.NewInt(int64(counter.Finite))}
}

// theorem1 compares each prediction and each value of the counter with brute force.
func (b bench) theorem1() error {
	examples := b.Informant(b.random, 2*taskLength)
	a, err := b.auditPredictor(b.Framework, predictor.Options{Counting: predictor.Exact})
	if err != nil {
		return err
	}
	var last brute.Stage
	for i, stage := range b.Oracle.Stages(examples) {
		prediction, err := a.observe(examples[i])
		if err != nil {
			return err
		}
		agrees := func(p thickness.Program) bool { return b.Oracle.Language(p)(examples[i].Object) == prediction }
		if !slices.ContainsFunc(b.Oracle.LeastOf(last.Z), agrees) && (last.Z != nil || prediction) {
			return a.errorf("the prediction %v is not that of the least member of Z", prediction)
		}
		if got, want := a.online.Counter(), b.exactCounter(stage); !got.Exact || got.Compare(want) != 0 {
			return a.errorf("the counter is %v, but brute force finds %v", got, want)
		}
		last = stage
	}
	return nil
}

// fallback makes counting fail at random, so that the counter switches both ways.
func (b bench) fallback() error {
	examples := b.Informant(b.random, 2*taskLength)
	stages := b.Oracle.Stages(examples)
	for _, counting := range []predictor.Counting{predictor.Auto, predictor.Auto, predictor.Auto, predictor.Bound} {
		a, err := b.auditPredictor(unreliable{b.Framework, b.random}, predictor.Options{Counting: counting})
		if err != nil {
			return err
		}
		for i, stage := range stages {
			if _, err := a.observe(examples[i]); err != nil {
				return err
			}
			got, want := a.online.Counter(), b.exactCounter(stage)
			if order := got.Compare(want); order < 0 || order > 0 && got.Exact {
				return a.errorf("the counter is %v, but its exact value is %v", got, want)
			}
		}
	}
	return nil
}

// unreliable is a framework in which counts and listings run out of budget at random.
type unreliable struct {
	thickness.Framework
	random *rand.Rand
}

func (u unreliable) NewSearch(sample *thickness.Sample, options thickness.Options) thickness.Search {
	return unreliableSearch{u.Framework.NewSearch(sample, options), u.random}
}

type unreliableSearch struct {
	thickness.Search
	random *rand.Rand
}

func (u unreliableSearch) Count(budget *thickness.Budget, j int) (*big.Int, error) {
	if u.random.IntN(2) == 0 {
		return nil, thickness.ErrBudget
	}
	return u.Search.Count(budget, j)
}

func (u unreliableSearch) Members(budget *thickness.Budget, j int) iter.Seq2[thickness.Program, error] {
	if u.random.IntN(4) == 0 {
		return u.Search.Members(budget, j)
	}
	return func(yield func(thickness.Program, error) bool) { yield(nil, thickness.ErrBudget) }
}

// adversaryObjects bounds the objects that the adversary chooses among, and so its searches.
const adversaryObjects = 12

// withstands sets the adversary on a random kind of predictor.
func (b bench) withstands() error {
	var objects []thickness.Object
	for _, place := range b.random.Perm(len(b.Universe))[:min(len(b.Universe), adversaryObjects)] {
		objects = append(objects, b.Universe[place])
	}
	_, err := b.force(strategies()[b.random.IntN(len(strategies()))], objects)
	return err
}

// force lets the adversary play to its end, and returns the mistakes made. The
// oracle confirms that it kept to a language of the class.
func (b bench) force(options predictor.Options, objects []thickness.Object) (int, error) {
	a, err := b.auditPredictor(b.Framework, options)
	if err != nil {
		return 0, err
	}
	adversary := predictor.NewAdversary(b.Framework, objects, options.Options)
	for {
		example, ok, err := adversary.Next(b.ctx, a.online)
		if err != nil {
			return 0, err
		}
		if !ok {
			break
		}
		if _, err := a.observe(example); err != nil {
			return 0, err
		}
	}
	witness, err := b.Oracle.Adopt(adversary.Witness())
	if err != nil || len(witness) > b.Oracle.MaxRules || !b.Oracle.Fits(witness, a.seen) {
		return 0, a.errorf("the adversary's {%v} is no program of the class that fits", adversary.Witness())
	}
	return a.mistakes, nil
}
