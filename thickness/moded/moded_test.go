package moded_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/moded"
)

// sample reads pos(...) and neg(...) clauses.
func sample(text string) *thickness.Sample {
	var examples []thickness.Example
	for _, c := range must(parser.Clauses("exs.pl", text)) {
		examples = append(examples, thickness.Example{Object: c.Head.Arg(0), Label: c.Head.Is("pos", 1)})
	}
	return must(thickness.NewSample(examples...))
}

func (c class) search(examples string) thickness.Search {
	return must(moded.New(c.bias())).NewSearch(sample(examples), thickness.Options{})
}

func unlimited() *thickness.Budget {
	return thickness.NewBudget(context.Background(), thickness.Unlimited)
}

var reverse = class{heads: "p(+_,-_)", body: "append(+_,+_,-_)", symbols: lists, m: 2, k: 2, depth: 1, build: 1}

const reversals = `pos(p([a,b,c],[c,b,a])). pos(p([d,e],[e,d])). pos(p([f],[f])). pos(p([a,b,c,d],[d,c,b,a])).
	neg(p([a,b],[a,b])). neg(p([a],[])).`

func ExampleNew() {
	// The bias declares p(+,-) and append(+,+,-), whose clauses come from the library.
	framework, _ := moded.New(reverse.bias())
	result, _ := framework.NewSearch(sample(reversals), thickness.Options{}).Least(unlimited())
	fmt.Println(strings.Join(result.Program.Texts(), "\n"))
	// Output:
	// p([],[]).
	// p([A|B],C) :- p(B,D), append(D,[A],C).
}

func TestLeastProgramsFitTheirExamples(t *testing.T) {
	for _, c := range []struct {
		class          class
		examples, want string
	}{
		{ // The base case is never an example, and its output is never seen.
			reverse,
			"pos(p([a,b,c,d],[d,c,b,a])). pos(p([e,f,g],[g,f,e])). pos(p([h,i,j,k,l],[l,k,j,i,h])).",
			"p(A,A).  p([A|B],C) :- p(B,D), append(D,[A],C).",
		},
		{ // The comparisons meet lists too, and fail there.
			class{heads: "p(+_,-_)", body: "max(+_,+_,-_)", background: "max(X,Y,X) :- X >= Y. max(X,Y,Y) :- X < Y.", symbols: lists, m: 2, k: 2, depth: 1},
			"pos(p([4],4)). pos(p([1,5,2],5)). pos(p([7,3],7)). pos(p([2,1,0,9],9)). neg(p([1,2],1)). neg(p([8,3],3)). neg(p([],[])).",
			"p([A],A).  p([A|B],C) :- p(B,D), max(A,D,C).",
		},
		{
			class{heads: "p(+_,-_)", body: "q(+_,-_)", background: "q(X,Y) :- X = f(g(Y)).", symbols: "a", m: 1, k: 1},
			"pos(p(f(g(1)),1)).",
			"p(A,B) :- q(A,B).",
		},
		{ // The constant is first a wildcard, which the comparison cannot read.
			class{heads: "p(+_)", body: "below(+_,+_)", background: "below(X,Y) :- X < Y.", symbols: "1, 5, 9, f(_)", m: 1, k: 1, depth: 1},
			"pos(p(f(2))). pos(p(f(4))). neg(p(f(6))).",
			"p(f(A)) :- below(A,5).",
		},
		{ // The helper is called only by the background.
			class{heads: "p(+_,-_), q(+_,-_)", body: "r(+_,-_)", background: "r(f(X),Y) :- q(X,Y).", symbols: "g(_)", m: 2, k: 1},
			"pos(p(f(g(1)),1)). neg(p(g(1),1)).",
			"q(g(A),A).  p(A,B) :- r(A,B).",
		},
	} {
		framework, examples := must(moded.New(c.class.bias())), sample(c.examples)
		result, err := framework.NewSearch(examples, thickness.Options{}).Least(unlimited())
		if err != nil || result.Program.String() != c.want {
			t.Errorf("got %v, %v; want %s", result.Program, err, c.want)
		}
		language := framework.Language(result.Program)
		for place := range examples.Len() {
			example := examples.At(place)
			if verdict, err := language.Contains(t.Context(), example.Object); err != nil || (verdict == thickness.Holds) != example.Label {
				t.Errorf("%v on %v: %v, %v", result.Program, example, verdict, err)
			}
		}
	}
}

func TestLongFactWithRepeatedElements(t *testing.T) {
	elements := strings.Repeat("0,1,1,", 20) + "0"
	result, err := reverse.search(fmt.Sprintf("pos(p([%s],[1,%s])). neg(p([0],[1])).", elements+",1", elements)).Least(unlimited())
	if err != nil || len(result.Program) != 1 || result.Program.Size().Variables != 63 {
		t.Errorf("got %v, %v; want a fact with a variable for each element and the tail", result.Program, err)
	}
}

