package linear_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/internal/brute"
	"github.com/thicket/thicket/predictor"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/linear"
)

func newSearch(t *testing.T, bias, text string) thickness.Search {
	t.Helper()
	return newFramework(t, bias).NewSearch(must(thickness.NewSample(examples(text)...)), thickness.Options{})
}

// known is the expected.json of a task whose counts were found by another program.
type known struct {
	Counters [][2]int64
	Min      []int64
	Level    int
	Z        int64
}

func TestKnownCounts(t *testing.T) {
	for _, name := range []string{"even", "leq", "leq-hereditary", "outside-class"} {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join("..", "..", "..", "shared", "tasks", "exact", name)
			text, err := os.ReadFile(filepath.Join(dir, "expected.json"))
			if err != nil {
				t.Skip("the tasks with known counts are absent")
			}
			var want known
			if err := json.Unmarshal(text, &want); err != nil {
				t.Fatal(err)
			}
			if got := countTask(t, must(corpora.Read(dir, corpora.Options{}))); fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	}
}

func countTask(t *testing.T, task *corpora.Task) known {
	var got known
	stream := streamOf(task)
	p := must(predictor.New(task.Framework, predictor.Options{}))
	for i := 0; i < len(stream) && !p.Outside(); i++ {
		must(p.Observe(t.Context(), stream[i]))
		got.Counters = append(got.Counters, [2]int64{int64(p.Counter().Omega), p.Counter().Finite.Int64()})
	}
	search := task.Framework.NewSearch(must(thickness.NewSample(brute.Positives(stream)...)), thickness.Options{})
	for j := 1; j <= task.Framework.Class().MaxRules; j++ {
		got.Min = append(got.Min, must(search.Count(unlimited(t), j)).Int64())
	}
	search = task.Framework.NewSearch(must(thickness.NewSample(stream...)), thickness.Options{})
	if got.Level = len(must(search.Least(unlimited(t))).Program); got.Level > 0 {
		got.Z = must(search.Count(unlimited(t), got.Level)).Int64()
	}
	return got
}

func TestCorporaEndWithAnExactCounter(t *testing.T) {
	for _, name := range slices.DeleteFunc(slices.Clone(linearCorpora), func(name string) bool { return name == "merge" }) {
		f, stream := corpusStream(name, *seed)
		if p := predict(t, f, stream, predictor.Options{}); p.Outside() || !p.Proven() || !p.Counter().Exact {
			t.Errorf("%s ends with {%v} and the counter %+v", name, p.Hypothesis(), p.Counter())
		}
	}
}

func TestRelationsAreLearnedWithoutTypes(t *testing.T) {
	for _, r := range relations {
		if slices.Contains(slowRelations, r.name) {
			continue
		}
		f, source := newFramework(t, r.untyped(true)), newInformant(r, *seed)
		p := predict(t, f, source.stream(300, 0), predictor.Options{Counting: predictor.Bound})
		var target []thickness.Rule
		for _, c := range clauses(r.program) {
			target = append(target, definite.NewRule(c.Canonical()))
		}
		if p.Outside() || thickness.ByRules.Compare(p.Hypothesis(), target) > 0 {
			t.Errorf("%s ends with {%v}, which does not precede the target", r.name, p.Hypothesis())
		}
	}
}

// Each of the 51 prefixes of the list may keep any of its elements, and the whole
// list may keep its end.
func TestCountNeedsNoListing(t *testing.T) {
	var elements []string
	for i := range 50 {
		elements = append(elements, fmt.Sprint(i))
	}
	list := strings.Join(elements, ",")
	search := newSearch(t, "head(p(_)). symbols([], [_|_], "+list+").", "pos(p(["+list+"])).")
	want := big.NewInt(1<<51 - 1 + 1<<50)
	if got := must(search.Count(thickness.NewBudget(t.Context(), 10_000), 1)); got.Cmp(want) != 0 {
		t.Errorf("the count is %v, want %v", got, want)
	}
}

func TestLargeFactsAreLeast(t *testing.T) {
	cells := strings.Repeat("a,", 59)
	search := newSearch(t, "head(p(_,_,_)). max_clauses(1). symbols(a, b). "+lists,
		fmt.Sprintf("pos(p([%[1]sa],[%[1]sa],[%[1]sa])). neg(p([%[1]sb],[%[1]sa],[%[1]sa])). neg(p([%[1]sa],[%[1]sb],[%[1]sb])).", cells))
	if got, want := must(search.Least(unlimited(t))).Program.String(), "p(A,A,B)."; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	search = newSearch(t, "head(p(_,_,_)). max_clauses(1). symbols(a, b, c, d). "+lists,
		fmt.Sprintf("pos(p([c,%[1]sc],[%[1]sa],[d,%[1]sd])). neg(p([c,%[1]sc],[%[1]sb],[d,%[1]sd])).", cells))
	got := must(search.Least(thickness.NewBudget(t.Context(), 2_000_000))).Program
	if want := (thickness.Size{Literals: 1, Symbols: 4 + 2*60, Variables: 62}); got.Size() != want {
		t.Errorf("got %v of size %+v, want size %+v", got, got.Size(), want)
	}
}

