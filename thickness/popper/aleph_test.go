package popper_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/predictor"
	"github.com/thicket/thicket/thickness"
)

func alephTask(t *testing.T, background, positives, negatives string) *corpora.Task {
	t.Helper()
	stem := filepath.Join(t.TempDir(), "task")
	for suffix, text := range map[string]string{".b": background, ".f": positives, ".n": negatives} {
		if err := os.WriteFile(stem+suffix, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	task, err := corpora.Read(stem+".b", corpora.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return task
}

func TestAlephModes(t *testing.T) {
	for name, c := range map[string]struct{ background, positives, negatives, want string }{
		"constants in facts": {
			`:- modeh(1,east(+train)). :- modeb(*,car(+train,-car)). :- modeb(1,load(+car,#shape,#int)).
			:- determination(east/1,car/2). :- determination(east/1,load/3).
			car(t1,a). car(t1,b). car(t2,c). car(t3,d). load(a,box,1). load(b,ball,2). load(c,ball,2). load(d,ball,1).`,
			"east(t1). east(t2).", "east(t3).", "east(A) :- car(A,B), load(B,ball,2).",
		},
		"constants in the head": {
			`:- modeh(1,class(+animal,#class)). :- modeb(1,milk(+animal)). :- modeb(1,not(milk(+animal))).
			:- determination(class/2,milk/1). :- determination(class/2,not/1). milk(cat). milk(bat).`,
			"class(cat,mammal). class(bat,mammal). class(hen,other).", "class(hen,mammal). class(cat,other).",
			"class(A,mammal) :- milk(A).  class(A,other) :- not(milk(A)).",
		},
		"computed constants": {
			`:- modeh(1,heavy(+thing)). :- modeb(1,weight(+thing,-number)). :- modeb(1,atleast(+number,#number)).
			:- determination(heavy/1,weight/2). :- determination(heavy/1,atleast/2).
			weight(a,9). weight(b,7). weight(c,5). weight(d,8). atleast(X,Y) :- var(Y), !, Y = X. atleast(X,Y) :- X >= Y.`,
			"heavy(a). heavy(b). heavy(d).", "heavy(c).", "heavy(A) :- weight(A,B), atleast(B,7).",
		},
		"repeated variables": {
			`:- modeh(1,f(+node,+node)). :- modeb(*,edge(+node,-node)). :- determination(f/2,edge/2).
			edge(a,a). edge(b,c). edge(c,a).`,
			"f(b,b). f(c,c). f(a,b). f(a,d).", "f(b,a). f(b,c). f(c,a). f(c,b).", "f(A,A).  f(A,B) :- edge(A,A).",
		},
		"list patterns": {
			`:- modeh(1,second(+list,-item)). :- modeb(1,(+list) = [-item|-list]). :- determination(second/2,'='/2).`,
			"second([a,b],b). second([c,d,e],d).", "second([a,b],a). second([c,d,e],e).", "second(A,B) :- A=[C|D], D=[B|E].",
		},
	} {
		t.Run(name, func(t *testing.T) {
			result := learn(t, alephTask(t, c.background, c.positives, c.negatives), thickness.BySize)
			if result.Program.String() != c.want || result.Doubt != "" {
				t.Errorf("got %+v, want %s", result, c.want)
			}
		})
	}
}

// The third positive brings a constant with which one clause does the work of two.
func TestNewConstantsDoNotRaiseTheCounter(t *testing.T) {
	task := alephTask(t, `:- modeh(1,f(+n)). :- modeb(1,near(+n,#n)). :- determination(f/1,near/2).
		near(X,C) :- var(C), !, C = X. near(X,C) :- abs(X-C) =< 2.`, "f(1). f(5). f(3). f(30).", "f(20).")
	learner, err := predictor.New(task.Framework, predictor.Options{Options: thickness.Options{Order: thickness.ByRules}})
	if err != nil {
		t.Fatal(err)
	}
	negative, positives := task.Examples[4], task.Examples[:4]
	for i, example := range append([]corpora.Example{negative}, positives...) {
		before := learner.Counter()
		trial, err := learner.Observe(t.Context(), example.Example)
		if rules := []int{0, 1, 2, 1, 2}[i]; err != nil || len(learner.Hypothesis()) != rules || trial.Counter.Compare(before.Ordinal) > 0 {
			t.Fatalf("%v gives {%v}, the counter %v after %v, and %v", example.Example, learner.Hypothesis(), trial.Counter, before, err)
		}
	}
}

func TestAlephConstraintOnTheWholeProgram(t *testing.T) {
	task := alephTask(t, `:- modeh(1,kind(+thing,#kind)). :- modeb(1,big(+thing)). :- determination(kind/2,big/1). big(a).
		false :- kind(a,X), kind(a,Y), X \= Y.`, "kind(a,one). kind(b,two).", "")
	result, err := thickness.Learn(t.Context(), task.Framework, sampleOf(t, task), thickness.Options{Order: thickness.BySize})
	if result.Program != nil || err == nil || !strings.Contains(err.Error(), "task.b:2:") {
		t.Errorf("got %v, %v", result.Program, err)
	}
}

func TestNewConstantsOutdateAProgram(t *testing.T) {
	task := alephTask(t, `:- modeh(1,f(+n)). :- modeb(1,p(+n)). :- modeb(1,q(+n)). :- modeb(1,above(+n,#n)).
		:- determination(f/1,p/1). :- determination(f/1,q/1). :- determination(f/1,above/2).
		p(5). p(7). p(1). q(5). q(7). q(2). above(X,Y) :- var(Y), !, Y is 2*X - 11. above(X,Y) :- X > Y.`,
		"f(5). f(7).", "f(1). f(2).")
	sample, budget := new(thickness.Sample), thickness.NewBudget(t.Context(), thickness.Unlimited)
	add := func(places ...int) {
		for _, place := range places {
			if _, err := sample.Add(task.Examples[place].Example); err != nil {
				t.Fatal(err)
			}
		}
	}
	search := task.Framework.NewSearch(sample, thickness.Options{Order: thickness.BySize})
	add(0, 2, 3)
	before, _ := search.Least(budget)
	add(1)
	outdated, err := search.(thickness.Conditional).Outdated(budget)
	after, _ := search.Least(budget)
	if before.Program.String() != "f(A) :- p(A), q(A)." || !outdated || err != nil || after.Program.String() != "f(A) :- above(A,3)." {
		t.Errorf("got %v, then %v (%v) and %v", before.Program, outdated, err, after.Program)
	}
}