func TestGrowingOutputsAreDecided(t *testing.T) {
	framework := must(moded.New(class{heads: "p(+_,-_)", symbols: numerals, m: 3, k: 1}.bias()))
	program := definite.NewProgram(must(parser.Clauses("", "p(0,0). p(A,0) :- p(A,s(B)). p(A,B) :- p(A,s(B))."))...)
	if verdict, err := framework.Language(program).Contains(t.Context(), must(parser.Term("p(s(s(0)),0)"))); verdict != thickness.Fails {
		t.Errorf("got %v, %v", verdict, err)
	}
}

func TestConflictAdmitsNoProgram(t *testing.T) {
	const text = "neg(p(s(s(0)),0)). pos(p(s(0),0)). neg(p(0,s(0))). pos(p(s(s(s(0))),0)). pos(p(0,0))."
	c, all := class{heads: "p(+_,-_)", symbols: numerals, m: 2, k: 1, depth: 1}, sample(text)
	result, err := c.search(text).Least(unlimited())
	if err != nil || result.Program != nil || !strings.Contains(result.Advice, "max_depth") {
		t.Fatalf("got %+v, %v", result, err)
	}
	var part strings.Builder
	for _, place := range result.Conflict {
		fmt.Fprintf(&part, "%v. ", all.At(place))
	}
	if result, err := c.search(part.String()).Least(unlimited()); err != nil || result.Program != nil {
		t.Errorf("%s admit %v, %v", &part, result.Program, err)
	}
}

func TestSearchGoesOnAfterItsBudgetRunsOut(t *testing.T) {
	want := must(reverse.search(reversals).Least(unlimited())).Program
	search, stops := reverse.search(reversals), 0
	for steps := int64(10); ; steps += steps / 2 {
		result, err := search.Least(thickness.NewBudget(t.Context(), steps))
		if errors.Is(err, thickness.ErrBudget) {
			stops++
			continue
		}
		if err != nil || stops == 0 || result.Program.String() != want.String() {
			t.Errorf("after %d stops, got %v, %v; want %v", stops, result.Program, err, want)
		}
		break
	}
	if count, err := search.Count(thickness.NewBudget(t.Context(), 1000), 2); !errors.Is(err, thickness.ErrBudget) {
		t.Errorf("counted %v, %v in 1000 steps", count, err)
	}
}

func TestRefusals(t *testing.T) {
	with := func(background string) class {
		return class{heads: "p(+_,-_)", body: "q(+_,-_)", background: background, m: 2, k: 1}
	}
	for _, c := range []struct {
		class class
		want  string
	}{
		{with("q(0,0).\nq(s(X),s(s(Y))) :- q(X,Y)."), "bk.pl:2:1: the clause `q(s(A),s(s(B))) :- q(A,B).` is outside the class linearly_moded"},
		{with("q(X,Y) :- Y is X+1."), "bk.pl:1:1: the clause"},
		{with("q(X,X) :- !."), "not a definite clause"},
		{with("q(X,X) :- missing(X)."), "missing/1"},
		{with("q(X,X).\np(X,Y) :- q(X,Y)."), "bk.pl:2:1: the background proves atoms of the target p/2"},
		{class{heads: "p(+_,-_)", body: "succ(+_,-_)", m: 2, k: 1}, "succ/2 has an output"},
		{class{heads: "p(+_,-_)", m: 2, k: inf}, "needs a finite max_body"},
		{class{heads: "p(+_,-_)", k: 1}, "max_clauses"},
	} {
		if _, err := moded.New(c.class.bias()); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
	if _, err := moded.New(with("q(X,X). unused(X,s(X)) :- !.").bias()); err != nil {
		t.Errorf("background that no rule can reach is refused: %v", err)
	}
}

// Unfolding finds a program in which the fact drops five elements, and that is not the least.
func TestTheLeastFactMayProveNoExampleItself(t *testing.T) {
	c := class{heads: "p(+l,-l)", symbols: typedLists, m: 2, k: 1, depth: 1, build: 1}
	examples, letters := "", strings.Split("abcdefghij", "")
	for dropped := range len(letters) {
		if label := map[bool]string{true: "pos", false: "neg"}[dropped > 3 && dropped%2 == 1]; dropped != 3 {
			examples += fmt.Sprintf("%s(p([%s],[%s])). ", label, strings.Join(letters, ","), strings.Join(letters[dropped:], ","))
		}
	}
	const want = "p([A,B,C|D],D).  p([A|B],C) :- p(B,[D|C])."
	if got := must(c.search(examples).Least(unlimited())).Program; got.String() != want {
		t.Errorf("got {%v}, want {%v}", got, want)
	}
}