const leqExamples = "pos(p(s(0),s(s(0)))). neg(p(s(s(0)),s(0))). pos(p(0,s(s(s(0))))). pos(p(s(s(0)),s(s(0)))). neg(p(s(0),0)). pos(p(0,0))."

func TestSearchGoesOnAfterABudgetRunsOut(t *testing.T) {
	const bias = "head(p(_,_)). " + numbers
	whole, broken := newSearch(t, bias, leqExamples), newSearch(t, bias, leqExamples)
	want := must(whole.Least(unlimited(t))).Program
	wantCount := must(whole.Count(unlimited(t), 2))
	for steps := int64(1); ; steps += 1 + steps/4 {
		result, err := broken.Least(thickness.NewBudget(t.Context(), steps))
		count, countErr := broken.Count(thickness.NewBudget(t.Context(), steps), 2)
		switch {
		case err != nil && !errors.Is(err, thickness.ErrBudget), countErr != nil && !errors.Is(countErr, thickness.ErrBudget):
			t.Fatal(err, countErr)
		case err == nil && result.Program.String() != want.String(), countErr == nil && count.Cmp(wantCount) != 0:
			t.Fatalf("with %d steps: {%v} and %v, want {%v} and %v", steps, result.Program, count, want, wantCount)
		case err == nil && countErr == nil:
			return
		}
	}
}

func TestSearchStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := newSearch(t, "head(p(_,_)). "+numbers, leqExamples).Least(thickness.NewBudget(ctx, thickness.Unlimited))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestListingMayBeLeft(t *testing.T) {
	search, seen := newSearch(t, "head(p(_,_)). "+numbers, leqExamples), 0
	for _, err := range search.Members(unlimited(t), 2) {
		if seen++; err != nil || seen == 2 {
			break
		}
	}
	if total := must(search.Count(unlimited(t), 2)); seen != 2 || total.Int64() <= 2 {
		t.Errorf("saw %d of %v members", seen, total)
	}
}

func TestBackgroundIsRefused(t *testing.T) {
	for _, c := range []struct{ background, want string }{
		{"q(X) :- q(s(X)).", "test.pl:2:1"},
		{"q(X) :- r(X,Y). r(0,0).", "test.pl:2:1"},
		{"q(0). p(0).", "the background defines p/1"},
		{"q(X) :- p(X).", "the background calls p/1"},
		{"q(X) :- missing(X).", "missing/1"},
	} {
		if _, err := linear.New(newBias("head(p(_)). body(q(_)).\n" + c.background)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want an error with %q", c.background, err, c.want)
		}
	}
}

func TestIllTypedTestFails(t *testing.T) {
	f := newFramework(t, "head(p(_)). body(less(_,_)). max_body(1). max_clauses(1). less(X,Y) :- X < Y. "+lists)
	p := predict(t, f, examples("pos(p([1,2])). neg(p([2,1])). pos(p([3,5,4])). neg(p([a,1])). neg(p([4,4,5]))."), predictor.Options{})
	if got, want := p.Hypothesis().String(), "p([A,B|C]) :- less(A,B)."; got != want || !p.Proven() {
		t.Errorf("got %s, want %s, proven", got, want)
	}
}

func TestBoundThatCannotBeWrittenIsNil(t *testing.T) {
	search := newSearch(t, "head(p(_,_)). "+lists+allInf, "pos(p([a,b,c,d,e,f],[a,b,c,d,e,f])).")
	if search.Bound(1) == nil || search.Bound(2) != nil {
		t.Error("only the bound for one clause can be written")
	}
}

func TestWholeClassesArePredicted(t *testing.T) {
	const bias = "head(p(_,_)). max_clauses(2). " + lists + allInf
	stream := examples(`pos(p(a,[a])). neg(p(b,[a])). pos(p(b,[a,b])). pos(p(a,[a,c])). neg(p(c,[a,b])). pos(p(c,[a,b,c])).
		neg(p(d,[a,b,c])). pos(p(b,[a,b,c])).`)
	for _, class := range []string{"linear", "hereditary"} {
		p := predict(t, newFramework(t, "class("+class+"). "+bias), stream, predictor.Options{Counting: predictor.Bound})
		if got := p.Hypothesis().Size().Literals; got != 3 || !p.Proven() {
			t.Errorf("%s ends with {%v}", class, p.Hypothesis())
		}
	}
}

func TestTwoCallsMayBeEqualOnTheFirstGoal(t *testing.T) {
	stream := examples(`pos(p(a)). pos(p(f(a,a))). pos(p(f(f(a,a),a))). pos(p(f(a,f(a,a)))). pos(p(f(f(a,a),f(a,a)))).
		neg(p(f(a,b))). neg(p(f(b,a))). neg(p(f(b,b))).`)
	search := newFramework(t, "head(p(_)). max_clauses(2). symbols(a, f(_,_)). "+twoCalls).NewSearch(must(thickness.NewSample(stream...)), thickness.Options{})
	const want = "p(a).  p(f(A,B)) :- p(A), p(B)."
	if got := must(search.Least(unlimited(t))).Program; got.String() != want {
		t.Errorf("got {%v}, want {%v}", got, want)
	}
}
