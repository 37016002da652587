package popper_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
)

// folder is a task in Popper's layout.
type folder struct{ bias, background, examples string }

func (f folder) load(options corpora.Options) (*corpora.Task, error) {
	return corpora.Load(fstest.MapFS{
		"task/bias.pl": {Data: []byte(f.bias)},
		"task/bk.pl":   {Data: []byte(f.background)},
		"task/exs.pl":  {Data: []byte(f.examples)},
	}, "task", options)
}

func (f folder) task(t testing.TB, options corpora.Options) *corpora.Task {
	t.Helper()
	task, err := f.load(options)
	if err != nil {
		t.Fatal(err)
	}
	return task
}

func sampleOf(t testing.TB, task *corpora.Task) *thickness.Sample {
	t.Helper()
	sample := new(thickness.Sample)
	for _, example := range task.Examples {
		if _, err := sample.Add(example.Example); err != nil {
			t.Fatal(err)
		}
	}
	return sample
}

// learn returns the least program, which it has checked with the evaluator.
func learn(t testing.TB, task *corpora.Task, order thickness.Order) thickness.Result {
	t.Helper()
	result, err := thickness.Learn(t.Context(), task.Framework, sampleOf(t, task), thickness.Options{Order: order})
	if err != nil {
		t.Fatal(err)
	}
	if result.Program != nil {
		mustFit(t, task, result.Program)
	}
	return result
}

func mustFit(t testing.TB, task *corpora.Task, p thickness.Program) {
	t.Helper()
	language := task.Framework.Language(p)
	for _, example := range task.Examples {
		if verdict, err := language.Contains(t.Context(), example.Object); err != nil || (verdict == thickness.Holds) != example.Label {
			t.Fatalf("%v gives %v (%v) for %v", p, verdict, err, example.Example)
		}
	}
}

var steps = folder{
	bias: `head_pred(f,2). body_pred(up,2). body_pred(down,2).
		direction(f,(in,out)). direction(up,(in,out)). direction(down,(in,out)).`,
	background: "up(at(X),at(Y)) :- Y is X+1. down(at(X),at(Y)) :- X > 0, Y is X-1.",
	examples:   "pos(f(at(0),at(3))). pos(f(at(7),at(10))). neg(f(at(0),at(1))). neg(f(at(4),at(6))).",
}

func TestBackgroundWithRules(t *testing.T) {
	comparisons := folder{
		bias:       "head_pred(f,3). body_pred(same,2). body_pred(diff,2).",
		background: `same(X,Y) :- X = Y. diff(X,Y) :- X \= Y.`,
		examples:   "pos(f(7,7,2)). neg(f(7,7,7)).",
	}
	for name, c := range map[string]struct {
		folder
		vars       int
		want, note string
	}{
		"directions and compound terms": {steps, 6, "f(A,B) :- up(A,C), up(C,D), up(D,B).", ""},
		"procedural tests":              {comparisons, 5, "f(A,B,C) :- same(A,B), diff(A,C).", ""},
		"one more variable":             {comparisons, 6, "f(A,B,C) :- same(A,B), diff(A,C).", ""},
		"ill-typed calls": {folder{
			bias:     "head_pred(f,2). body_pred(last,2). body_pred(succ,2).",
			examples: "pos(f(6,[1,5])). neg(f(2,[1,5])).",
		}, 6, "f(A,B) :- last(B,C), succ(C,A).", "ill-typed"},
		"division by zero": {folder{
			bias:       "head_pred(f,2). body_pred(divides,2).",
			background: "divides(X,Y) :- 0 is Y mod X.",
			examples:   "pos(f(2,4)). pos(f(3,0)). neg(f(0,5)). neg(f(4,2)).",
		}, 6, "f(A,B) :- divides(A,B).", "that Prolog reports as an error"},
		"a test that must wait for its arguments": {folder{
			bias:       "head_pred(f,1). body_pred(diff,2). body_pred(next,2).",
			background: `diff(X,Y) :- X \= Y. next(X,Y) :- Y is X*X.`,
			examples:   "pos(f(2)). pos(f(3)). neg(f(1)). neg(f(0)).",
		}, 6, "f(A) :- next(A,B), diff(A,B).", "ill-typed"},
		"an argument that only an unlinked literal gives": {folder{
			bias:       "head_pred(f,1). body_pred(above,2). body_pred(limit,1).",
			background: "above(X,Y) :- X > Y. limit(5).",
			examples:   "pos(f(6)). pos(f(9)). neg(f(5)).",
		}, 6, "f(A) :- limit(B), above(A,B).", "ill-typed"},
		"answers that are not ground in some orders": {folder{
			bias:       "head_pred(f,2). body_pred(head,2). body_pred(tail,2).",
			background: "head([H|_],H). tail([_|T],T).",
			examples:   "pos(f([1,2,3],3)). pos(f([4,5,6,7],6)). neg(f([1,2,3],2)). neg(f([1,2,3],1)). neg(f([4,5,6,7],7)).",
		}, 6, "f(A,B) :- tail(A,C), tail(C,D), head(D,B).", ""},
		"derived relations": {folder{
			bias: "head_pred(aunt,2). body_pred(sibling,2). body_pred(parent,2). body_pred(female,1).",
			background: `parent(g,a). parent(g,b). parent(g,c). parent(a,x). parent(b,y). female(a). female(c).
				sibling(X,Y) :- parent(P,X), parent(P,Y), X \= Y.`,
			examples: "pos(aunt(a,y)). pos(aunt(c,x)). neg(aunt(b,x)). neg(aunt(a,x)). neg(aunt(a,b)). neg(aunt(c,g)).",
		}, 3, "aunt(A,B) :- female(A), sibling(A,C), parent(C,B).", ""},
	} {
		t.Run(name, func(t *testing.T) {
			result := learn(t, c.task(t, corpora.Options{MaxVars: definite.AtMost(c.vars)}), thickness.BySize)
			if notes := strings.Join(result.Notes, ""); result.Program.String() != c.want || result.Doubt != "" || !strings.Contains(notes, c.note) {
				t.Errorf("got %+v, want %s", result, c.want)
			}
		})
	}
}

