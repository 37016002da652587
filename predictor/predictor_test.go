package predictor_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/internal/specimen"
	"github.com/thicket/thicket/predictor"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/coinit"
	"github.com/thicket/thicket/thickness/definite"
)

func number(n int64, label bool) thickness.Example {
	return thickness.Example{Object: herbrand.Int(n), Label: label}
}

func newPredictor(t testing.TB, framework thickness.Framework, options predictor.Options) *predictor.Predictor {
	t.Helper()
	p, err := predictor.New(framework, options)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func observe(t testing.TB, p *predictor.Predictor, example thickness.Example) predictor.Trial {
	t.Helper()
	trial, err := p.Observe(t.Context(), example)
	if err != nil {
		t.Fatal(err)
	}
	return trial
}

func ExamplePredictor() {
	framework, _ := coinit.New(definite.AtMost(1))
	p, _ := predictor.New(framework, predictor.Options{})
	fmt.Println("counter", p.Counter())
	for _, example := range []thickness.Example{number(40, true), number(9, false), number(17, true)} {
		trial, _ := p.Observe(context.Background(), example)
		fmt.Println(example, "mistake:", trial.Mistake(), "counter", trial.Counter)
	}
	// Output:
	// counter ω
	// pos(40) mistake: true counter 40
	// neg(9) mistake: true counter 30
	// pos(17) mistake: false counter 7
}

// Every choice of options keeps Definition 5, and marks as exact only what is.
func TestCountersAgainstBruteForce(t *testing.T) {
	choices := []predictor.Options{{}, {Counting: predictor.Exact}, {Counting: predictor.Bound}, {Strategy: predictor.Halving}}
	r := rand.New(rand.NewPCG(1, 1))
	for _, s := range []specimen.Specimen{specimen.Coinit(1, 60), specimen.Patterns("ab", "", 2, 4), specimen.MonotoneDNF(3, 4)} {
		for range 4 {
			examples := s.Informant(r, 12)
			for _, options := range choices {
				checkRun(t, s, options, examples)
			}
		}
	}
}

func checkRun(t *testing.T, s specimen.Specimen, options predictor.Options, examples []thickness.Example) {
	p := newPredictor(t, s.Framework, options)
	for i, example := range examples {
		before := p.Counter()
		trial := observe(t, p, example)
		if order := trial.Counter.Compare(before.Ordinal); order > 0 || order == 0 && trial.Mistake() {
			t.Fatalf("%v, %+v, %v: the counter went from %v to %v", s, options, examples[:i+1], before, trial.Counter)
		}
		if p.Sample().Positives() == 0 {
			continue
		}
		level, z := s.Oracle.Level(examples[:i+1])
		finite := len(z) - 1
		if options.Strategy == predictor.Halving {
			finite = bits.Len(uint(len(z))) - 1
		}
		want := predictor.Ordinal{Omega: s.Oracle.MaxRules - level, Finite: big.NewInt(int64(finite))}
		order := trial.Counter.Compare(want)
		if order < 0 || order > 0 && trial.Counter.Exact || !trial.Counter.Exact && options.Counting != predictor.Bound {
			t.Fatalf("%v, %+v, %v: counter %v, want %v", s, options, examples[:i+1], trial.Counter, want)
		}
		if least := s.Oracle.Least(examples[:i+1], thickness.ByRules); p.Hypothesis().String() != least.String() {
			t.Fatalf("%v, %+v, %v: hypothesis %v, want %v", s, options, examples[:i+1], p.Hypothesis(), least)
		}
	}
}

func TestOutsideTheClassItPredictsFalseWithCounterZero(t *testing.T) {
	p := newPredictor(t, specimen.Coinit(1, 10).Framework, predictor.Options{})
	observe(t, p, number(3, true))
	observe(t, p, number(5, false))
	trial := observe(t, p, number(9, true))
	if !p.Outside() || !p.Proven() || trial.Prediction != thickness.Fails || trial.Counter.String() != "0" {
		t.Errorf("outside %t, proven %t, trial %+v", p.Outside(), p.Proven(), trial)
	}
}

func TestABadExampleChangesNothing(t *testing.T) {
	p := newPredictor(t, specimen.Coinit(1, 10).Framework, predictor.Options{})
	observe(t, p, number(3, true))
	_, err := p.Observe(t.Context(), number(3, false))
	if _, ok := errors.AsType[*thickness.ContradictionError](err); !ok {
		t.Errorf("both labels gave %v", err)
	}
	if _, err := p.Observe(t.Context(), number(-1, true)); err == nil {
		t.Error("a negative number was accepted")
	}
	if p.Sample().Len() != 1 || p.Counter().String() != "3" {
		t.Errorf("%d examples, counter %v", p.Sample().Len(), p.Counter())
	}
}

func TestARevisionThatWasCutShortIsFinishedLater(t *testing.T) {
	s := specimen.Patterns("ab", "", 2, 4)
	examples := s.Informant(rand.New(rand.NewPCG(2, 2)), 14)
	broken, unbroken := newPredictor(t, s.Framework, predictor.Options{}), newPredictor(t, s.Framework, predictor.Options{})
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	stops := 0
	for _, example := range examples {
		want := observe(t, unbroken, example)
		if _, err := broken.Observe(ended, example); err != nil {
			stops++
		}
		got := observe(t, broken, example)
		if got.Counter.Compare(want.Counter.Ordinal) != 0 || broken.Hypothesis().String() != unbroken.Hypothesis().String() {
			t.Fatalf("after %v: %v and %v, want %v and %v", example, broken.Hypothesis(), got.Counter, unbroken.Hypothesis(), want.Counter)
		}
	}
	if stops == 0 {
		t.Error("no revision was cut short")
	}
}

// hesitant is a framework in which the program {3} decides nothing about 7.
type hesitant struct{ thickness.Framework }

type languageFunc func(context.Context, thickness.Object) (thickness.Verdict, error)

func (f languageFunc) Contains(ctx context.Context, x thickness.Object) (thickness.Verdict, error) {
	return f(ctx, x)
}

func (h hesitant) Language(p thickness.Program) thickness.Language {
	return languageFunc(func(ctx context.Context, x thickness.Object) (thickness.Verdict, error) {
		if p[0].String() == "3" && x.String() == "7" {
			return thickness.Unknown, errors.New("a limit")
		}
		return h.Framework.Language(p).Contains(ctx, x)
	})
}

func TestAnUnknownVerdictNeverRaisesTheHalvingCounter(t *testing.T) {
	framework, _ := coinit.New(definite.AtMost(1))
	p := newPredictor(t, hesitant{framework}, predictor.Options{Strategy: predictor.Halving})
	before := observe(t, p, number(100, true)).Counter
	trial, err := p.Observe(t.Context(), number(7, true))
	if !errors.Is(err, predictor.ErrUndecided) || trial.Counter.Compare(before.Ordinal) > 0 {
		t.Errorf("the counter went from %v to %v, with the error %v", before, trial.Counter, err)
	}
}

func TestOptionsThatDoNotFitAreRefused(t *testing.T) {
	for _, options := range []predictor.Options{
		{Options: thickness.Options{Order: thickness.BySize}},
		{Strategy: predictor.Halving, Counting: predictor.Bound},
	} {
		if _, err := predictor.New(specimen.Coinit(1, 3).Framework, options); err == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
}

func TestCounterText(t *testing.T) {
	for _, c := range []struct {
		omega  int
		finite string
		exact  bool
		want   string
	}{
		{0, "0", true, "0"}, {1, "0", true, "ω"}, {2, "3", true, "ω×2 + 3"}, {1, "7", false, "≤ ω + 7"},
		{0, "1200000000000", false, "≤ 1.2e12"}, {0, "1200000000001", true, "≤ 1.3e12"}, {0, "9990000000000", false, "≤ 1.0e13"},
	} {
		finite, _ := new(big.Int).SetString(c.finite, 10)
		if got := (predictor.Counter{Ordinal: predictor.Ordinal{Omega: c.omega, Finite: finite}, Exact: c.exact}).String(); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
