package bias_test

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/thicket/thicket/corpora/internal/bias"
	"github.com/thicket/thicket/corpora/internal/consult"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness/definite"
)

var seeds = []string{
	"head_pred(f,2). c(a;b,t). body_pred(P,1) :- c(P,_). type(f,(t,t)). type(P,(T,)) :- c(P,T). max_vars(2+2).",
	"head_pred(f,2). direction(f,(in,out)). :- clause(C), #count{V : var_type(C,V,t)} != 1. :- not body_var(_,1).",
	"head_pred(f,2). bad_body(head,V) :- vars(_,V), V = (X,_), X != 0. :- body_size(0,N), N = 1..2.",
	"head_pred(f,2). o(f). :- o(P), clause(C), #count{V : body_literal(C,P,A,V)} > 1. :- 1 < #sum{X,a : var(X)} <= 3.",
	`class(linear). head_pred(f,2). symbols([0, s(_), g/2]). direction(f,(in,out)). max_depth(inf). alphabet("ab").`,
	"class(linear). head_pred(f,2). type(f,(list,e)). symbols(list,[[],[e|list]]). symbols([[_|_]]).",
	"class(linear). type(f,(list,e)).",
}

// checkBias requires any text to give a class or an error with a position.
func checkBias(t *testing.T, text string) {
	t.Helper()
	program, _ := parser.Clauses("", "f(A,B) :- tail(A,C), head(C,B). f([a,b],a).")
	b, _, err := readPopper(text)
	if err == nil {
		b.Meets(program[0])
		_, err = b.Broken(program[:1])
	}
	if file, failed := bias.Read("bias.pl", text); failed == nil && file.Class != "popper" {
		examples := func(yield func(*herbrand.Term, herbrand.Position) bool) { yield(program[1].Head, program[1].Position) }
		err = file.Definite(new(definite.Bias), consult.NewLoader(nil, parser.Prolog), examples)
	}
	if placed := new(herbrand.Error); err != nil && (!errors.As(err, &placed) || placed.Position == herbrand.Position{}) {
		t.Errorf("%q gives %v, which has no position", text, err)
	}
}

func TestMutatedBiasesAreSafe(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	token := regexp.MustCompile(`#?\w+|:-|!=|<=|\.\.|.`)
	spare := token.FindAllString(strings.Join(seeds, ""), -1)
	for range 2000 {
		tokens := token.FindAllString(seeds[random.IntN(len(seeds))], -1)
		at := random.IntN(len(tokens))
		checkBias(t, strings.Join(slices.Replace(tokens, at, at+random.IntN(2), spare[random.IntN(len(spare))]), ""))
	}
}

func FuzzBias(f *testing.F) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(checkBias)
}