// Each case needs a clause that a cut would lose if it lacked one of its conditions.
func TestCutsKeepTheirExceptions(t *testing.T) {
	for want, f := range map[string]folder{
		"f(A) :- owner(A,B), owner(A,C), likes(B,C).": {
			"head_pred(f,1). body_pred(owner,2). body_pred(likes,2). max_vars(3).",
			"owner(1,a). owner(2,b). likes(a,a). likes(a,b). likes(b,a).", "pos(f(1)). neg(f(2)).",
		},
		"f(A,B) :- shop(B,C), sells(C,D), wants(A,D).": {
			`head_pred(f,2). body_pred(shop,2). body_pred(sells,2). body_pred(wants,2).
			type(f,(person,town)). type(shop,(town,shop)). type(sells,(shop,ware)). type(wants,(person,ware)).
			direction(f,(in,in)). direction(shop,(in,out)). direction(sells,(in,out)). direction(wants,(in,in)).`,
			"shop(t,s). sells(s,a). sells(s,b). sells(s,c). sells(s,d). wants(1,a). wants(2,e).", "pos(f(1,t)). neg(f(2,t)).",
		},
	} {
		if got := learn(t, f.task(t, corpora.Options{}), thickness.BySize).Program.String(); got != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestUnansweredCallLeavesDoubt(t *testing.T) {
	task := folder{
		bias:       "head_pred(f,1). body_pred(endless,1). body_pred(p,1). body_pred(q,1).",
		background: "endless(X) :- Y is X+1, endless(Y). p(1). p(2). q(1). q(3).",
		examples:   "pos(f(1)). neg(f(2)). neg(f(3)).",
	}.task(t, corpora.Options{})
	if result := learn(t, task, thickness.BySize); result.Program.Size().Literals != 3 || !strings.Contains(result.Doubt, "endless(1)") {
		t.Errorf("got %+v", result)
	}
}

// colours has a short program of two clauses, and a longer one of a single clause.
var colours = folder{
	bias: "head_pred(f,1). body_pred(red,1). body_pred(blue,1). body_pred(a,1). body_pred(b,1). body_pred(c,1). body_pred(d,1).",
	background: `red(1). blue(2). a(1). a(2). a(4). a(5). a(6). b(1). b(2). b(3). b(5). b(6).
		c(1). c(2). c(3). c(4). c(6). d(1). d(2). d(3). d(4). d(5).`,
	examples: "pos(f(1)). pos(f(2)). neg(f(3)). neg(f(4)). neg(f(5)). neg(f(6)).",
}

func TestOrdersAndTheBoundOnClauses(t *testing.T) {
	const short, single = "f(A) :- blue(A).  f(A) :- red(A).", "f(A) :- a(A), b(A), c(A), d(A)."
	for _, c := range []struct {
		order   thickness.Order
		clauses int
		want    string
	}{{thickness.BySize, 2, short}, {thickness.BySize, 1, single}, {thickness.ByRules, 2, single}} {
		task := colours.task(t, corpora.Options{MaxClauses: definite.AtMost(c.clauses)})
		if got := learn(t, task, c.order).Program.String(); got != c.want {
			t.Errorf("order %v with %d clauses: got %s, want %s", c.order, c.clauses, got, c.want)
		}
	}
}

func TestAdviceNamesTheLimit(t *testing.T) {
	banned := steps
	banned.bias += ":- body_literal(_,up,_,_)."
	for _, c := range []struct {
		folder
		options corpora.Options
		want    string
	}{
		{steps, corpora.Options{MaxVars: definite.AtMost(3)}, "raise max_vars (with max_vars 4,"},
		{steps, corpora.Options{MaxBody: definite.AtMost(2)}, "raise max_body (with max_body 3,"},
		{steps, corpora.Options{MaxBody: definite.AtMost(2), MaxVars: definite.AtMost(3)}, "raise max_body and max_vars"},
		{colours, corpora.Options{MaxBody: definite.AtMost(1), MaxClauses: definite.AtMost(1)}, "raise max_clauses"},
		{banned, corpora.Options{}, "relax the constraints"},
	} {
		result := learn(t, c.task(t, c.options), thickness.BySize)
		if result.Program != nil || len(result.Conflict) == 0 || !strings.HasPrefix(result.Advice, c.want) {
			t.Errorf("got %+v, want the advice %s", result, c.want)
		}
	}
}

// separate returns a task in which each positive needs a clause of its own.
func separate(positives int) folder {
	f := folder{bias: "head_pred(f,1).", examples: "neg(f(none))."}
	for i := range positives {
		f.bias += fmt.Sprintf(" body_pred(p%d,1).", i)
		f.background += fmt.Sprintf(" p%d(%[1]d).", i)
		f.examples += fmt.Sprintf(" pos(f(%d)).", i)
	}
	return f
}

func TestManyClauses(t *testing.T) {
	if p := learn(t, separate(80).task(t, corpora.Options{MaxClauses: definite.AtMost(80)}), thickness.BySize).Program; len(p) != 80 {
		t.Errorf("got %d clauses, want 80", len(p))
	}
	result := learn(t, separate(65).task(t, corpora.Options{}), thickness.BySize)
	if result.Program != nil || result.Doubt != "" || !strings.HasPrefix(result.Advice, "raise max_clauses") {
		t.Errorf("65 clauses under the default bound: got %+v", result)
	}
}

// scenes returns a task about random scenes of coloured pieces. A scene is positive
// if a red piece lies level with a blue one, or a large one touches a green one.
func scenes(count int) folder {
	type piece struct{ colour, size, level, touches int }
	const red, blue, green, large = 0, 1, 2, 2
	var background, examples strings.Builder
	random := rand.New(rand.NewPCG(1, 2))
	for scene := range count {
		pieces, label := make([]piece, 2+random.IntN(3)), false
		for i := range pieces {
			p := piece{random.IntN(3), random.IntN(3), random.IntN(6), random.IntN(3 * len(pieces))}
			pieces[i] = p
			fmt.Fprintf(&background, "piece(%d,p%[1]d_%d). colour%d(p%[1]d_%[2]d). size%[4]d(p%[1]d_%[2]d). level(p%[1]d_%[2]d,%[5]d).\n",
				scene, i, p.colour, p.size, p.level)
			if p.touches < len(pieces) && p.touches != i {
				fmt.Fprintf(&background, "touches(p%d_%d,p%[1]d_%[3]d).\n", scene, i, p.touches)
			}
		}
		for i, p := range pieces {
			for j, q := range pieces {
				label = label || p.colour == red && q.colour == blue && p.level == q.level ||
					p.size == large && q.colour == green && p.touches == j && i != j
			}
		}
		fmt.Fprintf(&examples, "%s(f(%d)).\n", map[bool]string{true: "pos", false: "neg"}[label], scene)
	}
	return folder{`head_pred(f,1). type(f,(scene,)). body_pred(piece,2). type(piece,(scene,piece)).
		body_pred(level,2). type(level,(piece,level)). body_pred(touches,2). type(touches,(piece,piece)).
		property(colour0). property(colour1). property(colour2). property(size0). property(size1). property(size2).
		body_pred(P,1) :- property(P). type(P,(piece,)) :- property(P).
		:- clause(C), #count{V : var_type(C,V,scene)} != 1.`, background.String(), examples.String()}
}

func TestStoppedSearchReturnsItsBestProgram(t *testing.T) {
	task := scenes(200).task(t, corpora.Options{})
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	options := thickness.Options{Order: thickness.BySize, Progress: func(p thickness.Progress) {
		if p.Best != nil {
			stop()
		}
	}}
	result, err := thickness.Learn(ctx, task.Framework, sampleOf(t, task), options)
	if !errors.Is(err, context.Canceled) || result.Program == nil {
		t.Fatalf("got %+v, %v", result, err)
	}
	mustFit(t, task, result.Program)
}

func TestCountInATinySpace(t *testing.T) {
	task := colours.task(t, corpora.Options{MaxVars: definite.AtMost(1), MaxBody: definite.AtMost(2)})
	search := task.Framework.NewSearch(sampleOf(t, task), thickness.Options{})
	// A clause for 1 is red, alone or with one of a to d; one for 2 likewise blue.
	count, err := search.Count(thickness.NewBudget(t.Context(), thickness.Unlimited), 2)
	if err != nil || count.Int64() != 5*5 || search.Bound(2).Cmp(count) < 0 {
		t.Errorf("got %v (%v) with the bound %v, want 25", count, err, search.Bound(2))
	}
	task = scenes(10).task(t, corpora.Options{})
	budget := thickness.NewBudget(t.Context(), thickness.Unlimited)
	if _, err := task.Framework.NewSearch(sampleOf(t, task), thickness.Options{}).Count(budget, 1); !errors.Is(err, thickness.ErrBudget) || budget.Spent() > 0 {
		t.Errorf("a large space gives %v after %d steps", err, budget.Spent())
	}
}

func TestUndefinedCallIsRefused(t *testing.T) {
	_, err := folder{"head_pred(f,1). body_pred(p,1).", "p(X) :- gone(X).", "pos(f(1))."}.load(corpora.Options{})
	if err == nil || !strings.Contains(err.Error(), "gone/1") {
		t.Errorf("got %v", err)
	}
}

func TestBackgroundMayMentionTheTarget(t *testing.T) {
	for _, c := range []struct{ background, warning, doubt string }{
		{background: "q(3). :- table f/1 as incremental. :- dynamic([f/1], [incremental(true)])."},
		{background: "q(3). unused(X) :- f(X)."},
		{background: "q(3).\nf(2).", warning: "bk.pl:2:1: the background's clauses for the target f/1 are left out"},
		{background: "q(X) :- f(X).", doubt: "q/1 calls the target"},
	} {
		task := folder{"head_pred(f,1). body_pred(p,1). body_pred(q,1).", "p(1). " + c.background, "pos(f(1)). neg(f(2))."}.task(t, corpora.Options{})
		result, warnings := learn(t, task, thickness.BySize), fmt.Sprint(task.Warnings)
		if result.Program.String() != "f(A) :- p(A)." || !strings.Contains(warnings, c.warning) || (task.Warnings == nil) != (c.warning == "") ||
			!strings.Contains(result.Doubt, c.doubt) || (result.Doubt == "") != (c.doubt == "") {
			t.Errorf("%q gives %+v and %s", c.background, result, warnings)
		}
	}
}

func BenchmarkScenes(b *testing.B) {
	for _, count := range []int{200, 2000} {
		task := scenes(count).task(b, corpora.Options{})
		sample := sampleOf(b, task)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				if _, err := thickness.Learn(b.Context(), task.Framework, sample, thickness.Options{Order: thickness.BySize}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
