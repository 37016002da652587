package asp_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/thicket/thicket/corpora/internal/asp"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
)

// answers returns the arguments of q/1 in the answer set, in order, or the error.
func answers(text string) string {
	program, q := asp.Program{}, herbrand.NewSymbol("q", 1)
	err := parser.NewReader("", strings.NewReader(text), parser.Bias).Each(func(s parser.Sentence) error {
		rule, err := asp.NewRule(s)
		if err == nil {
			program.Add(rule)
		}
		return err
	})
	if err != nil {
		return err.Error()
	}
	strata, err := program.Strata(q)
	var model asp.Model
	if err == nil {
		err = model.Derive(strata)
	}
	if err != nil {
		return err.Error()
	}
	var values []*herbrand.Term
	for _, fact := range model.Facts(q) {
		values = append(values, fact.Atom.Arg(0))
	}
	slices.SortFunc(values, herbrand.Compare)
	return herbrand.List(values...).String()
}

func TestAnswerSets(t *testing.T) {
	for _, row := range []struct{ text, want string }{
		{"q(1..3). q(a;b). q(2).", "[1,2,3,a,b]"},
		{"p(a,1;b,2). q(X) :- p(X,2).", "[b]"},
		{"p((a;b),1). q(X) :- p(X,1).", "[a,b]"},
		{"q(Y) :- X < 3, Y = 2*X+1, X = 0..5.", "[1,3,5]"},
		{`q(7/2). q(7\2). q(1/0). q(-(4)).`, "[-4,1,3]"},
		{"p(1..4). q(X) :- p(X), not p(X+1).", "[4]"},
		{"p(1..3). r(2,a). q(X) :- not r(X,_), p(X).", "[1,3]"},
		{"e(1,2). e(2,3). e(3,1). e(4,5). q(1). q(Y) :- r(Y). r(Y) :- q(X), e(X,Y).", "[1,2,3]"},
		{"p((1,2)). p((3,)). q(B) :- p(T), T = (_,B).", "[2]"},
		{"p(a,1). p(a,2). p(b,1). q(K) :- p(K,_), #count{V : p(K,V)} > 1.", "[a]"},
		{"p(a,1). p(b,1). q(N) :- N = #count{V : p(_,V)}. q(N) :- #sum{V,K : p(K,V)} = N.", "[1,2]"},
		{"p(1..3). q(N) :- p(N), 1 < #count{X : p(X), X <= N} < 3.", "[2]"},
		{"p(2;5). q(N) :- N = #min{X : p(X)}. q(N) :- N = #max{X : p(X); 7 : p(2)}.", "[2,7]"},
		{"q(a) :- #min{X : p(X)} > 9. q(b) :- #max{X : p(X)} > 9. q(c) :- not #count{X : p(X)} > 0.", "[a,c]"},
		{"q(X) :- not p(X).", "1:1: nothing in the body gives the variable X a value"},
		{"q(a) :- not r. r :- q(a).", "1:1: r/0 depends on itself through not or an aggregate, so the bias has no single meaning"},
		{"q(0).\nq(s(X)) :- q(X).", "2:1: the rule derives too much"},
		{"q(1..999999999999).", "1:1: the rule derives too much"},
		{"q(2). q(X*X) :- q(X).", "1:7: the rule derives too much"},
		{"{q(a)}.", "1:1: {q(a)} is outside the part of clingo's language"},
		{"q(a) :- p(X) : r(X).", "is outside the part of clingo's language"},
	} {
		if got := answers(row.text); !strings.Contains(got, row.want) {
			t.Errorf("%s gives %.200s, want %s", row.text, got, row.want)
		}
	}
}
